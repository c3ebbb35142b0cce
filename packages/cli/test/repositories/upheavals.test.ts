/** The loop goes on rightly after git's own files were moved or pruned. */
import { expect, test } from "bun:test"
import { join } from "node:path"
import { projects } from "../../../../test-support/project.ts"
import { attention, CHECK, FILES, FIX, go } from "./support.ts"

const project = projects()
const SUBMODULE = "git -c protocol.file.allow=always submodule -q"

const move = (p) => {
  p.sh('mv "$PWD" "$OUT/moved"')
  p.dir = join(p.out, "moved")
}

test("a worktree with nested submodules goes on after the repository is moved", async () => {
  const p = project(FILES)
  p.sh(`git init -q ../inner; git -C ../inner commit -q --allow-empty -m inner; git init -q ../lib`)
  p.sh(
    `(cd ../lib; ${SUBMODULE} add ../inner inner; git commit -qm lib); ${SUBMODULE} add ../lib lib; git commit -qm lib`,
  )
  const setup = ["--worktree", "--setup", `${SUBMODULE} update --init --recursive`]
  await go(p, `[ $CALL = 1 ] || ${FIX}; claim`, ...setup)
  move(p)
  expect((await p.cli("resume", "--max-iter", "2")).decision).toBe("stop:goal-met")
  expect(p.sh(`git -C '${(await p.status()).worktree}/lib/inner' log --format=%s`)).toBe("inner")
})

test("a stray worktree whose link is broken stays off the branch", async () => {
  const p = project(FILES)
  await go(p, `${FIX}; git worktree add -q --detach old/copy; rm -r .git/worktrees; claim`)
  expect(p.sh("git diff --name-only stable HEAD")).toBe("src/value")
  expect(await attention(p)).toMatch(/separate clone or worktree: old\/copy/)
})

test.each([
  ["whole", ":"],
  ["sparse", "git sparse-checkout set src test"],
])("in a %s checkout, files that were looked at and then pruned are written again", async (_, before) => {
  const p = project(FILES)
  p.sh(before)
  await p.init(...CHECK)
  // Git reads a file again anyway if it is as new as the index.
  p.sh(`echo plain > src/new; echo odd > "$(printf 'src/new\\377')"; touch -t 202001010000 src/new*`)
  await p.cli("check")
  p.sh(`git gc -q --prune=now; ${FIX}`)
  expect((await p.step("goal-met")).decision).toBe("stop:goal-met")
  expect(p.sh("git grep -h . HEAD -- 'src/new*'")).toBe("plain\nodd")
})
