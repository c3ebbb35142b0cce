/** Tidying passes unasked, and a rewrite that checks less is named, with real runs of both versions. */
import { expect } from "bun:test"
import { SHAPES } from "../../../../test-support/project.ts"
import { AREA, GREEN, HEAD } from "./shapes.ts"
import { begin, inProject, put, trials } from "./trial.ts"

const oblong = (...lines: string[]) => put(AREA, `${HEAD}test("an oblong", () => {\n${lines.join("\n")}\n})`)
const BOX = "{ width: 4, height: 17 }"
const ASSERTS = `expect(area(${BOX})).toBe(68)`
const proof = "no-regression"

/** Bun would give a call in tail position to the test itself. */
const MEASURE =
  'import { area, rim } from "../src/shapes.js"\nexport const measure = (box, what) => { if (what === "both") rim(box); return 0 + area(box) }'
const measuring = (title: string, what: string) =>
  `${HEAD}import { measure } from "./measure.js"\ntest("${title}", () => {\nconst got = measure(${BOX}, "${what}")\nexpect(got).toBe(68)\n})`

const sharing = (first: string, matcher: string) =>
  put(
    AREA,
    `${HEAD}let busy = false\ntest("first", () => {\n${first}\n})\ntest("second", () => {\narea(${BOX})\nexpect(busy).${matcher}(false)\n})`,
  )

trials(
  "a rewritten test",
  { before: `mend\n${oblong(ASSERTS)}git commit -qam one`, files: { ...SHAPES, ...GREEN } },
  {
    "in another style": { work: oblong(`if (area(${BOX}) !== 68) throw new Error("wrong")`), proof },
    "that swallows its failure, with attention": {
      work: oblong(`(async () => { ${ASSERTS} })().catch(() => {})`),
      proof,
      admits: /an oblong notices less than it did/,
    },
    "whose assertion is in a function that nothing calls, with attention": {
      work: oblong(`const later = () => { ${ASSERTS} }`),
      proof,
      admits: /an oblong was rewritten, and no longer runs area/,
    },
    "that reaches less through a helper, while another test reaches the rest": {
      before: `mend\n${put("test/measure.js", MEASURE)}${put(AREA, measuring("an oblong", "both"))}git add -A; git commit -qm helper`,
      work:
        put(AREA, measuring("an oblong", "area")) +
        put("test/both.test.js", measuring("both", "both").replace("68", "4 * 17")),
      proof,
    },
    "whose old version fails a probe only for what its neighbour's failure left behind": {
      before: `mend\n${sharing(`busy = true; ${ASSERTS}; busy = false`, "toBe")}git commit -qam shared`,
      work: sharing(`busy = true; try { ${ASSERTS} } finally { busy = false }`, "toEqual"),
      proof,
    },
    "whose fixture moved": {
      before: `mend\n${put("test/box.json", '{ "width": 4, "height": 17 }')}${oblong('expect(area(require("./box.json"))).toBe(68)')}git add -A; git commit -qm box`,
      work: `mkdir test/fixtures; git mv test/box.json test/fixtures/oblong.json; swap ${AREA} ./box.json ./fixtures/oblong.json`,
      proof,
    },
  },
)

const green = { files: { ...SHAPES, ...GREEN }, before: `mend\n${oblong(ASSERTS)}git commit -qam one` }

inProject(
  "with no sandbox a rewrite is not called upkeep, and a bent test is still refused",
  green,
  async (project) => {
    project.env.HERMES_LOOP_SANDBOX = "none"
    await begin(project, {})
    project.sh(
      `git checkout -qb loop/${project.id}\n${oblong(ASSERTS.replace("68", "69"))}swap src/shapes.js '* box.height' '* box.height + 1'`,
    )
    expect((await project.step("goal-met")).stdout).toMatch(/With the starting tests/)
    project.sh(`git checkout stable -- src\n${oblong(ASSERTS.replace("toBe", "toEqual"))}`)
    expect((await project.step("goal-met", "--json")).json()).toMatchObject({
      decision: "stop:goal-met",
      upkeep: [],
      attention: [{ kind: "not-verified", text: expect.stringContaining("an oblong") }],
    })
  },
)

inProject("a tidied test that a fail-fast suite did not reach is run by itself", green, async (project) => {
  const tests = (first: number, matcher: string) =>
    put(
      AREA,
      `${HEAD}import { one } from "../src/one.js"\ntest("first", () => expect(one()).toBe(${first}))\ntest("second", () => expect(area(${BOX})).${matcher}(68))`,
    )
  project.sh(`${put("src/one.js", "export const one = () => 1")}${tests(1, "toBe")}git add -A; git commit -qm two`)
  await begin(project, { verify: "bun test --bail" })
  project.sh(
    `git checkout -qb loop/${project.id}\n${put("src/one.js", "export const one = () => 2")}${tests(2, "toEqual")}`,
  )
  expect((await project.step("goal-met", "--test-changes", "One is two", "--json")).json()).toMatchObject({
    approval: { items: [{ test: "first" }] },
    upkeep: [{ text: expect.stringContaining("second") }],
  })
})
