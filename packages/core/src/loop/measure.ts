/** Tries `--measure` when it is given, so that nobody works toward a figure that cannot be read. */
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { LoopError } from "../domain/errors.ts"
import type { Loop } from "../domain/loop.ts"
import { candidateOf } from "../gate/candidate.ts"
import { Registry } from "../plugin/Registry.ts"
import type { Steps } from "../services/program.ts"
import type { Toolchain } from "../services/Toolchain.ts"
import type { Verification } from "../services/Verification.ts"
import type { Workspace } from "../services/Workspace.ts"

export const tryMeasure = Effect.fnUntraced(function* (
  loop: Loop,
): Steps<void, Registry | Toolchain | Verification | Workspace | Scope.Scope> {
  const { measure, target, lang } = loop.contract
  if (!measure || !target) return
  const { measureStart, isTrouble } = yield* Effect.promise(() => import("../gate/experiments/measure.ts"))
  const say = yield* Effect.promise(() => import("../words/findings/measure.ts"))
  const start = yield* measureStart(yield* candidateOf(loop, {}, loop.origin.tree))
  if (!start) return
  if (isTrouble(start)) return yield* new LoopError(say.cannotMeasure(measure, start))
  yield* (yield* Registry).tell(loop, "info", say.measuredAtStart(start.value, start.unit, target)[lang])
}, Effect.scoped)
