/**
 * The reviewers hold the work against the goal, last of all, so that nobody is paid to read what a check refuses. A finding
 * with a failing test joins the exam, and one whose test passes is dropped. The rest are opinions, which a claim check's
 * `maxRefusals` bounds.
 */
import * as Effect from "effect/Effect"
import { checkOf } from "../../domain/check.ts"
import { type Answer, findingsAfter, type Review, stands } from "../../domain/exam.ts"
import type { Loop } from "../../domain/loop.ts"
import type { Evidence, Source } from "../../plugin/source.ts"
import type { Steps } from "../../services/program.ts"
import type { Toolchain } from "../../services/Toolchain.ts"
import { Verification } from "../../services/Verification.ts"
import type { CheckRun } from "../../services/verification/round.ts"
import { goalWords } from "../../words/goal.ts"
import { type Found, type Rule, type RuleNeeds, type Ruling, type Submission, together } from "../rule.ts"
import { judge as judgeChecks, observeChecks } from "../rules/claim-checks.ts"
import { askedIn, askReviewer } from "./answer.ts"
import { disputeBy, judge as judgeExam, type Tested, testedAs } from "./exam.ts"
import { sit } from "./run.ts"

type Weighed = Review["findings"][number]

export interface Occasion {
  readonly iteration: number
  readonly tree: string
  readonly asked: string
  /** The last iteration whose content the reviewer accepted, or 0. */
  readonly acceptedAt: number
}

/**
 * Whether to ask again, go by the last answer, or go without. A reviewer answers once more than it may refuse. After that its
 * last answer speaks for later content only as far as that content mends what the answer found.
 */
export const nextStep = (
  answers: readonly Answer[],
  maxRefusals: number | undefined,
  now: Occasion,
): "ask" | "reuse" | "skip" => {
  const last = answers.at(-1)
  if (!last) return "ask"
  const isSame = last.tree === now.tree && last.asked === now.asked
  if (isSame && (maxRefusals !== undefined || last.iteration === now.iteration)) return "reuse"
  if (maxRefusals === undefined || answers.length <= maxRefusals) return "ask"
  return last.accepts || now.acceptedAt >= last.iteration ? "skip" : "reuse"
}

/** A test is tried once, on the code that it accuses. From then on the exam says how it does. */
const weigh = Effect.fnUntraced(function* (
  claim: Submission,
  { files, ...finding }: Answer["findings"][number],
  known: readonly Weighed[],
): Steps<{ readonly finding: Weighed; readonly tests: readonly Tested[] }, Toolchain> {
  const hasTest = Object.keys(files).length > 0
  const earlier = hasTest && known.find(({ digest, state }) => digest === finding.digest && state !== "opinion")
  if (earlier) return { finding: earlier, tests: [] }
  const sitting = hasTest ? yield* sit(claim, { files, finding: finding.digest }) : undefined
  const ran = sitting?.tests.filter(({ loaded }) => loaded) ?? []
  const allPass = ran.every(({ passed }) => passed)
  if (ran.length === 0 || (allPass && sitting?.needOutside.length))
    return { finding: { ...finding, state: "opinion" }, tests: [] }
  if (allPass) return { finding: { ...finding, state: "dropped" }, tests: [] }
  return { finding: { ...finding, state: "shown" }, tests: ran.map((test) => testedAs(test, finding)) }
})

interface Heard {
  /** With only the findings that stand. */
  readonly outcome: CheckRun
  readonly findings: readonly Weighed[]
  readonly tests: readonly Tested[]
}

const evidenceFrom = (answer: Answer, findings: readonly Weighed[], { contract }: Loop): Evidence => {
  const { opinions, accepts } = answer
  const standing = findings.filter(stands)
  const wasAnswered = !accepts && findings.length > 0 && standing.length === 0
  return {
    status: standing.length === 0 && (accepts || wasAnswered) ? "pass" : "fail",
    summary: wasAnswered ? goalWords(contract.lang).noneStands : answer.summary,
    findings: standing.map(({ text, file, line }) => ({
      message: text,
      file: file ?? undefined,
      line: line ?? undefined,
    })),
    opinions,
  }
}

