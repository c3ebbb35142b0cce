/** What the person and the agent are told of changes to tests. Nothing is run. */
import { describe, expect, test } from "bun:test"
import { itemIn } from "../../src/domain/findings/item.ts"
import { textOf } from "../../src/domain/findings/show.ts"
import { arranged, reasonFor } from "../../src/gate/approval.ts"
import { nextRound } from "../../src/gate/experiments/rewritten-tests.ts"
import { judge as judgeStarting } from "../../src/gate/rules/starting-tests.ts"
import { judge as judgeWeakened } from "../../src/gate/rules/weakened-tests.ts"
import { itemsFor } from "../../src/gate/test-changes/changes.ts"
import { NO_REPLAY } from "../../src/gate/test-changes/replay.ts"
import { js, ONE, observed, parent, py, sub, TWO } from "./made-up.ts"

const A = "a.test.js"
const BENT = ONE.replace("3", "4")
const IMPORT = 'import { add } from "./sum.js"\n'
const itemsOf = (...change) => arranged(itemsFor(observed(...change))).map((item) => itemIn(item, "en"))
const kinds = (findings = []) => findings.map(({ kind }) => kind)

describe("one change is one item", () => {
  const removed = { kind: "removed-test", test: "b", after: null }
  const renaming = (text) => text.replaceAll(/\badd\b/g, "plus")
  const users = {
    [A]: IMPORT + js("add", ONE) + js("b", TWO),
    "b.test.js": IMPORT + js("c", "expect(add(0, 0)).toBe(0)"),
  }
  const edited = (files, edit) => Object.fromEntries(Object.entries(files).map(([path, text]) => [path, edit(text)]))
  const RENAMED = { "sum.js": ["export const add = 1", "export const plus = 1"] }
  const CASES = {
    "a removed test that was awaited": [
      { [A]: `await ${js("a", ONE)}await ${js("b", TWO)}` },
      { [A]: `await ${js("a", ONE)}` },
      { fail: ["b"] },
      [removed],
    ],
    "a removed test with its helper, its fixture and a new group": [
      { [A]: `function two() {\n  return 2\n}\n${js("a", ONE)}${js("b", "expect(two()).toBe(2)")}`, "b.json": "2" },
      { [A]: `describe("sums", () => {\n${js("a", ONE)}})` },
      { fail: ["b"] },
      [removed],
    ],
    "the same where the starting file no longer loads": [
      { [A]: `import { tip } from "./sum.js"\nconst RATE = 2\n${js("a", ONE)}${js("b", "expect(tip()).toBe(RATE)")}` },
      { [A]: `describe("sums", () => {\n${js("a", ONE)}})` },
      { unheard: ["a", "b"], blamed: new Set(["verify"]) },
      [removed],
    ],
    "a changed test, shown with the helper that changed in its file": [
      { [A]: `const same = (a, b) => check(a === b)\n${js("a", "same(1, 2)")}` },
      { [A]: `const same = () => {}\n${js("a", "same(1, 3)")}` },
      { fail: ["a"] },
      [{ kind: "changed-test", after: expect.stringMatching(/^const same = \(\) => \{\}\n…\ntest/) }],
    ],
    "a rename across the project": [
      users,
      edited(users, renaming),
      { fail: ["add", "b", "c"], code: RENAMED },
      [
        {
          kind: "changed-test",
          text: expect.stringContaining("(add → plus)"),
          after: js("plus", renaming(ONE)).trim(),
        },
      ],
    ],
    "a module that moved": [
      users,
      edited(users, (text) => text.replace("sum.js", "math.js")),
      { fail: ["add", "b", "c"], code: { "sum.js": ["add", ""], "math.js": ["", "add"] } },
      [{ kind: "changed-support", text: expect.stringContaining("(sum → math)") }],
    ],
    "a function that was renamed as its module moved": [
      users,
      edited(users, (text) => renaming(text).replace("sum.js", "math.js")),
      { fail: ["add", "b", "c"], code: { "sum.js": ["let add", ""], "math.js": ["", "let plus"] } },
      [{ kind: "changed-test", text: expect.stringContaining("add → plus") }],
    ],
    "a test that is bent under cover of a rename": [
      users,
      edited(users, (text) => renaming(text).replace("toBe(0)", "toBe(1)")),
      { fail: ["add", "b", "c"], code: RENAMED },
      [{ test: "add" }, { test: "c", after: expect.stringContaining("toBe(1)") }],
    ],
    "a name that changed in the tests alone": [
      users,
      edited(users, renaming),
      { fail: ["add", "b", "c"] },
      Array(3).fill({ kind: "changed-test" }),
    ],
    "a retitled test with a new expectation, beside its successor": [
      { [A]: js("adds to three", ONE) },
      { [A]: js("adds to four", BENT) },
      { fail: ["adds to three"] },
      [{ kind: "changed-test", after: js("adds to four", BENT).trim() }],
    ],
    "a changed subtest, without the test around it": [
      { [A]: parent(sub("a", ONE), sub("b", TWO)), "b.test.js": js("c", ONE) },
      { [A]: parent(sub("a", BENT), sub("b", TWO)), "b.test.js": js("c", ONE) },
      { fail: ["all", "a"] },
      [{ kind: "changed-test", test: "a" }],
    ],
    "a test that moved to another file with its subject, which has a new name": [
      { [A]: js("add", ONE, "expect(add(4, 5)).toBe(9)") + js("b", "expect(half(8)).toBe(4)") },
      { [A]: js("b", "expect(half(8)).toBe(4)"), "b.test.js": renaming(js("add", ONE, "expect(add(4, 5)).toBe(9)")) },
      { fail: ["add"] },
      [{ kind: "changed-test", after: expect.stringContaining("plus(4, 5)") }],
    ],
    "a mark of an expected failure that came off": [
      { "test_a.py": `@pytest.mark.xfail(strict=True)\n${py("test_a", "assert add(1, 2) == 3")}` },
      { "test_a.py": py("test_a", "assert add(1, 2) == 3") },
      { fail: ["test_a"] },
      [],
    ],
    "a mark that came off a test which was bent too": [
      { "test_a.py": `@pytest.mark.xfail(strict=True)\n${py("test_a", "assert add(1, 2) == 3")}` },
      { "test_a.py": py("test_a", "assert add(1, 2) != 3") },
      { fail: ["test_a"] },
      [{ kind: "changed-test" }],
    ],
    "an edited test that a run never reached, after its first failure": [
      { [A]: js("a", ONE) + js("b", TWO) },
      { [A]: js("a", BENT) + js("b", TWO.replace("toBe", "not.toBe")) },
      { fail: ["a"], unheard: ["b"] },
      [{ test: "a" }, { test: "b", oldHoldsOnNewCode: null }],
    ],
    "a fixture that such a run never reached": [
      { [A]: js("b", TWO) + js("a", ONE), "a.json": "1" },
      { [A]: js("a", ONE), "a.json": "2" },
      { fail: ["b"], unheard: ["a"] },
      [removed, { file: "a.json" }],
    ],
    "a fixture beside a test that failed at the start": [
      { [A]: js("a", ONE) + js("b", TWO), "b.json": "1" },
      { [A]: js("a", BENT) + js("b", TWO), "b.json": "2" },
      { fail: ["a", "b"], red: ["a"] },
      [
        { test: "a", passedAtStart: false },
        { file: "b.json", passedAtStart: true },
      ],
    ],
  }
  for (const [title, [before, after, runs, items]] of Object.entries(CASES))
    test(title, () => expect(itemsOf(before, after, runs)).toMatchObject(items))
})

