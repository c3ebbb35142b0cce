/** What `run` and `resume` do with a loop that is ready: drive it in this process, or hand it to a background one. */
import type { Failure } from "@hermes-loop/core/domain/errors.ts"
import { commandLine } from "@hermes-loop/core/domain/text.ts"
import type { Ready } from "@hermes-loop/core/loop/ready.ts"
import { driveToDecision } from "@hermes-loop/core/operations/run.ts"
import { status } from "@hermes-loop/core/operations/status.ts"
import type { Services } from "@hermes-loop/core/services/program.ts"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import type { Call } from "../command.ts"
import type { Workbench } from "../layers.ts"
import type { InProject } from "../project.ts"
import { EXIT_CODES, printStop } from "../terminal/decision.ts"
import { printJson } from "../terminal/output.ts"
import { announce } from "../terminal/screen.ts"
import { wordsFor } from "../terminal/words.ts"
import { DETACHED, detach } from "./detach.ts"
import { keepAwake } from "./keep-awake.ts"

/** Gives the exit code. */
export function* drive(
  call: Call,
  { provide, screen }: Workbench,
  prepare: Effect.Effect<Ready, Failure, Services | Scope.Scope>,
  { isNew = false } = {},
): InProject<number> {
  const { json, detach: inBackground } = call.flags
  const holding = yield* Scope.fork(yield* Effect.scope)
  const ready = yield* Scope.provide(provide(prepare), holding)
  const view = yield* status(ready.loop)
  screen.clear()
  if (isNew && !json) announce(view)

  if (inBackground && ready.chosen && !view.finishReason) {
    yield* Scope.close(holding, Exit.void)
    screen.notice("", wordsFor(view.lang).agent(ready.chosen.agent.name))
    return yield* detach(call, ready.loop)
  }

  keepAwake()
  screen.watch(view)
  const interrupted = wordsFor(view.lang).interrupted(commandLine("resume", view.id))
  const decision = yield* Effect.onInterrupt(provide(driveToDecision(ready)), () =>
    Effect.sync(() => screen.notice(view.id, interrupted)),
  )
  screen.clear()
  // A loop that had stopped before gave no event.
  if (json && view.finishReason)
    printJson({ type: "finished", loop: view, report: decision.report, loopId: view.id, at: view.updatedAt })
  return DETACHED ? EXIT_CODES[decision.finishReason ?? "error"] : printStop(decision, json)
}
