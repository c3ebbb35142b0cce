import * as Effect from "effect/Effect"
import type { Loop } from "../../domain/loop.ts"
import type { SandboxView } from "../../plugin/view.ts"
import type { Steps } from "../../services/program.ts"
import { NO_SANDBOX } from "../../services/sandbox/policy.ts"
import { Verification } from "../../services/Verification.ts"
import { isAllDisposable } from "./disposable.ts"

/** The sandbox that this loop's experiments get here. It is stored with the loop, so that `status` needs no trial. */
export const sandboxOf = Effect.fnUntraced(function* (loop: Loop): Steps<SandboxView, Verification> {
  const { kind, exposed } = isAllDisposable(loop) ? NO_SANDBOX : yield* (yield* Verification).backEnd
  return { kind, exposed }
})
