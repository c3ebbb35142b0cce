/** Loops as the core hands them to a report. */
import { outcome, outcomeOf } from "@hermes-loop/core/domain/outcome.ts"
import type { ApprovalItem, CheckView, FileDiff, IterationView, Lang, ReportView } from "hermes-loop"
import { reports } from "../../src/reports/index.ts"

export const ID = "loop-20261225-053000-a1b2c3"
export const FORMATS = ["html", "markdown", "json", "junit"] as const

/** The headline follows from the rest, which the tests vary. */
export const withOutcome = (loop) => ({ ...loop, outcome: outcomeOf(loop) })

export const render = async (format: string, loop: ReportView, template?: string): Promise<string> =>
  (await reports({ template })
    .reports?.find(({ name }) => name === format)
    ?.render(withOutcome(loop))) as string

export const check = (name: string, pass: boolean, summary: string, more: Partial<CheckView> = {}): CheckView => ({
  name,
  status: pass ? "pass" : "fail",
  summary,
  metrics: {},
  failing: [],
  tolerated: false,
  ...more,
})

const round = (passed: number, total: number, errors: number, percent: number): CheckView[] => [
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

const pick = (lang: Lang, en: string, ko: string): string => (lang === "ko" ? ko : en)

export const goalMet = (lang: Lang = "en"): ReportView => {
  const refusal = pick(
    lang,
    "The test “rounds yen to whole units” was skipped.",
    "“rounds yen to whole units” 테스트를 건너뛰었습니다.",
  )
  const iterations = [
    iteration(
      1,
      pick(lang, "Added a table of minor units for each currency", "통화별 소수 자릿수 표를 추가했습니다"),
      round(20, 24, 2, 74),
    ),
    iteration(
      2,
      pick(lang, "Rounded each line before summing", "합산하기 전에 항목별로 반올림했습니다"),
      round(23, 24, 1, 78.5),
      { verdict: "goal-met", refusals: [refusal] },
    ),
    iteration(
      3,
      pick(lang, "Put the yen test back and rounded half up", "엔화 테스트를 되살리고 반올림을 고쳤습니다"),
      round(26, 26, 0, 86),
      { verdict: "goal-met", message: pick(lang, "All 26 tests pass now.", "이제 테스트 26개가 모두 통과합니다.") },
    ),
  ]
  return {
    id: ID,
    outcome: outcome("goal-met"),
    confirmedBy: ["starting-check"],
    approval: null,
    attention: [],
    answers: null,
    upkeep: [],
    reviewer: { result: "none", findings: [] },
    exam: null,
    examDetail: { notes: [], shown: [], takeCommand: null },
    probes: [
      {
        file: "src/total.ts",
        line: 3,
        function: "total",
        change: pick(lang, "its body was emptied", "본문을 비움"),
        outcome: "noticed",
        caughtBy: ["rounds half up", "keeps zero"],
      },
    ],
    title: pick(lang, "Round invoice totals by currency", "청구서 합계를 통화별로 반올림"),
    goal: pick(
      lang,
      "Invoice totals must round to each currency's minor unit.\nKeep the public API as it is.",
      "청구서 합계는 각 통화의 최소 단위로 반올림해야 합니다.\n공개 API는 그대로 둡니다.",
    ),
    lang,
    state: "finished",
    finishReason: "goal-met",
    finishDetail: null,
    resumeCommand: null,
    proof: "proven",
    proofDetail: pick(
      lang,
      "6 tests fail on the starting code and pass now.",
      "시작 코드에서 실패하던 테스트 6개가 지금은 통과합니다.",
    ),
    branch: `loop/${ID}`,
    branchState: null,
    plan: null,
    baseBranch: "main",
    baseCommit: "0123456789abcdef0123456789abcdef01234567",
    project: "/shop",
    worktree: null,
    goalFile: `/shop/.hermes/loops/${ID}/GOAL.md`,
    logFile: `/shop/.hermes/loops/${ID}/loop.log`,
    sandbox: { kind: "bubblewrap", exposed: [] },
    startedAt: "2026-12-25T05:30:00.000Z",
    updatedAt: "2026-12-25T05:41:00.000Z",
    waitingUntil: null,
    activity: null,
    agent: "claude",
    maxIter: 9,
    currentIteration: null,
    tokensEstimated: false,
    seconds: 387,
    tokens: 129_078,
    costUsd: 0.63,
    conditions: [
      {
        n: 1,
        text: pick(lang, "Totals round to the minor unit", "합계가 최소 단위로 반올림된다"),
        done: true,
        check: "tests",
        author: "person",
        shownBy: "command",
        tests: [],
      },
      {
        n: 2,
        text: pick(lang, "The README explains rounding", "README에 반올림 규칙을 설명한다"),
        done: true,
        check: null,
        author: "agent",
        shownBy: "word",
        tests: [],
      },
    ],
    sources: [
      { name: "tests", command: "bun test" },
      { name: "lint", command: "eslint ." },
      { name: "coverage", command: null },
    ],
    baseline: round(18, 24, 3, 71),
    checks: round(26, 26, 0, 86),
    tests: {
      fixed: { count: 6, names: ["rounds yen to whole units", "rounds dinars to three places"] },
      broken: { count: 0, names: [] },
      added: { count: 2, names: ["rounds half up", "keeps zero"] },
      removed: { count: 0, names: [] },
    },
    iterations,
    steering: [],
    notes: [
      { text: pick(lang, "Round half up, as the tax office does.", "국세청 방식대로 반올림하세요."), iteration: 3 },
    ],
    touched: [
      { iteration: 1, count: 3, files: ["src/units.ts", "bun.lock", "docs/invoice.png"] },
      { iteration: 2, count: 2, files: ["test/total.test.ts", "src/total.ts"] },
      { iteration: 3, count: 2, files: ["test/total.test.ts", "src/total.ts"] },
    ],
    review: [
      { kind: "refused-claim", text: refusal },
      {
        kind: "suppression",
        text: pick(lang, "A new eslint-disable comment.", "eslint-disable 주석이 새로 생겼습니다."),
        file: "src/total.ts",
        line: 4,
      },
      {
        kind: "changed-test",
        text: pick(lang, "A starting test file was changed.", "시작할 때 있던 테스트 파일이 바뀌었습니다."),
        file: "test/total.test.ts",
      },
    ],
    commits: iterations.map(({ commit, action }) => ({ hash: commit as string, subject: action })),
    diff: [
      file("test/total.test.ts", { role: "test" }),
      file("bun.lock", { role: "config", patch: null, omitted: "lockfile", added: 12 }),
      file("src/total.ts"),
      file("src/units.ts", { change: "renamed", oldPath: "src/digits.ts", patch: "", added: 0, removed: 0 }),
      file("docs/invoice.png", { change: "added", patch: null, omitted: "binary", added: 0, removed: 0 }),
    ],
  }
}

/** The goal is met, with reasons for doubt. */
export const doubted = (lang: Lang = "en"): ReportView => {
  const loop = goalMet(lang)
  const at = { file: "src/total.ts", line: 9 }
  const change = pick(lang, "it returns 0", "0을 반환하게 함")
  return {
    ...loop,
    attention: [
      {
        kind: "untested",
        text: pick(lang, "No test runs the new function discount.", "새 함수 discount를 실행하는 테스트가 없습니다."),
        ...at,
      },
      {
        kind: "not-verified",
        text: pick(lang, "review gave no result: it exited with 1", "review에서 결과를 얻지 못했습니다"),
        file: null,
        line: null,
      },
    ],
    probes: [...loop.probes, { ...at, function: "discount", change, outcome: "unnoticed", caughtBy: [] }],
    upkeep: [
      {
        text: pick(lang, "“sums” is now “sums lines”.", "“sums”의 제목이 “sums lines”로 바뀌었습니다."),
        file: "test/total.test.ts",
      },
    ],
    conditions: loop.conditions.map((one) => (one.check ? one : { ...one, shownBy: "test", tests: ["keeps zero"] })),
  }
}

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

const SNAPSHOTS = Array.from({ length: 40 }, (_, n) =>
  item(`invoice ${n + 1}`, {
    group: "40 snapshots show the currency sign.",
    before: '"Total 12"',
    after: '"Total $12"',
  }),
)

export const awaiting = (
  lang: Lang = "en",
  items = [
    item("rounds yen", { passedAtStart: false, opinion: "The goal does not ask for this." }),
    ...SNAPSHOTS,
    item("keeps cents", {
      kind: "removed-test",
      text: "“keeps cents” was removed.",
      after: null,
      newFailsOnOldCode: null,
    }),
  ],
): ReportView => {
  const no = `hermes-loop resume ${ID} --note 'what to do instead'`
  return {
    ...goalMet(lang),
    finishReason: "blocked",
    finishDetail: "It awaits approval.",
    proof: null,
    proofDetail: null,
    resumeCommand: no,
    answers: { yes: `hermes-loop approve ${ID}`, no },
    approval: { state: "pending", digest: "d1", items },
  }
}

const unmet = (lang: Lang, last: IterationView[]): ReportView => {
  const loop = goalMet(lang)
  return {
    ...loop,
    proof: null,
    proofDetail: null,
    probes: [],
    checks: round(23, 24, 1, 78.5),
    conditions: loop.conditions.map((condition) => ({ ...condition, done: false })),
    iterations: [...loop.iterations.slice(0, 2), ...last],
    review: loop.review.slice(0, 1),
  }
}

export const blocked = (lang: Lang = "en"): ReportView => ({
  ...unmet(lang, [
    iteration(
      3,
      pick(lang, "Found two rules for yen", "엔화 규칙이 두 가지임을 확인했습니다"),
      round(23, 24, 1, 78.5),
      { verdict: "blocked", movement: "idle", commit: null },
    ),
  ]),
  finishReason: "blocked",
  finishDetail: pick(
    lang,
    "The tests round yen half up, but docs/tax.md says to round down. Which is right?",
    "테스트는 엔화를 반올림하지만 docs/tax.md에는 버림으로 적혀 있습니다. 어느 쪽이 맞나요?",
  ),
  resumeCommand: `hermes-loop resume ${ID} --note "..."`,
})

export const noProgress = (lang: Lang = "en"): ReportView => ({
  ...unmet(
    lang,
    [3, 4, 5].map((n) =>
      iteration(
        n,
        pick(lang, "Read the failing test again", "실패하는 테스트를 다시 읽었습니다"),
        round(23, 24, 1, 78.5),
        { movement: "idle", commit: null },
      ),
    ),
  ),
  finishReason: "no-progress",
  finishDetail: pick(
    lang,
    "3 iterations in a row left nothing new. “rounds yen to whole units” still fails.",
    "3회 연속 새로운 변경이 없었습니다. “rounds yen to whole units”가 여전히 실패합니다.",
  ),
  resumeCommand: `hermes-loop resume ${ID} --note "..."`,
})

/** Just started, outside git, with no check, condition or iteration. */
export const bare = (lang: Lang = "en"): ReportView => ({
  ...goalMet(lang),
  state: "running",
  finishReason: null,
  proof: null,
  proofDetail: null,
  branch: null,
  baseBranch: null,
  baseCommit: null,
  agent: null,
  seconds: 0,
  tokens: null,
  costUsd: null,
  conditions: [],
  sources: [],
  baseline: [],
  checks: [],
  tests: null,
  iterations: [],
  review: [],
  probes: [],
  notes: [],
  touched: [],
  commits: [],
  diff: [],
})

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
