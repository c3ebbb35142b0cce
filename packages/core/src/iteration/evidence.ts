/** The evidence stage: runs the checks on the very content of a checkpoint. */

import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { type Check, checkOf, maskEvidence } from "../domain/check.ts"
import { attention, type Finding } from "../domain/findings/finding.ts"
import type { Loop } from "../domain/loop.ts"
import type { Remark } from "../domain/remark.ts"
import { allHold, type Candidate, candidateOf, type Run } from "../gate/candidate.ts"
import { strayFiles } from "../gate/observe/ignored.ts"
import { Registry } from "../plugin/Registry.ts"
import { Git, NOTHING_WRITTEN, type Settled } from "../services/Git.ts"
import type { Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import type { Shell } from "../services/Shell.ts"
import { Storage } from "../services/Storage.ts"
import type { Toolchain } from "../services/Toolchain.ts"
import type { Verification } from "../services/Verification.ts"
import type { Workspace } from "../services/Workspace.ts"
import { type Checkpoint, checkpoint, isObstacle, type Obstacle, watchCredentials } from "./checkpoint.ts"
import { rememberRun } from "./last-run.ts"

export interface Gathered extends Pick<Checkpoint, "content"> {
  readonly remarks: readonly Remark[]
  readonly candidate: Candidate
  readonly now: Run
  readonly checks: readonly Check[]
  readonly findings: readonly Finding[]
}

/** What an iteration says of itself. */
export interface Claimed {
  readonly subject: string
  readonly goalMet: boolean
  /** Whether a run with this result goes on to the gate. */
  readonly reachesGate: (candidate: Candidate, run: Run) => boolean
}

export const checksOf = (candidate: Candidate, run: Run): Check[] =>
  run.outcomes.map((outcome) => checkOf(outcome, candidate.tolerates(outcome), candidate.ledger[outcome.source.name]))

/**
 * With changed tests and changed ignored files, the gate could need three replays. Making the clean checkout the
 * fresh run itself keeps that to two.
 */
const cleanFirst = Effect.fnUntraced(function* (candidate: Candidate): Steps<Run | undefined, Registry> {
  const registry = yield* Registry
  // The checks that come later in the working folder may need what these build there.
  const { holdout, final } = candidate.loop.contract
  if (holdout.length + final.length > 0 || registry.sources.some(({ when }) => when === "claim")) return undefined
  if (candidate.sources.length === 0 || (yield* candidate.compare).harness().length === 0) return undefined
  if ((yield* strayFiles(candidate, Number.POSITIVE_INFINITY)).length === 0) return undefined
  const clean = yield* candidate.lab.run()
  if (!allHold(candidate, clean)) return undefined
  // A replay tells no observer, but this one is the iteration's own run.
  for (const check of checksOf(candidate, clean))
    yield* registry.emit(candidate.loop, { type: "check-finished", check })
  return clean
})

interface Ran extends Settled {
  readonly now: Run
}

/** Keeps what a run wrote off the branch. If that finds a new credential file, the run's output is masked again. */
const settled = Effect.fnUntraced(function* (loop: Loop, run: Run): Steps<Ran, Git | Redaction> {
  const git = yield* Git
  const found = yield* git.settle(loop, run.startedAt)
  if (!(yield* watchCredentials(loop))) return { ...found, now: run }
  const { mask } = yield* Redaction
  const outcomes = run.outcomes.map((outcome) => ({ ...outcome, evidence: maskEvidence(outcome.evidence, mask) }))
  return { ...found, now: { ...run, outcomes } }
})

/** The files that the checks wrote are set apart even if the run is cut short. */
export const runInPlace = Effect.fnUntraced(function* (candidate: Candidate): Steps<Ran, Git | Redaction> {
  const { loop, sources, lab, settle } = candidate
  if (sources.length === 0) return { ...NOTHING_WRITTEN, now: yield* lab.here(sources) }
  const git = yield* Git
  const checks = git.worktrees.asRun(loop, lab.here(sources))
  const ran = yield* settled(loop, yield* Effect.onInterrupt(checks, () => Effect.ignore(settle)))
  yield* rememberRun(candidate, ran.now, ran.rewritten.length + ran.edited.length === 0)
  return ran
})

const firstRun = Effect.fnUntraced(function* (
  candidate: Candidate,
  { content }: Checkpoint,
  goalMet: boolean,
): Steps<Ran, Git | Redaction | Registry> {
  const clean = goalMet && !content.awaitsChecks ? yield* cleanFirst(candidate) : undefined
  if (!clean && !(goalMet && candidate.sources.length === 0)) return yield* runInPlace(candidate)
  // No check runs in the folder, but the gate has to know which credential files lie there.
  return yield* settled(candidate.loop, clean ?? (yield* candidate.lab.here([])))
})

export const gatherEvidence = Effect.fnUntraced(function* (
  loop: Loop,
  first: Checkpoint,
  claimed: Claimed,
): Steps<
  Gathered | Obstacle,
  Git | Redaction | Registry | Shell | Storage | Toolchain | Verification | Workspace | Scope.Scope
> {
  const git = yield* Git
  const storage = yield* Storage
  const ledger = yield* storage.ledger(loop.id)
  let { content } = first
  let candidate = yield* candidateOf(loop, ledger, content.tree)
  let ran = yield* firstRun(candidate, first, claimed.goalMet)
  const { rewritten, unexpected } = ran
  const findings: Finding[] = []
  // A formatter or generator among the checks changes the content, and the gate must see a run on the result.
  for (let reruns = 0; ran.rewritten.length + ran.edited.length > 0; reruns++) {
    if (!(yield* git.isUndisturbed(loop, content))) return "disturbed"
    const next = yield* checkpoint(loop, claimed.subject)
    if (isObstacle(next)) return next
    if (next.content.tree === content.tree) break
    const needsRerun = ran.rewritten.length > 0 && claimed.reachesGate(candidate, ran.now)
    content = next.content
    candidate = yield* candidateOf(loop, ledger, content.tree)
    if (needsRerun && reruns > 0) findings.push(attention("checks-rewrite-files", { files: ran.rewritten }))
    if (!needsRerun || reruns > 0) break
    ran = yield* runInPlace(candidate)
  }
  const remarks: Remark[] = [
    ...(yield* git.remarks(loop, content, first.before)),
    { kind: "changedDuringChecks", about: loop.origin.git && content.tree !== first.content.tree ? rewritten : [] },
    { kind: "output", about: loop.origin.git ? unexpected : [] },
  ]
  return { candidate, now: ran.now, checks: checksOf(candidate, ran.now), content, findings, remarks }
})
