import { expect, test } from "bun:test"
import * as fc from "fast-check"
import { outcome, outcomeOf, weakestOf } from "../src/domain/outcome.ts"
import { confirmedBy } from "../src/domain/result.ts"
import { after, iterated, sampleLoop } from "./samples.ts"

const standing = fc.record({
  state: fc.constantFrom("open", "running", "finished"),
  finishReason: fc.constantFrom(null, "goal-met", "goal-met", "goal-met", "blocked", "budget"),
  approval: fc.constantFrom(null, { state: "given" }, { state: "pending" }),
  attention: fc.constantFrom([], [{}]),
  proof: fc.constantFrom("proven", "no-regression", "unverified"),
  confirmedBy: fc.subarray(["review", "exam"]),
  branchState: fc.constantFrom(null, { state: "open", unjudged: [] }, { state: "open", unjudged: ["abc"] }),
})

test("a headline is green just when the goal is met, confirmed by someone else, and in no doubt", () =>
  fc.assert(
    fc.property(standing, (loop) => {
      const earned =
        loop.finishReason === "goal-met" &&
        loop.approval?.state !== "pending" &&
        loop.attention.length === 0 &&
        loop.proof !== "unverified" &&
        loop.confirmedBy.length > 0 &&
        !loop.branchState?.unjudged.length
      expect(outcomeOf(loop).tone === "good").toBe(earned)
    }),
    { seed: 22, numRuns: 2000 },
  ))

test("a plan is as good as its weakest task", () => {
  const weakest = (...kinds) => weakestOf(kinds.map(outcome)).kind
  expect([
    weakest("goal-met", "unreviewed"),
    weakest("unreviewed", "attention"),
    weakest("goal-met"),
    weakest(),
  ]).toEqual(["unreviewed", "attention", "goal-met", "unverified"])
})

const box = (more) => ({ text: "a", check: null, author: "person", done: true, ...more })
const command = { check: { name: "condition-1", command: "true" } }
const red = [{ name: "verify", status: "fail" }]

test.each([
  ["the agent's own tests", {}, { proof: "proven" }, []],
  [
    "a starting check that now passes",
    { baseline: red },
    { proof: "proven", byStartingChecks: true },
    ["starting-check"],
  ],
  ["a red start that only new tests turned green", { baseline: red }, { proof: "proven" }, []],
  ["an older store's proof from a green start", {}, { proof: "proven", byStartingChecks: true }, []],
  ["commands for all conditions", { conditions: [box(command)] }, { proof: "no-regression" }, ["commands"]],
  ["commands for some", { conditions: [box(command), box({ text: "b" })] }, { proof: "no-regression" }, []],
  [
    "a box that the agent added",
    { conditions: [box(command), box({ author: "agent" })] },
    { proof: "proven" },
    ["commands"],
  ],
])("confirmed by %s", (_, more, grade, expected) => {
  const passed = iterated(
    { ...sampleLoop(), baseline: [], conditions: [], ...more },
    { grade: { reasons: [], ...grade } },
  )
  const loop = after(passed, { type: "finished", ending: { reason: "goal-met", detail: "", flags: [] } })
  expect(confirmedBy(loop)).toEqual(expected)
})

test.each([
  ["all of its tests pass", [true, true], ["exam"]],
  ["one was disputed, and still fails", [true, false], []],
])("an exam where %s", (_, results, expected) => {
  const exam = results.map((passed, n) => ({ label: `${n}`, passed, finding: null }))
  const passed = iterated({ ...sampleLoop(), conditions: [] }, { exam, grade: { proof: "proven", reasons: [] } })
  const loop = after(passed, { type: "finished", ending: { reason: "goal-met", detail: "", flags: [] } })
  expect(confirmedBy(loop)).toEqual(expected)
})
