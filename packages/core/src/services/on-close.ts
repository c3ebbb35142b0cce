import * as Effect from "effect/Effect"
import * as Scope from "effect/Scope"

/** `Effect.addFinalizer` for work that needs no service. It copies no context, which an iteration would do many times. */
export const onClose = (finalizer: () => Effect.Effect<unknown>): Effect.Effect<void, never, Scope.Scope> =>
  Effect.flatMap(Effect.scope, (scope) => Scope.addFinalizerExit(scope, finalizer))
