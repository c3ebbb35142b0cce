/** Takes a loop's baseline: where it starts from, and what the checks say there. */

import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { checkOf } from "../domain/check.ts"
import { LoopError } from "../domain/errors.ts"
import type { Event, Ledger } from "../domain/events.ts"
import type { Loop } from "../domain/loop.ts"
import { clip, oneLine } from "../domain/text.ts"
import { candidateOf } from "../gate/candidate.ts"
import { sandboxOf } from "../gate/lab/sandbox.ts"
import { watchCredentials } from "../iteration/checkpoint.ts"
import { runInPlace } from "../iteration/evidence.ts"
import { reusableOutcomes } from "../iteration/last-run.ts"
import { Git, type Head } from "../services/Git.ts"
import type { Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import type { Shell } from "../services/Shell.ts"
import type { Toolchain } from "../services/Toolchain.ts"
import type { Verification } from "../services/Verification.ts"
import type { CheckRun } from "../services/verification/round.ts"
import { Workspace } from "../services/Workspace.ts"
import { checkCannotStart } from "../words/errors/start.ts"

export interface Baseline {
  readonly event: Extract<Event, { type: "measured" }>
  readonly ledger: Ledger
}

export const baselineOf = (loop: Loop, outcomes: readonly Pick<CheckRun, "source" | "evidence">[]): Baseline => ({
  ledger: Object.fromEntries(outcomes.map(({ source, evidence }) => [source.name, evidence])),
  event: {
    type: "measured",
    worktree: loop.worktree,
    origin: loop.origin,
    sandbox: loop.sandbox,
    sources: outcomes.map(({ source }) => ({ name: source.name, command: source.command ?? null })),
    baseline: outcomes.map((outcome) => checkOf(outcome)),
  },
})

/** A condition's command may well be the very thing that the agent is to write. */
export const refuseUnstartable = (loop: Loop, outcomes: readonly CheckRun[]): Effect.Effect<void, LoopError> => {
  const isCondition = (name: string): boolean => loop.conditions.some(({ check }) => check?.name === name)
  const isDetected = (name: string): boolean => loop.contract.detected && loop.contract.verify[0]?.name === name
  // A detected command that never ends is most likely a watcher, and would cost every iteration its time limit.
  const cannotRun = ({ source, trouble }: CheckRun): boolean =>
    trouble === "not-found" || (trouble === "timeout" && isDetected(source.name))
  const broken = outcomes.find((one) => cannotRun(one) && !one.source.advisory && !isCondition(one.source.name))
  if (!broken) return Effect.void
  const { source, evidence } = broken
  const said = clip(oneLine(`${evidence.summary} ${evidence.output?.slice(-300) ?? ""}`), 500)
  const check = `"${source.name}"${source.command ? ` (${source.command})` : ""}`
  return new LoopError(checkCannotStart(check, said, loop.worktree !== null, isDetected(source.name)))
}

/** Starts tracking the working folder, and gives the loop with that as its origin. */
export const track = Effect.fnUntraced(function* (loop: Loop): Steps<{ loop: Loop; head: Head }, Git | Redaction> {
  const tracked = yield* (yield* Git).track(loop)
  yield* watchCredentials(tracked.loop)
  return tracked
})

/** Takes the ignored files, as they are now, for those of the start. */
export const rememberIgnored = Effect.fnUntraced(function* (loop: Loop): Steps<void, Redaction | Workspace> {
  yield* (yield* Workspace).rememberIgnored(loop, (yield* Redaction).mask, () => false)
})

export const takeBaseline = Effect.fnUntraced(function* (
  untracked: Loop,
): Steps<
  { loop: Loop; outcomes: readonly CheckRun[] },
  Git | Redaction | Shell | Toolchain | Verification | Workspace | Scope.Scope
> {
  const { loop: tracked, head } = yield* track(untracked)
  const candidate = yield* candidateOf({ ...tracked, sources: [] }, {}, tracked.tree)
  const reused = yield* reusableOutcomes(candidate)
  const toRun = candidate.sources.filter((source) => !reused.some((outcome) => outcome.source === source))
  const { now, rewritten } = yield* runInPlace({ ...candidate, sources: toRun })
  const loop = { ...(yield* (yield* Git).keepStart(tracked, head, rewritten)), sandbox: yield* sandboxOf(tracked) }
  yield* rememberIgnored(loop)
  const place = ({ source }: CheckRun): number => candidate.sources.indexOf(source)
  return { loop, outcomes: [...reused, ...now.outcomes].sort((a, b) => place(a) - place(b)) }
}, Effect.scoped)
