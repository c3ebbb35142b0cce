import { outcome, outcomeOf } from "@hermes-loop/core/domain/outcome.ts"
import type { PlanView, TaskLoopView } from "hermes-loop"

const withOutcome = (view) => ({ ...view, outcome: outcomeOf({ ...view, confirmedBy: ["review"], branchState: null }) })

const loop = (n: number, more: Partial<TaskLoopView>): TaskLoopView =>
  withOutcome({
    id: `loop-${n}`,
    branch: `loop/loop-${n}`,
    state: "finished",
    waitingUntil: null,
    finishReason: "goal-met",
    finishDetail: null,
    resumeCommand: null,
    proof: null,
    proofDetail: null,
    approval: null,
    attention: [],
    iterationCount: 2,
    action: "Changed the code, and added a test for it",
    seconds: 185,
    tokens: 52_000,
    costUsd: 0.42,
    redirect: null,
    branchState: null,
    review: [],
    vouchedCount: 0,
    report: `/shop/.hermes/loops/loop-${n}/report.html`,
    ...more,
  })

/** A night with a task of every kind. `text` takes the place of all that comes from outside. */
export const night = (text?: string): PlanView => {
  const item = {
    kind: "changed-test",
    text: text ?? 'The test "rounds" expects another value.',
    file: "test/round.test.js",
    test: "rounds",
    before: 'test("rounds", () => {\n  expect(round(2.5)).toBe(2)\n})',
    after: 'test("rounds", () => {\n  expect(round(2.5)).toBe(3)\n})',
    reason: text ?? "The task asks for half up.",
    passedAtStart: true,
    oldHoldsOnNewCode: false,
    newFailsOnOldCode: true,
    iteration: 1,
    group: null,
    opinion: null,
    digest: "1",
  }
  const approval = { state: "pending", digest: "1", items: [item] } as const
  const attention = [{ kind: "untested", text: text ?? "No test runs quote().", file: "src/csv.js", line: 12 }]
  const question = text ?? "The agent is blocked: which mail server should it use?"
  const redirect = "git switch loop/loop-2 && hermes-loop resume loop-2 --note 'what to do instead'"
  const tasks = [
    ["Count quantities", loop(1, { proof: "proven", proofDetail: "counts quantities failed at the start." })],
    ["Round half up", loop(2, { finishReason: "blocked", approval, redirect })],
    [
      "Export as CSV",
      loop(3, { proof: "no-regression", proofDetail: "The checks pass, as they did at the start.", attention }),
    ],
    ["Mail the receipt", loop(4, { finishReason: "blocked", finishDetail: question, action: question })],
    ["Write the manual", null],
  ] as const
  return {
    id: "plan-20260101-220000-a1b2c3",
    title: text ?? "Checkout, second round",
    source: "docs/plan.md",
    kind: "file",
    lang: "en",
    state: "finished",
    outcome: outcome("blocked"),
    finishReason: "blocked",
    finishDetail: question,
    resumeCommand: "hermes-loop plan /shop/docs/plan.md --note 'your answer'",
    proof: null,
    approval,
    attention,
    branch: "loop/loop-4",
    branchState: null,
    baseCommit: "0123456789abcdef",
    baseBranch: "main",
    discarded: false,
    unread: [],
    project: "/shop",
    startedAt: "2026-01-01T22:00:00.000Z",
    updatedAt: "2026-01-01T22:13:00.000Z",
    seconds: 780,
    tokens: 208_000,
    costUsd: 1.68,
    tasks: tasks.map(([title, loop], at) => ({
      n: at + 1,
      title: text ?? title,
      conditions: [],
      dependsOn: [],
      heldUpBy: [],
      manual: [],
      byPerson: false,
      done: loop?.finishReason === "goal-met",
      loop,
    })),
  }
}
