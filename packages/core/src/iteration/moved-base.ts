/** When the base branch was merged in, or the branch was rebased onto it, the start moves and gets a new baseline. */

import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { checkOf } from "../domain/check.ts"
import type { Event, Origin } from "../domain/events.ts"
import type { Loop } from "../domain/loop.ts"
import { sentenceOf } from "../domain/remark.ts"
import { candidateOf, evidenceOf } from "../gate/candidate.ts"
import { Registry } from "../plugin/Registry.ts"
import { Git } from "../services/Git.ts"
import type { Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import type { Shell } from "../services/Shell.ts"
import { Storage } from "../services/Storage.ts"
import type { Toolchain } from "../services/Toolchain.ts"
import type { Verification } from "../services/Verification.ts"
import type { CheckRun } from "../services/verification/round.ts"
import type { Workspace } from "../services/Workspace.ts"

/** A check that passed in the folder and fails in any scratch checkout must not seem to have failed at the start. */
const baselineAt = Effect.fnUntraced(function* (
  loop: Loop,
  origin: Origin,
): Steps<CheckRun[], Shell | Storage | Toolchain | Verification | Workspace | Scope.Scope> {
  const storage = yield* Storage
  const old = yield* storage.ledger(loop.id)
  const candidate = yield* candidateOf({ ...loop, origin }, {}, origin.tree)
  const { outcomes } = yield* candidate.lab.run()
  const broken = outcomes.filter(
    ({ source, evidence }) => evidence.status !== "pass" && old[source.name]?.status === "pass",
  )
  if (broken.length === 0) return [...outcomes]
  const before = yield* candidateOf(loop, {}, loop.origin.tree)
  const control = yield* before.lab.run({ sources: broken.map(({ source }) => source) })
  return outcomes.map((outcome) => {
    const { name } = outcome.source
    const isUnsound = broken.includes(outcome) && evidenceOf(control, name).status !== "pass"
    return { ...outcome, evidence: (isUnsound && old[name]) || outcome.evidence }
  })
})

export const followBase = Effect.fnUntraced(function* (
  loop: Loop,
): Steps<Loop, Git | Redaction | Registry | Shell | Storage | Toolchain | Verification | Workspace | Scope.Scope> {
  const git = yield* Git
  const moved = yield* git.movedBase(loop)
  if (!moved) return loop
  const storage = yield* Storage
  const registry = yield* Registry
  const { mask } = yield* Redaction
  const { contract, conditions, worktree, sources } = loop
  const { to, commits } = moved
  const kind = to ? "baseMoved" : "baseNotMoved"
  const text = mask(
    sentenceOf({ kind, about: commits, ref: loop.origin.base ?? loop.origin.branch ?? "" }, contract.lang),
  )
  if (!to && loop.amendments.includes(text)) return loop
  yield* registry.tell(loop, to ? "info" : "warning", text)
  const said: Event = { type: "amended", contract, conditions, changes: [text] }
  if (!to) return yield* storage.append(loop, [said])

  const outcomes = yield* baselineAt(loop, to.origin)
  const baseline = outcomes.map((outcome) => checkOf(outcome))
  const ledger = Object.fromEntries(outcomes.map(({ source, evidence }) => [source.name, evidence]))
  const measured: Event = { type: "measured", worktree, origin: to.origin, sources, baseline }
  return yield* storage.append(loop, [said, measured, { type: "saved", tree: to.tree }], ledger)
}, Effect.scoped)
