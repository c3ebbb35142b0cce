/**
 * The tests that the agent did not write and cannot see: an examiner's, and those that showed a reviewer's finding.
 * They run at each claim. One that fails is shown to the agent, which may mend the code or dispute the test.
 */
import * as Effect from "effect/Effect"
import type { Ledger } from "../../domain/events.ts"
import { type ExamResult, findingsAfter, hiddenTestsOf } from "../../domain/exam.ts"
import { attention, type Finding, note, refusal } from "../../domain/findings/finding.ts"
import type { Item } from "../../domain/findings/item.ts"
import { isPlaceholder, testLabel } from "../../domain/ledger.ts"
import type { Loop } from "../../domain/loop.ts"
import { byteLength, clipMiddle } from "../../domain/text.ts"
import type { Steps } from "../../services/program.ts"
import type { Toolchain } from "../../services/Toolchain.ts"
import { allHold } from "../candidate.ts"
import type { Result } from "../lab/request.ts"
import { evidenceOf } from "../lab/results.ts"
import { once } from "../once.ts"
import { closingRule, type Found, type Rule, type Ruling, rule, type Submission } from "../rule.ts"
import { itemOf } from "../test-changes/items.ts"
import { type Ran, sit } from "./run.ts"

/** What is shown has to fit into the agent's prompt. Further failures wait for the next claim. */
const MOST_BYTES = { source: 1400, failure: 600, shown: 2600 } as const

export interface Tested {
  readonly label: string
  readonly passed: boolean
  readonly file: string | null
  readonly source: string
  readonly failure: string
  /** The reviewer's finding that it backs. */
  readonly finding: { readonly digest: string; readonly text: string } | null
}

export interface Facts {
  readonly tests: readonly Tested[]
  /** For each examiner or finding of which no test ran, the cause if one is known. */
  readonly unrun: readonly string[]
  readonly needOutside?: readonly string[]
  /** The agent's reason, by the label of each test that it has disputed. */
  readonly disputes: ReadonlyMap<string, string>
  /** How the agent disputes a test. Null where there is no agent. */
  readonly disputeBy: "step" | "claim" | null
}

export const testedAs = ({ label, passed, result, text }: Ran, finding: Tested["finding"]): Tested => ({
  label,
  passed,
  file: result.file ?? null,
  source: clipMiddle(text.trim(), MOST_BYTES.source),
  failure: clipMiddle(result.message?.trim() ?? "", MOST_BYTES.failure),
  finding,
})

export const disputeBy = ({ hasAgent, candidate }: Submission): Facts["disputeBy"] =>
  hasAgent ? (candidate.loop.driving ? "claim" : "step") : null

/** A dispute is about the tests that were shown before it. It stands until the person has answered. */
export const disputesIn = (
  { iterations, reopenedAfter }: Pick<Loop, "iterations" | "reopenedAfter">,
  latest: string | undefined,
): Map<string, string> => {
  const shown = new Set<string>()
  const disputes = new Map<string, string>()
  const dispute = (reason: string | undefined): void => {
    for (const label of reason ? shown : []) disputes.getOrInsert(label, reason ?? "")
  }
  for (const { n, exam = [], dispute: reason } of iterations) {
    if (n > reopenedAfter) dispute(reason)
    for (const result of exam) if (result.shown) shown.add(result.label)
  }
  dispute(latest)
  return disputes
}

const sittings = once(
  "exam",
  Effect.fnUntraced(function* (claim: Submission) {
    const { loop } = claim.candidate
    const texts = new Map(findingsAfter(loop.iterations).map(({ digest, text }) => [digest, text]))
    return yield* Effect.forEach(hiddenTestsOf(loop, loop.iterations), (hidden) => {
      const finding = hidden.finding === null ? null : { digest: hidden.finding, text: texts.get(hidden.finding) ?? "" }
      return Effect.map(sit(claim, hidden), (sitting) => ({ ...sitting, finding }))
    })
  }),
)

