import * as Effect from "effect/Effect"
import type { Iteration } from "../domain/events.ts"
import type { Loop } from "../domain/loop.ts"
import { advance } from "../iteration/advance.ts"
import { enterBranch, take } from "../loop/hold.ts"
import { unlessStopped } from "../loop/stop.ts"
import type { Claim } from "../plugin/agent.ts"
import { GoalFile } from "../services/GoalFile.ts"
import type { ScopedProgram } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"

/** Ends one interactive iteration. On a finished loop it records nothing. */
export const step = Effect.fnUntraced(function* (
  known: Loop,
  claim: Claim,
  signal: Iteration["signal"] = "none",
): ScopedProgram<Loop> {
  const loop = known.ending ? known : yield* take(known)
  if (loop.ending) return loop
  const { mask } = yield* Redaction
  const reading = yield* (yield* GoalFile).read(loop)
  yield* enterBranch(loop)
  const masked = {
    verdict: claim.verdict,
    action: mask(claim.action),
    next: mask(claim.next ?? ""),
    testChanges: mask(claim.testChanges ?? ""),
  }
  return yield* unlessStopped(
    loop,
    advance(loop, { claim: masked, signal, startedAt: Date.parse(loop.updatedAt) }, reading),
  )
}, Effect.scoped)
