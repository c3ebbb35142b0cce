import { expect, test } from "bun:test"
import { random } from "../../../test-support/random.ts"
import { condense } from "../src/domain/check.ts"
import { refusal } from "../src/domain/findings/finding.ts"
import { flipped, trendOf } from "../src/domain/progress.ts"
import { iterated, iterationOf, sampleLoop, suite } from "./samples.ts"

/** The trend of each iteration in turn. Each leaves new content unless it names a tree. */
const trends = (baseline, all, flaky = []) => {
  let loop = sampleLoop({}, [baseline])
  return all.map(({ check, ...facts }, n) => {
    const iteration = iterationOf(loop, { checks: [check], tree: `tree-${n}`, ...facts })
    const trend = trendOf(loop, iteration, new Set(flaky))
    loop = iterated(loop, iteration)
    return trend.worse ? "worse" : trend.movement
  })
}
const of = (...checks) => checks.map((check) => ({ check }))

test("a hidden test that is mended is progress once", () => {
  const claims = [false, true, false, true].map((passed) => ({
    check: suite(5, []),
    exam: [{ label: "a", passed, finding: null }],
  }))
  expect(trends(suite(5, []), claims)).toEqual(["busy", "progress", "busy", "busy"])
})

test("fewer failures are progress once, and winning back lost ground is not", () => {
  expect(trends(suite(5, [0, 1, 2]), of(suite(5, [0]), suite(5, [0, 1]), suite(5, [0]), suite(5, [])))).toEqual([
    "progress",
    "worse",
    "busy",
    "progress",
  ])
})

test("padding a suite or dropping a failing test is no progress", () => {
  expect(trends(suite(4, [2, 3]), of(suite(3, [2]), suite(9, [2])))).toEqual(["busy", "busy"])
})

test("a suite that begins to load is not held to its one load failure", () => {
  expect(trends(suite(1, [0]), of(suite(6, [0, 1, 2, 3]), suite(6, [0, 1])))).toEqual(["busy", "progress"])
})

test("evidence from a bent test neither counts nor raises the bar", () => {
  const bent = {
    check: suite(2, []),
    verdict: "goal-met",
    findings: [refusal("sentence", { text: "" }, { rule: "starting-tests" })],
  }
  expect(trends(suite(2, [0]), [bent, { check: suite(2, [0]) }, { check: suite(2, []) }])).toEqual([
    "busy",
    "busy",
    "progress",
  ])
})

test("a flaky test moves nothing, whichever way it falls", () => {
  expect(flipped([suite(3, [0, 1])], [suite(3, [1])])).toEqual(["t0"])
  const same = (check) => ({ check, tree: "start" })
  expect(trends(suite(3, [0]), [same(suite(3, [])), same(suite(3, [0]))], ["t0"])).toEqual(["idle", "idle"])
})

test("property: a score is progress exactly when it beats every one before it", () => {
  const r = random(2)
  const scored = (score: number) => condense("size", { status: "fail", summary: "", score })
  for (let round = 0; round < 300; round++) {
    const [first, ...scores] = r.list(2, 12, () => r.int(-9, 9))
    const records = scores.map((score, n) => score > Math.max(first, ...scores.slice(0, n)))
    expect(trends(scored(first), of(...scores.map(scored))).map((trend) => trend === "progress")).toEqual(records)
  }
})
