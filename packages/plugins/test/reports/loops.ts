/** A loop in each state, as the core hands it to a report. */
import { outcome } from "@hermes-loop/core/domain/outcome.ts"
import type { IterationView, Lang, ReportView } from "hermes-loop"
import { file, item, iteration, round } from "./parts.ts"

export const ID = "loop-20261225-053000-a1b2c3"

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