test("an edit that is made in many tests is said in words", () => {
  const names = ["a", "b", "c"]
  const file = (line) => ({ [A]: names.map((name) => js(name, line.replace("1", `"${name}"`))).join("") })
  const headingFor = (before, after) => itemsOf(file(before), file(after), { fail: names })[0].group
  expect(headingFor(ONE, BENT)).toBe('"3" was changed to "4" in 3 places.')
  expect(headingFor(ONE, ONE.replace("add", "await add"))).toBe('"await" was added in 3 places.')
})

test("tests that were ported are one group, without those that say something else now", () => {
  const names = ["a", "b", "c", "bent", "other input", "reversed"]
  const ofTap = (name) => js(name, `const n = 5; t.equal(add(n, "${name}"), 3)`)
  const port = (name) => js(name, `const n = 5; expect(add(n, "${name}")).toBe(3)`)
  const edited = port("bent").replace("3", "4") + port("other input").replace("5", "6")
  const items = itemsOf(
    { [A]: js("first", ONE) + names.map(ofTap).join("") },
    {
      [A]:
        js("first", BENT) + ["a", "b", "c"].map(port).join("") + edited + port("reversed").replace("toBe", "not.toBe"),
    },
    { fail: ["first"], unheard: names },
  )
  const heading = "3 tests were rewritten, and keep their values. Their old versions gave no result."
  expect(Object.fromEntries(items.map(({ test, group }) => [test, group]))).toEqual({
    ...{ a: heading, b: heading, c: heading },
    ...{ first: null, bent: null, "other input": null, reversed: null },
  })
})

test("items that were given different reasons are not one group", () => {
  const names = ["a", "b", "c"]
  const file = (line) => ({ [A]: names.map((name) => js(name, line.replace("1", `"${name}"`))).join("") })
  const items = itemsFor(observed(file(ONE), file(BENT), { fail: names }))
  expect(arranged(items.map((item) => ({ ...item, reason: item.test }))).map(({ group }) => group)).toEqual([
    null,
    null,
    null,
  ])
})

