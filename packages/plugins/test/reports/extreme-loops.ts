/** Loops that strain a report, by their text or by their size. */
import type { ReportView } from "hermes-loop"
import { blocked, noProgress } from "./loops.ts"
import { check, file, item, iteration, round } from "./parts.ts"

/** `text` in every field that a user, an agent or a check can write. */
export const everywhere = (text: string): ReportView => {
  const checks = [
    check(text, false, text, {
      status: "error",
      metrics: { [text]: 1 },
      output: text,
      score: 1,
      failing: [{ name: text, suite: text, file: text, status: "fail", message: text }],
      findings: [{ message: text, file: text, line: 1, severity: "error" }],
    }),
  ]
  const change = item(text, { text, file: text, before: text, after: null, reason: text, group: text, opinion: text })
  const tally = { count: 1, names: [text] }
  return {
    ...blocked(),
    title: text,
    goal: text,
    finishDetail: text,
    resumeCommand: text,
    proof: "unverified",
    proofDetail: text,
    baseBranch: text,
    worktree: text,
    agent: text,
    conditions: [{ n: 1, text, done: false, check: text, author: "agent", shownBy: "test", tests: [text] }],
    project: text,
    branchState: { state: "renamed", name: text, unjudged: [text], text },
    attention: [{ kind: text, text: `attention ${text}`, file: text, line: 2 }],
    approval: { state: "given", digest: text, items: [change, change] },
    upkeep: [{ text, file: text }],
    probes: [{ file: text, line: 1, function: text, change: text, outcome: "noticed", caughtBy: [text] }],
    notes: [{ text, iteration: 1 }],
    touched: [{ iteration: 1, count: 1, files: [text] }],
    sources: [{ name: text, command: text }],
    baseline: checks,
    checks,
    tests: { fixed: tally, broken: tally, added: tally, removed: tally },
    iterations: [
      iteration(1, text, checks, { next: text, message: text, refusals: [text], notes: [text], setAside: text }),
    ],
    steering: [text],
    review: [{ kind: "hard-coding", text, file: text, line: 1 }],
    commits: [{ hash: "abcdef0123", subject: text }],
    diff: [file(text, { oldPath: text, patch: `@@ -1 +1 @@\n+${text}` })],
  }
}

/** 500 failing iterations and 5,000 changed files, with `filler` for output and code. */
export const huge = (filler = "expected the total to be rounded "): ReportView => {
  const times = <T>(length: number, make: (index: number) => T): T[] =>
    Array.from({ length }, (_, index) => make(index))
  const failing = times(20, (i) => ({ name: `case ${i}`, status: "fail" as const, message: filler.repeat(10) }))
  const iterations = times(500, (i) => {
    const checks = round(i, 600, 500 - i, 50).map((one) => ({ ...one, failing, output: filler.repeat(120) }))
    return iteration(i + 1, `Attempt ${i + 1} at the rounding rules.`, checks, { notes: [filler] })
  })
  const patch = `@@ -0,0 +1,12 @@\n${`+${filler}\n`.repeat(12)}`
  return {
    ...noProgress(),
    maxIter: 500,
    iterations,
    checks: iterations.at(-1)?.checks ?? [],
    review: times(3000, (i) => ({
      kind: "suppression",
      text: filler,
      file: `src/generated/module-${i + 2000}.ts`,
      line: 1,
    })),
    commits: iterations.map(({ commit, action }) => ({ hash: commit as string, subject: action })),
    diff: times(5000, (i) =>
      file(`src/generated/module-${i}.ts`, { patch, added: 12, role: i < 50 ? "test" : "code" }),
    ),
  }
}