const hear = Effect.fnUntraced(function* (
  claim: Submission,
  found: Found,
  source: Source,
  known: readonly Weighed[],
): Steps<Heard[], RuleNeeds> {
  const { loop, tree } = claim.candidate
  const answers = loop.answers.filter(({ reviewer }) => reviewer === source.name)
  const step = nextStep(answers, source.maxRefusals, {
    iteration: loop.iterations.length + 1,
    tree,
    asked: askedIn(claim),
    acceptedAt: loop.iterations.findLast(({ reviewed, grade }) => reviewed && grade)?.n ?? 0,
  })
  if (step === "skip") return []
  const asked = step === "ask" ? yield* askReviewer(claim, found, source) : undefined
  const answer = asked ? asked.answer : answers.at(-1)
  if (!answer) return asked ? [{ outcome: asked.outcome, findings: [], tests: [] }] : []

  // Beside an acceptance, only a failing test counts.
  const weighed = (yield* Effect.forEach(answer.findings, (finding) => weigh(claim, finding, known))).filter(
    ({ finding }) => !answer.accepts || finding.state !== "opinion",
  )
  const findings = weighed.map(({ finding }) => finding)
  const evidence = { ...asked?.outcome.evidence, tests: undefined, ...evidenceFrom(answer, findings, loop) }
  const outcome: CheckRun = { trouble: null, seconds: 0, ...asked?.outcome, source, evidence }
  return [{ outcome, findings, tests: weighed.flatMap(({ tests }) => tests) }]
})

/** An opinion that is not repeated counts as mended only once none stands, since it may have been reworded. */
const reviewAfter = (known: readonly Weighed[], heard: readonly Pick<Heard, "outcome" | "findings">[]): Review => {
  const statuses = heard.map(({ outcome }) => outcome.evidence.status)
  const latest = heard.flatMap(({ findings }) => findings)
  const hasFailed = statuses.includes("error")
  const earlier = known
    .filter(({ digest }) => !latest.some((finding) => finding.digest === digest))
    .flatMap((finding): Weighed[] => {
      if (finding.state !== "opinion" || hasFailed) return [finding]
      return latest.some(stands) ? [] : [{ ...finding, state: "mended" }]
    })
  const result = hasFailed ? "failed" : statuses.includes("fail") ? "findings" : "accepted"
  return { result, findings: [...earlier, ...latest] }
}

/** A shown finding refuses through the exam, so here only the opinions beside it are left to judge. */
const opinionsIn = ({ outcome, findings }: Heard): CheckRun[] => {
  const standing = findings.filter(stands)
  const opinions = outcome.evidence.findings?.filter((_, index) => standing[index]?.state !== "shown")
  if (standing.length > 0 && opinions?.length === 0) return []
  return [{ ...outcome, evidence: { ...outcome.evidence, findings: opinions } }]
}

const apply = Effect.fnUntraced(function* (claim: Submission, found: Found): Steps<Ruling, RuleNeeds> {
  const { loop, settle } = claim.candidate
  const sources = (yield* Verification).claimSources(loop).filter(({ reviews }) => reviews)
  const isDisputed = found.items.some(({ kind, digest }) => kind === "disputed-test" && !loop.approved.includes(digest))
  if (sources.length === 0 || isDisputed) return {}

  const known = findingsAfter([...loop.iterations, found])
  const heard = (yield* Effect.forEach(sources, (source) => hear(claim, found, source, known))).flat()
  if (heard.length === 0) return {}
  const rewritten = sources.some(({ scratch }) => !scratch) ? yield* settle : []
  const tests = heard.flatMap((one) => one.tests)
  const review = reviewAfter(known, heard)
  return together(
    tests.length > 0 ? judgeExam({ tests, unrun: [], disputes: new Map(), disputeBy: disputeBy(claim) }) : {},
    { claimChecks: heard.flatMap((one) => (opinionsIn(one).length === 0 ? checkOf(one.outcome) : [])), review },
    judgeChecks(yield* observeChecks(claim, found, { outcomes: heard.flatMap(opinionsIn), rewritten })),
  )
})

export const review: Rule = { name: "review", apply }