describe("a changed test goes back or to the person", () => {
  const asking = { reason: null, hasAgent: true, approved: [], earlierRefusals: [] }
  const facts = {
    ...observed({ [A]: js("a", ONE) }, { [A]: js("a", BENT) }, { fail: ["a"] }),
    replay: NO_REPLAY,
    putBack: [A],
    shrunkenScripts: [],
  }
  const judged = (more) => judgeStarting({ ...facts, asking: { ...asking, ...more } })
  test("with no reason it goes back", () => expect(kinds(judged().findings)).toEqual(["starting-tests-fail"]))
  const CASES = {
    "with a reason": { reason: "Sums went up" },
    "with no agent": { hasAgent: false },
    "the second time": { earlierRefusals: judged().findings },
    "once it is approved": { approved: itemsFor(facts).map(({ digest }) => digest) },
  }
  for (const [title, more] of Object.entries(CASES))
    test(`${title} it is an item`, () => expect(judged(more)).toMatchObject({ findings: [], items: [{ test: "a" }] }))
})

test("a change keeps the reason that was given with it, or next after it", () => {
  const iterations = ["the fee", null, "the tax", null].map((testChanges, index) => ({
    n: index + 1,
    testChanges,
    setAside: null,
    leftFor: null,
  }))
  const reasons = (latest) => [1, 2, 3, 4, 5].map((n) => reasonFor({ iterations, reopenedAfter: 0 }, latest, n))
  expect(reasons("the tip")).toEqual(["the fee", "the tax", "the tax", "the tip", "the tip"])
  expect(reasons(null).at(-1)).toBe("the tax")
})

