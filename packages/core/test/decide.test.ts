import { expect, test } from "bun:test"
import { random } from "../../../test-support/random.ts"
import { automaticMaxIter, DEFAULT_DRIVER } from "../src/domain/contract.ts"
import { decide, overBudget } from "../src/domain/decide.ts"
import { refusal } from "../src/domain/findings/finding.ts"
import { secondsAt } from "../src/domain/loop.ts"
import { retryAt } from "../src/services/agents/waiting.ts"
import { after, iterated, NOW, sampleLoop } from "./samples.ts"

const PASSED = { proof: "proven", reasons: [] }
const reasonAfter = (loop, ...all) => decide(iterated(loop, ...all), NOW)?.reason
const driven = (loop, caps) =>
  after(loop, { type: "driven", driver: { ...DEFAULT_DRIVER, agent: "a", ...caps }, mark: "m" })

test("the first rule that holds decides", () => {
  const spent = after(driven(sampleLoop({ maxIter: 1, noProgressLimit: 1 }), { maxTokens: 1 }), {
    type: "spent",
    tokens: 5,
    costUsd: null,
  })
  expect(reasonAfter(spent, { leftFor: "main", grade: PASSED })).toBe("blocked")
  expect(reasonAfter(spent, { grade: PASSED, verdict: "blocked" })).toBe("goal-met")
  expect(reasonAfter(spent, { verdict: "blocked" })).toBe("blocked")
  expect(reasonAfter(spent, {})).toBe("budget")
  expect(reasonAfter(sampleLoop({ maxIter: 1, noProgressLimit: 1 }), {})).toBe("max-iter")
  expect(reasonAfter(sampleLoop({ noProgressLimit: 1 }), {})).toBe("no-progress")
  expect(reasonAfter(sampleLoop(), { verdict: "goal-met" })).toBeUndefined()
})

test("only a claim that is refused for the same change again is blocked, and reopening forgets it", () => {
  const refused = (change?: string) => ({
    verdict: "goal-met",
    movement: "busy",
    findings: [refusal("sentence", { text: "no" }, { subjects: [{ name: change }], flags: change && ["--x"] })],
  })
  const loop = sampleLoop()
  expect(decide(iterated(loop, refused("a"), { movement: "busy" }, refused("a")), NOW)).toMatchObject({
    reason: "blocked",
    flags: ["--x"],
    refuseFlags: ["--note", "what to do instead"],
  })
  expect(reasonAfter(loop, refused("a"), refused("b"))).toBeUndefined()
  expect(reasonAfter(loop, refused(), refused())).toBeUndefined()
  expect(reasonAfter(after(iterated(loop, refused("a")), { type: "reopened" }), refused("a"))).toBeUndefined()
})

test("property: every loop ends within its caps, and goal-met needs the gate", () => {
  const r = random(1)
  for (let round = 0; round < 1500; round++) {
    const [maxIter, limit] = [r.int(1, 25), r.int(1, 4)]
    let loop = sampleLoop({ maxIter, noProgressLimit: limit })
    let [idle, stuck] = [0, 0]
    for (let n = 1; ; n++) {
      const movement = r.pick(["progress", "busy", "busy", "idle", "idle"])
      const facts = {
        movement,
        verdict: r.int(0, 30) === 0 ? "blocked" : r.pick(["continue", "goal-met", null]),
        grade: r.int(0, 30) === 0 ? PASSED : null,
      }
      loop = iterated(loop, facts)
      idle = movement === "idle" ? idle + 1 : 0
      stuck = movement === "progress" ? 0 : stuck + 1
      const rules = {
        "goal-met": facts.grade,
        blocked: facts.verdict === "blocked",
        "max-iter": n === maxIter,
        "no-progress": idle === limit || stuck === 2 * limit,
      }
      const expected = Object.keys(rules).find((reason) => rules[reason])
      expect(decide(loop, NOW)?.reason).toBe(expected)
      if (expected) break
    }
  }
})

test("driving time leaves out the hours between a crash and its resume", () => {
  const at = (hours: number) => new Date(NOW + hours * 3_600_000).toISOString()
  const crashed = after(driven(sampleLoop(), {}), { type: "waited", until: null }, at(1))
  const found = after(after(crashed, { type: "steered", text: "hello" }, at(5)), { type: "crashed" }, at(9))
  const resumed = after(found, { type: "driven", driver: crashed.driver, mark: "n" }, at(9))
  expect(secondsAt(resumed, Date.parse(at(10)))).toBe(7200)
})

test.each([
  [0, 0, 5],
  [3, 0, 9],
  [1, 3, 12],
  [0, 50, 30],
  [20, 5, 60],
])("%i conditions of the person's and %i of the agent's allow %i iterations", (given, written, most) => {
  expect(
    automaticMaxIter([...Array(given).fill({ author: "person" }), ...Array(written).fill({ author: "agent" })]),
  ).toBe(most)
})

test("retries are bounded, and never come before the reset", () => {
  const waits = (failure) =>
    Array.from({ length: 200 }, (_, earlier) => retryAt({ message: "", ...failure }, earlier, NOW)).filter(Boolean)
  expect(waits({ kind: "overload" }).map((time) => (time - NOW) / 1000)).toEqual([5, 15, 45, 120, 300, 600])
  expect(waits({ kind: "overload", resetsAt: NOW + 60_000 })[0]).toBe(NOW + 60_000)
  expect(Math.min(...waits({ kind: "limit", resetsAt: NOW + 9e6 }))).toBeGreaterThan(NOW + 9e6)
  expect(Math.min(...waits({ kind: "limit", resetsAt: NOW - 1 }))).toBeGreaterThan(NOW)
  expect([waits({ kind: "limit" }).length, waits({ kind: "fatal" }).length]).toEqual([96, 0])
})

test("the hints can be typed as they are, and ask for an answer only where there was a question", () => {
  const flagsAfter = (loop, ...all) => decide(iterated(loop, ...all), NOW)?.flags
  expect([3, 90, 3600].map((cap) => overBudget(sampleLoop(), "--max-time", cap, cap * 1.25).flags[1])).toEqual([
    "7s",
    "203s",
    "135m",
  ])
  expect(flagsAfter(sampleLoop(), { verdict: "blocked" })).toEqual(["--note", "your answer"])
  expect(flagsAfter(sampleLoop({ noProgressLimit: 1 }), {})).toEqual(["--note", "what to try next"])
  expect(decide(iterated(sampleLoop({ maxIter: 1 }), {}), NOW)?.detail).toStartWith("The only iteration")
})
