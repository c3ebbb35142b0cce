import { describe, expect, test } from "bun:test"
import { random } from "../../../../test-support/random.ts"
import { failsOnlyInReplay, mended } from "../../src/domain/integrity.ts"
import { failsAsBefore, pairTests, tallyTests } from "../../src/domain/ledger.ts"
import { outcomesByResults } from "../../src/gate/test-changes/unparsed.ts"
import type { Evidence, TestResult } from "../../src/plugin/source.ts"

const result = (name: string, status: TestResult["status"] = "pass", file = "a"): TestResult => ({ name, status, file })
const evidence = (...tests: TestResult[]): Evidence => ({
  status: tests.some(({ status }) => status === "fail") ? "fail" : "pass",
  summary: "",
  tests,
})
const lostNames = (before: TestResult[], after: TestResult[]) =>
  outcomesByResults(before, after, []).map(({ name }) => name)

test("a file that does not load is broken, and is neither a new test nor a removed one", () => {
  const unloaded = [result("(failed to load)", "fail")]
  expect(tallyTests([pairTests([], unloaded)])).toMatchObject({ broken: { count: 1 }, added: { count: 0 } })
  expect(tallyTests([pairTests(unloaded, [result("x")])])).toMatchObject({ added: { count: 1 }, removed: { count: 0 } })
})

/** Few names in few files, so that they repeat. */
const suites = Array.from({ length: 300 }, (_, seed) => {
  const { list, pick, next } = random(seed * 7919)
  const make = () =>
    list(1, 12, () =>
      result(pick(["w", "x", "y", "z"]), pick(["pass", "fail", "skip"] as const), pick(["a", "b", "c"])),
    )
  const shuffled = (tests: TestResult[]) =>
    tests
      .map((one) => ({ one, rank: next() }))
      .sort((a, b) => a.rank - b.rank)
      .map(({ one }) => one)
  return { tests: make(), others: make(), shuffled, pick }
})

describe("for any suite", () => {
  test("each test is paired, gone or added, exactly once", () => {
    for (const { tests, others } of suites) {
      const { pairs, gone, added } = pairTests(tests, others)
      expect(
        [...pairs.map(([a]) => tests.indexOf(a)), ...gone.map((a) => tests.indexOf(a))].sort((a, b) => a - b),
      ).toEqual([...tests.keys()])
      expect(
        [...pairs.map(([, b]) => others.indexOf(b)), ...added.map((b) => others.indexOf(b))].sort((a, b) => a - b),
      ).toEqual([...others.keys()])
    }
  })

  test("the order of the results does not matter", () => {
    for (const { tests, shuffled } of suites) expect(lostNames(tests, shuffled(tests))).toEqual([])
  })

  test("an old failure is tolerated in its own place only, even among namesakes", () => {
    for (const { tests, pick } of suites) {
      const [failed, passed] = ["fail", "pass"].map((wanted) => pick(tests.filter(({ status }) => status === wanted)))
      if (!failed || !passed) continue
      const traded = tests.map((one) =>
        one === failed ? { ...one, status: passed.status } : one === passed ? { ...one, status: failed.status } : one,
      )
      expect(failsAsBefore(evidence(...tests), evidence(...tests))).toBe(true)
      expect(failsAsBefore(evidence(...tests), evidence(...traded))).toBe(false)
    }
  })

  test("moving every test to another file loses none", () => {
    for (const { tests, shuffled } of suites)
      expect(lostNames(tests, shuffled(tests.map((one) => ({ ...one, file: "moved" }))))).toEqual([])
  })

  test("removing or skipping one that ran is noticed, though it has namesakes", () => {
    for (const { tests, pick } of suites) {
      const victim = pick(tests.filter(({ status }) => status !== "skip"))
      if (!victim) continue
      const rest = tests.filter((one) => one !== victim)
      expect(lostNames(tests, rest)).toEqual([victim.name])
      expect(lostNames(tests, [...rest, { ...victim, status: "skip" }])).toEqual([victim.name])
    }
  })
})

describe("a failure outside any test", () => {
  for (const name of ["(failed to load)", "(failed outside any test)", "(unhandled error)"])
    test(`${name} is no lost test`, () => {
      expect(lostNames([result(name, "fail"), result("x")], [result("x")])).toEqual([])
    })

  test("is a new failure in another file", () => {
    const broken = (file: string) => evidence(result("(failed to load)", "fail", file))
    expect(failsAsBefore(broken("a"), broken("b"))).toBe(false)
  })

  test("is proof once its file passes, beside failures that remain", () => {
    const old = result("old", "fail", "b")
    const runs = {
      name: "t",
      replayed: evidence(result("(failed to load)", "fail"), old),
      now: evidence(result("x"), old),
    }
    expect(mended(runs, new Set())).toEqual(["a"])
  })
})

test("a doc example follows its item into another module", () => {
  expect(pairTests([result("area")], [result("flat::area", "pass", "b")]).gone).toEqual([])
})

test("a replay is blamed only for what does not fail now", () => {
  const [now, replayed] = [
    evidence(result("x", "fail"), result("y")),
    evidence(result("x", "fail"), result("y", "fail")),
  ]
  expect(failsOnlyInReplay({ name: "t", now, replayed })).toEqual(["a › y"])
})

test("neither a doubtful test nor an empty run is proof", () => {
  const now = evidence(result("x"))
  expect(mended({ name: "t", now, replayed: evidence(result("x", "fail")) }, new Set(["a › x"]))).toEqual([])
  expect(mended({ name: "t", now, replayed: { status: "error", summary: "", tests: [] } }, new Set())).toEqual([])
})