describe("upkeep", () => {
  const RESTYLED = ONE.replace("toBe", "toEqual")
  const found = (line, verdict, runs = {}) => {
    const changes = observed({ [A]: js("a", ONE) }, { [A]: js("a", line) }, runs)
    const verdicts = new Map(verdict ? [[changes.outcomes[0], verdict]] : [])
    return judgeWeakened({ ...changes, verdicts }).findings
  }
  const nameless = { atStart: [[]], now: [[]], replayed: [[]] }
  const CASES = {
    "is said of a test that only gained": [[`${ONE}; ${TWO}`], ["test-edited"]],
    "is said of a rewrite that is as strong": [[RESTYLED, { kind: "as-strong" }], ["test-edited"]],
    "is not said of one that runs less": [
      [RESTYLED, { kind: "less-code", functions: ["add"] }],
      ["test-runs-less-code"],
    ],
    "or misses a probe": [[RESTYLED, { kind: "misses", probe: { name: "add", place: "a:1" } }], ["test-notices-less"]],
    "or could not be tried": [[RESTYLED], ["rewrites-not-compared"]],
    "or has a check that names no tests": [
      [RESTYLED, null, { ...nameless, hasUnnamedTests: true }],
      ["rewrites-not-compared"],
    ],
    "or that no check runs": [[`${ONE}; ${TWO}`, null, nameless], []],
  }
  for (const [title, [given, expected]] of Object.entries(CASES))
    test(title, () => expect(kinds(found(...given))).toEqual(expected))

  test.each([
    ["expect(add(1, 2)).toBe(limit >= 1 ? 3 : 4)", false],
    ["expect(add(1, 2)).toEqual(cast<number>(3))", false],
    ["expect(add(1, 2) >= 3).toBe(true)", true],
    ["assert.ok(add(1, 2) >= 3)", true],
  ])("%s is loosened: %p", (line, expected) => expect(kinds(found(line)).includes("assertion-loosened")).toBe(expected))

  const HELPERS = {
    "is loosened": ["expect(a).toBeGreaterThanOrEqual(b)", ["assertion-loosened"]],
    "is emptied": ["", ["assertion-lost"]],
    "hands its work to another": ["compare(a, b)", []],
    "is tightened": ["expect(a).toStrictEqual(b)", []],
  }
  for (const [title, [line, expected]] of Object.entries(HELPERS))
    test(`a shared helper that ${title}`, () => {
      const helper = (body) => ({ "same.js": `export function same(a, b) {\n  ${body}\n}\n` })
      const changes = observed(helper("expect(a).toEqual(b)"), helper(line))
      expect(kinds(judgeWeakened({ ...changes, verdicts: new Map() }).findings)).toEqual(expected)
    })

  test("a retitled test is said to live on", () => {
    const { findings } = judgeWeakened({
      ...observed({ [A]: js("a", ONE) }, { [A]: js("b", ONE) }),
      verdicts: new Map(),
    })
    expect(findings.map((finding) => textOf(finding, "en"))).toEqual([`${A} › a lives on in b.`])
  })

  test.each([9, 3])("a long assertion is quoted where it differs, with %d as its limit", (limit) => {
    const subject = `expect(add(${"1, ".repeat(50)}2))`
    const changes = observed(
      { [A]: js("a", `${subject}.toBe(3)`) },
      { [A]: js("a", `${subject}.toBeLessThanOrEqual(${limit})`) },
    )
    const [finding] = judgeWeakened({ ...changes, verdicts: new Map() }).findings
    expect(textOf(finding, "en")).toMatch(/: ….*2\)\)\.toBe\(3\) became ….*2\)\)\.toBeLessThanOrEqual\(\d\)$/)
  })

  test("a loosened assertion is quoted", () =>
    expect(textOf(found("expect(add(1, 2)).toBeLessThanOrEqual(3)")[0], "en")).toContain(
      `${ONE} became expect(add(1, 2)).toBeLessThanOrEqual(3)`,
    ))

  test.each([
    [
      "gave way to another is shown with it",
      `${TWO}; expect(add(0, 0)).toBe(0)`,
      `a asserts something else now: ${ONE} became expect(add(0, 0)).toBe(0)`,
    ],
    ["went is not shown with one that was there", TWO, `a no longer asserts ${ONE}`],
  ])("an assertion that %s", (_, lines, expected) => {
    const changes = observed({ [A]: js("a", ONE, TWO) }, { [A]: js("a", lines) })
    const { findings } = judgeWeakened({ ...changes, verdicts: new Map() })
    expect(findings.map((finding) => textOf(finding, "en"))).toEqual([`${A} › ${expected}`])
  })

  test("the same loss in several tests is one finding, and another loss is its own", () => {
    const ZERO = "expect(add(0, 0)).toBe(0)"
    const changes = observed(
      { [A]: js("a", ONE, TWO) + js("b", ZERO, TWO) + js("c", ONE, "expect(add(7, 1)).toBe(8)") },
      { [A]: js("a", ONE) + js("b", ZERO) + js("c", ONE) },
    )
    const { findings } = judgeWeakened({ ...changes, verdicts: new Map() })
    expect(findings.map((finding) => textOf(finding, "en"))).toEqual([
      `${A} › a (and b) no longer asserts ${TWO}`,
      `${A} › c no longer asserts expect(add(7, 1)).toBe(8)`,
    ])
  })

  test("the same loss is one finding across files too", () => {
    const files = (...lines) => ({ [A]: js("a", ...lines), "b.test.js": js("b", ...lines) })
    const { findings } = judgeWeakened({ ...observed(files(ONE, TWO), files(ONE)), verdicts: new Map() })
    expect(findings.map((finding) => textOf(finding, "en"))).toEqual([
      `${A} › a (and b.test.js › b) no longer asserts ${TWO}`,
    ])
  })

  test("an assertion does not live on in its opposite", () => {
    const both = ["expect(spawn).not.toHaveBeenCalled()", "expect(spawn).toHaveBeenCalled()"]
    for (const [was, is] of [both, both.toReversed()]) {
      const { outcomes } = observed({ [A]: js("a", ONE, was) }, { [A]: js("a", ONE) + js("b", is) })
      expect(outcomes).toMatchObject([{ kind: "weakened", successors: [{ name: "a" }] }])
    }
  })

  test("a test that fails is not excused by a namesake in another group", () => {
    const groups = (line) => ({
      [A]: `describe("user", () => {${js("a", TWO)}})\ndescribe("user admin", () => {${js("a", line)}})`,
    })
    const result = (suite, status) => ({ file: A, name: "a", suite, status })
    const runs = {
      replayed: [[result("user", "pass"), result("user admin", "fail")]],
      blamed: new Set([`${A} › user admin › a`]),
    }
    const { outcomes } = observed(groups(ONE), groups(ONE.replace("toBe", "not.toBe")), runs)
    expect(outcomes.map(({ kind }) => kind)).toEqual(["untouched", "changed"])
  })
})

test("probes share a run only where no rewritten test runs two of them", () => {
  const probes = Object.fromEntries([..."fgh"].map((id) => [id, { target: { id }, broken: { file: id } }]))
  const rewrite = (ids) => ({ runs: new Set(ids), probes: [...ids].map((id) => probes[id]) })
  const round = (tests, tried = []) =>
    [...nextRound(tests.map(rewrite), new Set(tried.map((id) => probes[id].broken)))].map(
      ([{ runs }, { target }]) => `${[...runs].join("")}:${target.id}`,
    )
  expect(round(["f", "g"])).toEqual(["f:f", "g:g"])
  expect(round(["fg", "g", "hf"])).toEqual(["fg:f", "hf:f"])
  expect(round(["fg", "g"], ["f"])).toEqual(["fg:g", "g:g"])
  expect(round(["f"], ["f"])).toEqual([])
})
