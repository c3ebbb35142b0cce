/** The parts that a sample loop is made of. */
import type { ApprovalItem, CheckView, FileDiff, IterationView } from "hermes-loop"

export const check = (name: string, pass: boolean, summary: string, more: Partial<CheckView> = {}): CheckView => ({
  name,
  status: pass ? "pass" : "fail",
  summary,
  metrics: {},
  failing: [],
  tolerated: false,
  ...more,
})

export const round = (passed: number, total: number, errors: number, percent: number): CheckView[] => [
  check("tests", passed === total, `${passed} of ${total} passed`, {
    metrics: { total, passed, failed: total - passed, skipped: 0 },
    failing:
      passed === total
        ? []
        : [
            {
              name: "rounds yen to whole units",
              suite: "total",
              file: "test/total.test.ts",
              status: "fail",
              message: "Expected: 1235\nReceived: 1234.5",
            },
          ],
  }),
  check("lint", errors === 0, `${errors} errors`, {
    metrics: { errors, warnings: 0 },
    findings:
      errors === 0 ? [] : [{ message: "'rate' is never used", file: "src/total.ts", line: 4, severity: "error" }],
  }),
  check("coverage", percent >= 80, `${percent}% of lines`, {
    metrics: { linesCovered: percent * 2, linesTotal: 200, percent },
  }),
]

export const iteration = (
  n: number,
  action: string,
  checks: CheckView[],
  more: Partial<IterationView> = {},
): IterationView => ({
  n,
  at: "2026-12-25T05:41:00.000Z",
  seconds: 95 + 17 * n,
  action,
  verdict: "continue",
  signal: "none",
  next: null,
  message: null,
  checks,
  refusals: [],
  reasons: more.refusals ?? [],
  stages: [],
  notes: [],
  movement: "progress",
  commit: new Bun.CryptoHasher("sha1").update(`${n}`).digest("hex"),
  setAside: null,
  agent: null,
  tokens: 41_200 + 913 * n,
  costUsd: 0.21,
  ...more,
})

export const file = (path: string, more: Partial<FileDiff> = {}): FileDiff => ({
  path,
  oldPath: null,
  change: "modified",
  role: "code",
  added: 2,
  removed: 1,
  omitted: null,
  patch:
    "@@ -3,3 +3,4 @@ export const total = (lines, currency) => {\n   const sum = lines.reduce(add, 0)\n-  return sum\n+  const unit = 10 ** DIGITS[currency]\n+  return Math.round(sum * unit) / unit\n }\n",
  ...more,
})

export const item = (test: string, more: Partial<ApprovalItem> = {}): ApprovalItem => ({
  kind: "changed-test",
  text: `“${test}” expects something else.`,
  file: "test/total.test.ts",
  test,
  before: `  test("${test}", () => {\n    const lines = [{ price: 1234.5 }]\n    expect(total(lines, "JPY")).toBe(1235)\n  })`,
  after: `  test("${test}", () => {\n    const lines = [{ price: 1234.5 }]\n    expect(total(lines, "JPY")).toBe(1234)\n  })`,
  reason: "docs/tax.md says that yen are rounded down.",
  passedAtStart: true,
  oldHoldsOnNewCode: false,
  newFailsOnOldCode: true,
  iteration: 2,
  group: null,
  opinion: null,
  digest: test,
  ...more,
})
