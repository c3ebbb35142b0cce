/** What `run` and `resume` do with a loop that is ready: drive it in this process, or hand it to a background one. */

import type { Failure } from "@hermes-loop/core/operations/errors.ts"
import { driveToDecision, opening, type Ready } from "@hermes-loop/core/operations/run.ts"
import type { Services } from "@hermes-loop/core/operations/services.ts"
import { status } from "@hermes-loop/core/operations/status.ts"
import { commandLine } from "@hermes-loop/core/operations/text.ts"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import { DRIVER_FLAGS, namesOf } from "../args/flags.ts"
import { argumentsFor } from "../args/parse.ts"
import type { Call } from "../command.ts"
import type { Workbench } from "../layers.ts"
import type { InProject } from "../project.ts"
import { EXIT_CODES, printStop } from "../terminal/decision.ts"
import { language, useLanguage } from "../terminal/language.ts"
import { printJson } from "../terminal/output.ts"
import { announce } from "../terminal/screen.ts"
import { wordsFor } from "../words/terminal.ts"
import { detach, printDetached } from "./detach.ts"
import { keepAwake } from "./keep-awake.ts"
import { DETACHED } from "./mode.ts"

const HANDED_ON = namesOf(DRIVER_FLAGS).filter((name) => name !== "detach" && name !== "worktree")

type Work<A, R = never> = Effect.Effect<A, Failure, Services | R>

/** Runs `prepare`, whose locks stay held until the command ends, or until `release` frees them for a background driver. */
export function* holding<A>(
  { provide }: Workbench,
  prepare: Work<A, Scope.Scope>,
): InProject<{ readonly ready: A; readonly release: Effect.Effect<void> }> {
  const scope = yield* Scope.fork(yield* Effect.scope)
  return { ready: yield* Scope.provide(provide(prepare), scope), release: Scope.close(scope, Exit.void) }
}

/** Drives in this process. Ctrl+C is answered with `resume`, the command that goes on from there. */
export function* inForeground<A>(
  { provide, screen }: Workbench,
  id: string,
  resume: string,
  work: Work<A>,
): InProject<A> {
  keepAwake()
  const sayHowToGoOn = Effect.sync(() => screen.notice(id, wordsFor(language()).interrupted(resume)))
  const result = yield* Effect.onInterrupt(provide(work), () => sayHowToGoOn)
  screen.clear()
  return result
}

/** Gives the exit code. */
export function* drive(
  call: Call,
  bench: Workbench,
  prepare: Work<Ready, Scope.Scope>,
  { isNew = false } = {},
): InProject<number> {
  const { flags, root } = call
  const { json } = flags
  const { ready, release } = yield* holding(bench, prepare)
  const { loop, chosen } = ready
  const view = yield* status(loop)
  useLanguage(view.lang)
  bench.screen.clear()
  if (isNew && !json) announce(view)

  if (flags.detach && chosen && !view.finishReason) {
    yield* release
    for (const line of yield* bench.provide(opening(loop, chosen))) bench.screen.notice("", line)
    const args = ["run", loop.id, `--project-dir=${loop.project}`, ...argumentsFor(flags, HANDED_ON)]
    printDetached(yield* detach(loop, { root, args, cwd: loop.project }), json)
    return 0
  }

  bench.screen.watch(view)
  const decision = yield* inForeground(bench, loop.id, commandLine("resume", loop.id), driveToDecision(ready))
  // A loop that had stopped before gave no event.
  if (json && view.finishReason)
    printJson({ type: "finished", loop: view, report: decision.report, loopId: view.id, at: view.updatedAt })
  return DETACHED ? EXIT_CODES[decision.finishReason ?? "error"] : printStop(decision, json)
}
