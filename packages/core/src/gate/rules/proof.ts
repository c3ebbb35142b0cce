/** Grades a result: does something that passes now fail on the starting code, and would it notice broken code? */

import * as Effect from "effect/Effect"
import { attention, type Finding, note, refusal } from "../../domain/findings/finding.ts"
import type { Grade } from "../../domain/gate-result.ts"
import { unique } from "../../domain/text.ts"
import type { Evidence } from "../../plugin/source.ts"
import { Git } from "../../services/Git.ts"
import { isGain, measurement } from "../experiments/measure.ts"
import { reallyMended } from "../experiments/mended-tests.ts"
import { type Mended, mendedSinceStart } from "../observe/mended.ts"
import { type Examined, examineNewTests, NOTHING_EXAMINED } from "../probes/examine.ts"
import { type Rule, type Ruling, rule, type Submission, timesRefused } from "../rule.ts"
import { testChanges } from "../test-changes/observe.ts"
import { shownByTests } from "./named-tests.ts"

const NAME = "proof"

export interface Facts {
  /** Of the checks that can refuse a claim. */
  readonly statuses: readonly Evidence["status"][]
  readonly hasChanges: boolean
  /** No tree shows the change, since all of it is uncommitted work in a submodule. */
  readonly isOnlyInSubmodule?: boolean
  /** The starting tests had to be run on the new code, and could not be. */
  readonly isUnreplayed: boolean
  readonly mended: Mended
  readonly examined: Examined
  /** Hollow tests go back to the agent once. */
  readonly maySendBack: boolean
  /** The conditions whose named tests count as proof. */
  readonly conditionsShown: readonly string[]
}

const whyUngraded = ({
  statuses,
  hasChanges,
  isOnlyInSubmodule,
  isUnreplayed,
}: Pick<Facts, "statuses" | "hasChanges" | "isOnlyInSubmodule" | "isUnreplayed">): Finding | undefined => {
  if (statuses.every((status) => status === "error")) return note("no-check", {})
  if (!hasChanges) return note(isOnlyInSubmodule ? "only-in-submodule" : "nothing-changed", {})
  return isUnreplayed ? note("not-replayed", {}) : undefined
}

const observe = Effect.fnUntraced(function* (claim: Submission) {
  const measured = yield* measurement(claim)
  const statuses = claim.now.outcomes.flatMap(({ source, evidence }) => (source.advisory ? [] : evidence.status))
  const git = yield* Git
  const hasChanges = claim.candidate.comparison.changes.length > 0
  const run = {
    // A missed target has refused the claim by now.
    statuses: measured ? [...statuses, "pass" as const] : statuses,
    hasChanges,
    isOnlyInSubmodule: !hasChanges && (yield* git.hasSubmoduleWork(claim.candidate.loop)),
    isUnreplayed: (yield* testChanges(claim)).replay.unsound,
  }
  const examined = whyUngraded(run) ? NOTHING_EXAMINED : yield* examineNewTests(claim)
  const byChecks = yield* (whyUngraded(run) ? mendedSinceStart : reallyMended)(claim)
  const gains = measured && isGain(measured) ? [measured.source.name] : []
  const mended = { ...byChecks, shown: [...byChecks.shown, ...gains] }
  const maySendBack = claim.iterationLeft && timesRefused(claim, NAME) === 0
  const conditionsShown = shownByTests(claim, new Set([...mended.tests, ...examined.proving]))
  return { ...run, mended, examined, maySendBack, conditionsShown } satisfies Facts
})

/** What is said of the new tests, and why they are no proof. */
interface Doubts {
  readonly findings: readonly Finding[]
  readonly why?: Finding
}

const doubtsAbout = ({ missed, obstacle, stale, unconfirmed }: Examined, hasProof: boolean): Doubts => {
  if (missed.length > 0) {
    const findings = missed.map(({ probe }) =>
      attention("hollow-tests", { missed: [probe] }, { subjects: [{ file: probe.file, line: probe.line }] }),
    )
    return { findings, why: note("notice-nothing", {}) }
  }
  if (hasProof) return { findings: [] }
  // The lab itself calls attention to what kept an experiment from running.
  if (obstacle) return { findings: [], why: note("new-tests-not-tried", { cause: obstacle.kind }) }
  if (stale.length > 0) {
    const why = attention("starting-code-fails", { tests: stale })
    return { findings: [why], why }
  }
  if (unconfirmed.length === 0) return { findings: [] }
  // Tests that were only edited, as for a new name of the same function, claim nothing new. Nor do cases that nobody wrote.
  const added = unconfirmed.find(({ state, isGenerated }) => state === "added" && !isGenerated)
  const subjects = [{ file: added?.declared?.file ?? added?.result.file, line: added?.declared?.line }]
  const why = attention("may-lack-only-a-name", { tests: unconfirmed.map(({ label }) => label) }, { subjects })
  return { findings: added ? [why] : [], why }
}

const provenGrade = ({ mended, examined }: Facts, shown: readonly string[]): Grade => {
  const byStartingChecks = mended.shown.length > 0
  const reasons = [note("proven", { shown })]
  if (!byStartingChecks && !examined.probes.some(({ outcome }) => outcome === "noticed"))
    reasons.push(note("not-probed", {}))
  if (examined.wasCutShort) reasons.push(note("probes-cut-short", {}))
  return { proof: "proven", reasons, byStartingChecks }
}

const lesserGrade = ({ statuses, mended }: Facts, why: Finding | undefined): Grade => {
  if (statuses.some((status) => status !== "pass"))
    return { proof: "unverified", reasons: [why ?? note("none-fixed", {})] }
  if (mended.anyFailed) return { proof: "unverified", reasons: [why ?? note("only-flaky-fixed", {})] }
  return { proof: "no-regression", reasons: [why ?? note("no-regression", {})] }
}

export const judge = (facts: Facts): Ruling => {
  const ungraded = whyUngraded(facts)
  if (ungraded) return { grade: { proof: "unverified", reasons: [ungraded] } }

  const { mended, examined } = facts
  const { probes } = examined
  const missed = examined.missed.flatMap(({ probe, isOfChange }) => (isOfChange ? probe : []))
  if (missed.length > 0 && facts.maySendBack) {
    const subjects = missed.map(({ file }) => ({ file }))
    return { findings: [refusal("hollow-tests", { missed }, { subjects })], probes }
  }

  const shown = unique([...mended.shown, ...examined.proving])
  const { findings, why } = doubtsAbout(examined, shown.length > 0)
  if (shown.length === 0 || why) return { findings, probes, grade: lesserGrade(facts, why) }
  return { findings, probes, grade: provenGrade(facts, shown), shownByTests: facts.conditionsShown }
}

export const proof: Rule = rule({ name: NAME, observe, judge })
