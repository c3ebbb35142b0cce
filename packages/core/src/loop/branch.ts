/** Judges a branch that no loop made, as if a loop had started at the commit where it left its base. */

import { rmSync } from "node:fs"
import { resolve } from "node:path"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Check } from "../domain/check.ts"
import type { Contract } from "../domain/contract.ts"
import type { GateResult } from "../domain/gate-result.ts"
import type { Loop } from "../domain/loop.ts"
import { candidateOf } from "../gate/candidate.ts"
import { gate } from "../gate/gate.ts"
import { refuseUnfitExam, withExam } from "../gate/goal/examiners.ts"
import { digestOf } from "../gate/result.ts"
import { checksOf, runInPlace } from "../iteration/evidence.ts"
import { brokenPins, digest, readIfThere } from "../plugin/pins.ts"
import type { Services, Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import { Workspace } from "../services/Workspace.ts"
import { baselineOf, track } from "./baseline.ts"

/**
 * Stands for a changed config, and is empty for one that is as it was. An approval's digest begins with it, so that
 * whether the config may be loaded is known before anything runs.
 */
export const configMark = (pinned: Contract["pinned"], project: string): string => {
  const changed = brokenPins(pinned, project).map((path) => [path, digest(readIfThere(resolve(project, path)))])
  return changed.length > 0 ? `${digestOf(changed)}-` : ""
}

/** Nobody saw which ignored files the base had. One that is younger, and that only the branch names, is the branch's. */
const rememberIgnoredAt = Effect.fnUntraced(function* (
  atBase: Loop,
  tree: string,
  madeAt: number,
): Steps<void, Redaction | Workspace> {
  const workspace = yield* Workspace
  const { mask } = yield* Redaction
  const { newlyMentions } = yield* workspace.compare(atBase, tree, { ledger: {} })
  const isNew = (path: string, changedAt: number): boolean =>
    changedAt >= madeAt && newlyMentions(path.split("/").slice(-2).join("/"))
  yield* workspace.rememberIgnored(atBase, mask, isNew)
})

export const judgeBranch = Effect.fnUntraced(function* (
  drafted: Loop,
  commit: string,
  { approved, hasGoal }: { readonly approved: string | undefined; readonly hasGoal: boolean },
): Steps<
  { readonly loop: Loop; readonly checks: readonly Check[]; readonly result: GateResult },
  Services | Scope.Scope
> {
  const workspace = yield* Workspace
  const storage = yield* Storage
  yield* Effect.addFinalizer(() =>
    Effect.sync(() => rmSync(storage.folder(drafted.id), { recursive: true, force: true })),
  )
  const { loop: tracked } = yield* track(drafted)
  const { tree, madeAt } = yield* workspace.commit(tracked, commit)
  const atBase: Loop = { ...tracked, origin: { ...tracked.origin, commit, tree } }
  yield* rememberIgnoredAt(atBase, tracked.tree, madeAt)
  const start = yield* candidateOf(atBase, {}, tree)
  const { event, ledger } = baselineOf(atBase, (yield* start.lab.run({ sources: start.sources })).outcomes)

  const measured: Loop = { ...atBase, sources: event.sources, baseline: event.baseline }
  if (hasGoal) yield* refuseUnfitExam(measured, ledger)
  const loop = hasGoal ? yield* withExam(measured, { ledger }) : measured
  const candidate = yield* candidateOf(loop, ledger, tracked.tree)
  const { now } = yield* runInPlace(candidate)
  const result = yield* gate({ candidate, now, flaky: new Set(), testChanges: null, hasAgent: false }, [])
  const checks = [...checksOf(candidate, now), ...result.claimChecks]
  if (!result.approval) return { loop, checks, result }
  const whole = configMark(loop.contract.pinned, loop.project) + result.approval.digest
  const approval = { ...result.approval, digest: whole, state: approved === whole ? "given" : "pending" } as const
  return { loop, checks, result: { ...result, approval } }
}, Effect.scoped)