const observe = Effect.fnUntraced(function* (claim: Submission): Steps<Facts | undefined, Toolchain> {
  const { candidate, now, dispute } = claim
  const { loop } = candidate
  // While the agent's own checks fail, there is nothing to learn that is worth showing a test for.
  if (!allHold(candidate, now)) return undefined
  const all = yield* sittings(claim)
  const empty = loop.papers.filter(({ files }) => Object.keys(files).length === 0)
  if (all.length + empty.length === 0) return undefined
  const approved = loop.iterations
    .flatMap(({ approval }) => approval?.items ?? [])
    .filter(({ kind, digest }) => kind === "disputed-test" && loop.approved.includes(digest))
  return {
    tests: all.flatMap(({ tests, finding }) => tests.map((test) => testedAs(test, finding))),
    unrun: [
      ...empty.map(({ failure }) => failure ?? ""),
      ...all.flatMap(({ tests, obstacle }) => (tests.length > 0 ? [] : obstacle?.detail || obstacle?.kind || "")),
    ],
    needOutside: all.flatMap(({ needOutside }) => needOutside),
    disputes: new Map([
      ...disputesIn(loop, dispute),
      ...approved.map(({ test, reason }) => [test ?? "", reason ?? ""] as const),
    ]),
    disputeBy: disputeBy(claim),
  }
})

const fittingIn = (tests: readonly Tested[], bytes: number): Tested[] => {
  let room = bytes
  return tests.filter(({ label, source, failure, finding }, index) => {
    room -= byteLength(label + source + failure + (finding?.text ?? ""))
    return index === 0 || room >= 0
  })
}

const refusalsFor = (failing: number, shown: readonly Tested[], by: Facts["disputeBy"]): Finding[] => [
  refusal("exam-fails", { failing, shown: shown.length, by }),
  ...shown.map(({ label, source, failure, finding }) =>
    refusal("hidden-test-fails", { label, source, failure, fault: finding?.text ?? null }),
  ),
]

const itemFor = ({ label, file, source, failure }: Tested, reason: string): Item =>
  itemOf({
    kind: "disputed-test",
    text: note("disputed-test", { label, failure }),
    file,
    test: label,
    after: source,
    reason,
  })

export const judge = (facts: Facts | undefined): Ruling => {
  if (!facts) return {}
  const { tests, unrun, disputes, needOutside = [] } = facts
  const failing = tests.filter(({ passed }) => !passed)
  const disputed = failing.filter(({ label }) => disputes.has(label))
  const refusing = failing.filter(({ label }) => !disputes.has(label))
  const shown = fittingIn(refusing, facts.disputeBy ? MOST_BYTES.shown : Infinity)
  const resultOf = (test: Tested): ExamResult => ({
    label: test.label,
    passed: test.passed,
    finding: test.finding?.digest ?? null,
    ...([...shown, ...disputed].includes(test) && { shown: { source: test.source, failure: test.failure } }),
  })
  return {
    exam: tests.map(resultOf),
    items: disputed.map((test) => itemFor(test, disputes.get(test.label) ?? "")),
    findings: [
      ...(refusing.length > 0 ? refusalsFor(refusing.length, shown, facts.disputeBy) : []),
      ...[...new Set(unrun)].map((why) => attention("exam-not-run", { why })),
      ...(needOutside.length > 0 ? [attention("exam-needs-outside", { tests: needOutside })] : []),
    ],
  }
}

/** It has its say beside an earlier refusal, so that the agent hears of both at once. */
export const exam: Rule = rule({ name: "exam", always: true, observe, judge })

/** A test also fails there if its file does not load or compile, where the project's own did. */
const failsAtStart = ({ source, result }: Ran, atStart: Result, ledger: Ledger): boolean => {
  if (atStart.failed.has(testLabel(result))) return true
  const { status, tests } = evidenceOf(atStart, source.name)
  if (atStart.passed.has(testLabel(result)) || status !== "fail") return false
  const before = ledger[source.name]
  if (!tests) return before?.status === "pass"
  const known = new Set(before?.tests?.map(testLabel))
  return tests.some(
    (test) => isPlaceholder(test) && !known.has(testLabel(test)) && (test.file ?? result.file) === result.file,
  )
}

/** The exam's tests that pass now and fail on the starting code. They are looked for only where proof is still lacking. */
const provingTests = Effect.fnUntraced(function* (claim: Submission, found: Found): Steps<string[], Toolchain> {
  if (found.grade?.proof === "proven") return []
  for (const { request, tests } of yield* sittings(claim)) {
    const passing = tests.filter(({ passed }) => passed)
    if (passing.length === 0) continue
    const atStart = yield* claim.candidate.lab.run({ ...request, code: "start", select: passing })
    const proving = passing.filter((test) => failsAtStart(test, atStart, claim.candidate.ledger))
    if (proving.length > 0) return proving.map(({ label }) => label)
  }
  return []
})

export const examProof: Rule = closingRule({
  name: "exam-proof",
  observe: provingTests,
  judge: (shown) => (shown.length > 0 ? { grade: { proof: "proven", reasons: [note("proven", { shown })] } } : {}),
})
