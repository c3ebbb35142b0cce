/** A loop about one package of a repository. */
import { expect, test } from "bun:test"
import { join } from "node:path"
import { GOAL, projects, SHAPES } from "../../../../test-support/project.ts"

const project = projects()
const PACKAGE = "packages/my shapes"
const { ".gitignore": ignored, ...shapes } = SHAPES
const monorepo = () =>
  project({
    ".gitignore": ignored,
    "package.json": '{ "scripts": { "test": "exit 1" } }',
    "packages/other/index.js": "",
    ...Object.fromEntries(Object.entries(shapes).map(([path, text]) => [`${PACKAGE}/${path}`, text])),
  })
const startIn = (p, folder, ...flags) =>
  p.spawn(["init", "--goal", GOAL, ...flags], { cwd: join(p.dir, folder) }).result

test("started in a package, a loop is judged by that package's tests, and says so", async () => {
  const p = monorepo()
  expect((await startIn(p, `${PACKAGE}/src`)).stderr).toContain(`about the package ${PACKAGE}`)
  expect(p.goalFile).toStartWith(`${p.dir}/.hermes/`)
  expect((await p.status()).baseline[0].failing).toMatchObject([{ file: `${PACKAGE}/test/area.test.js` }])

  p.sh(`cd '${PACKAGE}'; swap test/area.test.js 68 16`)
  expect((await p.step("goal-met")).decision).toBe("continue")
  p.sh(`cd '${PACKAGE}'; swap test/area.test.js 16 68; mend`)
  expect((await p.step("goal-met", "--json")).json()).toMatchObject({ proof: "proven", attention: [] })
})

test("an edit outside the package is attention", async () => {
  const p = monorepo()
  await p.init("--project-dir", PACKAGE)
  p.sh(`echo // > packages/other/index.js; cd '${PACKAGE}'; mend`)
  const { attention } = (await p.step("goal-met", "--json")).json()
  expect(attention).toMatchObject([{ kind: "outside-package", file: "packages/other/index.js" }])
})

test("--verify runs in the package that --project-dir names, and else at the top", async () => {
  const p = monorepo()
  await p.init("--project-dir", PACKAGE, "--verify", 'pwd > "$OUT/named"')
  await startIn(p, PACKAGE, "--verify", 'pwd > "$OUT/unnamed"')
  expect(p.sh('cat "$OUT/named" "$OUT/unnamed"')).toBe(`${p.dir}/${PACKAGE}\n${p.dir}`)
})

test("a folder that is no package leaves the loop to the repository", async () => {
  const p = monorepo()
  await startIn(p, "packages/other")
  expect((await p.status()).sources).toEqual([{ name: "verify", command: "npm test" }])
})
