/** From a claim that changes tests to the person's yes or no, through the real command. */
import { describe, expect } from "bun:test"
import { type Project, SHAPES } from "../../../../test-support/project.ts"
import { AREA, BEND, GREEN, HEAD, RIM } from "./shapes.ts"
import { add, begin, inProject, put } from "./trial.ts"

const WHY = ["--test-changes", "A rim counts three times"]
const TRIPLE = `swap src/shapes.js '2 * (' '3 * ('; swap ${RIM} 'toBe(6)' 'toBe(9)'`

const claimed = async (project: Project, work: string, setting = {}) => {
  await begin(project, setting)
  project.sh(`git checkout -qb loop/${project.id}\n${work}`)
  return (await project.step("goal-met", ...WHY, "--json")).json()
}

inProject("one claim, one look and one yes, for that content alone", {}, async (project) => {
  await begin(project, { flags: ["--max-iter", "9"] })
  project.sh(`git checkout -qb loop/${project.id}; ${TRIPLE}`)
  await project.step("continue")
  project.sh(`${BEND}; echo '// later' >> ${RIM}`)
  const asked = await project.step("goal-met", ...WHY)
  expect(asked.stdout).toMatch(/APPROVAL:pending\nATTENTION:0\n.*\nDECISION:stop:blocked\n$/)
  expect(asked.stdout).toContain(`hermes-loop approve ${project.id}`)
  expect((await project.status()).approval.items).toMatchObject([
    { test: "an oblong", iteration: 2, passedAtStart: false, oldHoldsOnNewCode: false, newFailsOnOldCode: false },
    { test: "all four sides", iteration: 1, passedAtStart: true, oldHoldsOnNewCode: false, newFailsOnOldCode: true },
  ])

  const env = { HERMES_LOOP_ID: project.id, HERMES_ITERATION: "2" }
  expect((await project.spawn(["approve", project.id], { env }).result).stderr).toContain("Only a person")
  project.write({ "notes.txt": "unseen" })
  expect((await project.cli("approve", project.id)).stderr).toContain("has changed since it was judged")
  project.sh("rm notes.txt")
  expect(await project.cli("approve", project.id)).toMatchObject({ code: 0, decision: "stop:goal-met" })

  await project.cli("resume", project.id, "--note", "One more thing")
  project.sh("tick")
  expect((await project.step("goal-met", "--json")).json()).toMatchObject({
    decision: "stop:goal-met",
    approval: { state: "given" },
  })
  await project.cli("resume", project.id, "--note", "And another")
  project.sh(`tick; swap ${RIM} 'toBe(9)' 'not.toBe(6)'`)
  expect((await project.step("goal-met", ...WHY)).decision).toBe("stop:blocked")
})

inProject(
  "of the settings that changed beside a test, only those that the suite opened are asked about",
  { files: { ...SHAPES, ...GREEN, "bunfig.toml": "[test]\n", "eslint.config.js": "export default []\n" } },
  async (project) => {
    const work = `${TRIPLE}; echo 'retry = 2' >> bunfig.toml; echo 'export default [{}]' > eslint.config.js`
    const { approval } = await claimed(project, work)
    expect(approval.items.map(({ file }) => file).sort()).toEqual(["bunfig.toml", RIM])
  },
)

inProject(
  "of the fixtures and helpers that were edited beside a test, only those that the suite opened are asked about",
  {
    files: {
      ...SHAPES,
      [AREA]: `${GREEN[AREA]}await Bun.file("test/used.json").text()\n`,
      "test/used.json": "1",
      "test/spare.json": "1",
      "examples/test.js": "console.log(1)\n",
    },
  },
  async (project) => {
    const { approval } = await claimed(project, `${TRIPLE}; perl -pi -e s/1/2/ test/*.json examples/test.js`)
    expect(approval.items.map(({ file }) => file).sort()).toEqual([RIM, "test/used.json"])
  },
)

describe("the look is short", () => {
  const names = ["a", "b", "c", "d"]
  const files = { ...SHAPES, ...GREEN }
  for (const name of names)
    files[`test/${name}.test.js`] = `${HEAD}test("${name}", () => { expect(area({ width: 1, height: 1 })).toBe(1) })\n`

  inProject("a module that moved is one item", { files }, async (project) => {
    const { approval } = await claimed(
      project,
      "git mv src/shapes.js src/flat.js; for f in test/*; do swap $f shapes flat; done",
    )
    expect(approval.items).toMatchObject([
      { kind: "changed-support", text: expect.stringContaining("(shapes → flat)") },
    ])
  })

  const helped = {
    ...SHAPES,
    "test/same.js": "export const same = (a, b) => { if (a !== b) throw new Error('differs') }\n",
    [AREA]: `${HEAD}import { same } from "./same.js"\ntest("an oblong", () => same(area({ width: 4, height: 17 }), 68))\n`,
  }
  inProject("a gutted helper is shown beside a harmless edit", { files: helped }, async (project) => {
    const { approval } = await claimed(project, `swap test/same.js 'a !== b' false; swap ${AREA} '() =>' 'async () =>'`)
    expect(approval.items.map(({ file }) => file).sort()).toEqual([AREA, "test/same.js"])
  })
})

describe("a detected suite with an old failure", () => {
  inProject("needs approval where nothing is proven", {}, async (project) => {
    const { approval, attention } = await claimed(project, "echo shapes > README.md", { verify: null })
    expect([approval.items, attention]).toMatchObject([[{ kind: "old-failures" }], [{ kind: "old-failures" }]])
  })
  const allRed = { before: `git rm -q ${RIM}; perl -ni -e 'print unless /square/' ${AREA}; git commit -qam red` }
  inProject("is refused where no test passed", allRed, async (project) => {
    expect((await claimed(project, "echo shapes > README.md", { verify: null })).decision).toBe("continue")
  })
})

describe("check", () => {
  const check = (project: Project, ...flags: string[]) => project.cli("check", "--base", "stable", "--json", ...flags)
  const green = { files: { ...SHAPES, ...GREEN } }

  inProject("loads a changed config only once it is approved", green, async (project) => {
    const config = 'await Bun.write(process.env.OUT + "/loaded", "\\n")\nexport default { verify: ["bun test"] }'
    project.sh(`git checkout -qb work; ${TRIPLE}\n${put("hermes-loop.config.ts", config)}`)
    const first = await check(project)
    const { approval, ...rest } = first.json()
    expect([first.code, project.count("loaded")]).toEqual([3, 0])
    expect(approval.items.map(({ kind }) => kind).sort()).toEqual(["changed-config", "changed-test"])
    expect(rest).toMatchObject({ passed: false, refusals: approval.items.map(({ text }) => text) })

    expect((await check(project, "--approve", approval.digest)).json()).toMatchObject({
      passed: true,
      approval: { state: "given" },
    })
    project.sh(`rm "$OUT/loaded"\n${add("hermes-loop.config.ts", "// more")}`)
    expect([(await check(project, "--approve", approval.digest)).code, project.count("loaded")]).toEqual([3, 0])
  })

  inProject("obeys or refuses the gate's flags when there is no base", green, async (project) => {
    expect((await project.cli("check", "--holdout", "false")).code).toBe(3)
    expect((await project.cli("check", "--require-proof")).stderr).toContain("--require-proof needs a commit")
  })
})
