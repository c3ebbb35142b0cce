import { afterEach, expect, setSystemTime, test } from "bun:test"
import { projects } from "../../../test-support/project.ts"
import { isUntouched, noteFolder } from "../src/services/git/untouched.ts"

const project = projects()
afterEach(() => setSystemTime())

const noted = async (files = {}) => {
  const p = project({ "src/a.js": "1", "src/deep/b.js": "2", ...files })
  p.sh("touch .git/excludes")
  // Past the coarsest tick of a file's time.
  await Bun.sleep(15)
  const repo = { dir: p.dir, state: `${p.dir}/.git` }
  noteFolder(repo)
  return { p, repo }
}

const listing = () => new Promise(setImmediate)

test.each([
  ["cat src/a.js; touch .git/more", true],
  ["cp -p src/a.js .git/a; printf 3 > src/a.js; touch -r .git/a src/a.js", false],
  ["touch new", false],
  ["rm src/deep/b.js", false],
  ["mv src/deep src/other", false],
  ["chmod +x src/a.js", false],
])("after `%s`, before or after the listing, the folder is untouched: %p", async (script, expected) => {
  for (const isListedFirst of [true, false]) {
    const { p, repo } = await noted()
    if (isListedFirst) await listing()
    p.sh(script)
    await listing()
    expect(isUntouched(repo)).toBe(expected)
  }
})

test("git is asked where a credential may lie, and once the clock has been put back", async () => {
  const [withKey, plain] = [await noted({ "src/.env": "" }), await noted()]
  await listing()
  expect([isUntouched(withKey.repo), isUntouched(plain.repo)]).toEqual([false, true])
  setSystemTime(Date.now() - 1000)
  expect(isUntouched(plain.repo)).toBe(false)
})
