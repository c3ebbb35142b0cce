/** When the base branch was merged in, or the branch was rebased onto it, the start moves and gets a new baseline. */
import * as Effect from "effect/Effect"
import { checkOf } from "../domain/check.ts"
import type { Loop } from "../domain/loop.ts"
import { sentenceOf } from "../domain/remark.ts"
import { candidateOf } from "../gate/candidate.ts"
import { Registry } from "../plugin/Registry.ts"
import { Git } from "../services/Git.ts"
import type { ScopedProgram } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"

export const followBase = Effect.fnUntraced(function* (loop: Loop): ScopedProgram<Loop> {
  const moved = yield* (yield* Git).movedBase(loop)
  if (!moved) return loop
  const [storage, registry, { mask }] = yield* Effect.all([Storage, Registry, Redaction])
  const { contract, conditions, worktree, sources } = loop
  const { origin, commits } = moved
  const kind = origin ? "baseMoved" : "baseNotMoved"
  const text = mask(sentenceOf({ kind, about: commits, ref: loop.origin.branch ?? "" }, contract.lang))
  if (loop.amendments.includes(text) && !origin) return loop
  yield* registry.tell(loop, origin ? "info" : "warning", text)
  const said = { type: "amended", contract, conditions, changes: [text] } as const
  if (!origin) return yield* storage.append(loop, [said])

  const { outcomes } = yield* (yield* candidateOf({ ...loop, origin }, {}, origin.tree)).cleanRun
  const baseline = outcomes.map((outcome) => checkOf(outcome))
  const ledger = Object.fromEntries(outcomes.map(({ source, evidence }) => [source.name, evidence]))
  return yield* storage.append(loop, [said, { type: "measured", worktree, origin, sources, baseline }], ledger)
}, Effect.scoped)
