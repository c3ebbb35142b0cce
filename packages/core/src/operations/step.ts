import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { maskClaim } from "../domain/claim.ts"
import { decodeInput } from "../domain/decode.ts"
import { StepClaim } from "../domain/requests.ts"
import { withExam } from "../gate/goal/examiners.ts"
import { advance } from "../iteration/advance.ts"
import { decisionOf } from "../loop/decision.ts"
import { earlierDecision } from "../loop/earlier-decision.ts"
import { refuseHeadlessAgent } from "../loop/headless.ts"
import { enterBranch, take } from "../loop/hold.ts"
import { unlessStopped } from "../loop/stop.ts"
import { findLoopOrTask, type Ref } from "../plan/find.ts"
import { GoalFile } from "../services/GoalFile.ts"
import type { Services, Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import type { Decision } from "./results.ts"

/** Ends one interactive iteration. On a finished loop it records nothing. */
export const step = Effect.fnUntraced(function* (
  ref: Ref,
  input: typeof StepClaim.Encoded,
): Steps<Decision, Services | Scope.Scope> {
  const goalFile = yield* GoalFile
  const { signal = "none", ...claim } = yield* decodeInput(StepClaim, input)
  const known = yield* findLoopOrTask(ref)
  yield* refuseHeadlessAgent()
  const loop = known.ending ? known : yield* take(known)
  if (loop.ending) return yield* earlierDecision(loop)

  const { mask } = yield* Redaction
  const reading = yield* goalFile.read(loop)
  yield* enterBranch(loop)
  const turn = { claim: maskClaim(claim, mask), signal, startedAt: Date.parse(loop.updatedAt) }
  const after = yield* unlessStopped(
    loop,
    Effect.flatMap(withExam(loop), (examined) => advance(examined, turn, reading)),
  )
  // An agent that calls `step` gets the notes in this answer, so only those since its last call are given.
  return { ...(yield* decisionOf(after)), steering: after.notes.slice(after.iterations.at(-2)?.heard ?? 0) }
}, Effect.scoped)
