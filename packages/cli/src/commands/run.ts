/** `run` and `resume`. They differ only in how they come by their loop. */
import { LoopError } from "@hermes-loop/core/domain/errors.ts"
import type { Loop } from "@hermes-loop/core/domain/loop.ts"
import { extended } from "@hermes-loop/core/domain/terms.ts"
import { chooseDriver } from "@hermes-loop/core/loop/driver.ts"
import { take } from "@hermes-loop/core/loop/hold.ts"
import { moveToWorktree, start } from "@hermes-loop/core/loop/start.ts"
import { restoreWorktree } from "@hermes-loop/core/loop/worktree.ts"
import { amend } from "@hermes-loop/core/operations/resume.ts"
import { brokenPins } from "@hermes-loop/core/plugin/pins.ts"
import { describe } from "@hermes-loop/core/services/describe.ts"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import { DRIVER_FLAGS, type Flags, namesOf, spelled } from "../args/flags.ts"
import { type Call, type Command, UsageError } from "../command.ts"
import { withConfig } from "../config/schema.ts"
import { type Extensions, extensionsOf, loadExtensions, workbench } from "../layers.ts"
import { findLoop, type InProject, inProject, refuseHeadlessAgent } from "../project.ts"
import { print } from "../terminal/output.ts"
import { announce } from "../terminal/screen.ts"
import { wordsFor } from "../terminal/words.ts"
import { detach, modeFor } from "./detach.ts"
import { driveHere } from "./drive.ts"
import { outcomeOf, printDecision } from "./outcome.ts"
import { driverSettingsOf, newLoopRequest, termsOf } from "./request.ts"

const refuseLoneSetup = (flags: Flags, worktree: boolean): Effect.Effect<void, UsageError> =>
  flags.setup && !worktree
    ? Effect.fail(
        new UsageError({
          message: "--setup prepares a worktree.",
          remedy: "Add --worktree, or run the command yourself.",
        }),
      )
    : Effect.void

function* runNew(call: Call, goal: string | undefined): InProject<number> {
  const { request, extensions, settings } = yield* newLoopRequest(call, goal)
  yield* refuseLoneSetup(call.flags, settings.worktree === true)
  const bench = yield* workbench({
    extensions,
    lang: request.lang,
    mode: modeFor(call.flags),
    agentCmd: settings.agentCmd,
  })
  const chosen = yield* bench.provide(chooseDriver(null, yield* driverSettingsOf(settings)))
  const holding = yield* Scope.fork(yield* Effect.scope)
  const loop = yield* bench
    .provide(start({ ...request, worktree: settings.worktree, setup: settings.setup }))
    .pipe(Scope.provide(holding))
  bench.screen.clear()
  if (!call.flags.json) announce(yield* describe(loop))
  if (!call.flags.detach) return yield* driveHere(loop, chosen, bench, call.flags)
  yield* Scope.close(holding, Exit.void)
  return yield* detach(call, loop, chosen.agent.name, bench)
}

/** With `--reload-config` or `--plugin`, the person agrees to the code as it is now. */
function* extensionsFor({ flags, root }: Call, loop: Loop): InProject<Extensions> {
  if (!flags.reloadConfig && !flags.plugin) return yield* extensionsOf(root, loop)
  const [changed] = brokenPins(loop.contract.pinned, loop.project)
  if (changed && !flags.reloadConfig)
    return yield* new LoopError({
      message: `${changed} has changed since the loop began.`,
      remedy: "Restore it, or accept it with --reload-config.",
    })
  return yield* loadExtensions(
    root,
    loop.project,
    extended(loop.contract.plugins, termsOf(flags, loop.project).plugins),
  )
}

function* goOn(call: Call, known: Loop, reopen: boolean): InProject<number> {
  const { flags } = call
  yield* refuseHeadlessAgent()
  const extensions = yield* extensionsFor(call, known)
  const settings = known.driver ? flags : withConfig(flags, extensions.config)
  const headless = !reopen || known.driver !== null || flags.agent !== undefined || flags.agentCmd !== undefined
  const stray = headless ? undefined : namesOf(DRIVER_FLAGS).find((name) => name in flags)
  if (stray)
    return yield* new UsageError({
      message: `--${spelled(stray)} is for a headless loop, and this one is driven by step.`,
      remedy: "Name an agent too, with --agent or --agent-cmd.",
    })

  const agentCmd = settings.agentCmd ?? known.driver?.agentCmd
  const bench = yield* workbench({
    extensions,
    lang: flags.lang ?? known.contract.lang,
    mode: headless ? modeFor(flags) : "progress",
    agentCmd,
  })
  if (known.ending && !reopen) return yield* driveHere(known, undefined, bench, flags)
  const chosen = headless
    ? yield* bench.provide(chooseDriver(known.driver, yield* driverSettingsOf(settings)))
    : undefined
  const moves =
    chosen !== undefined && !known.worktree && (flags.worktree ?? (settings.worktree && known.iterations.length === 0))
  yield* refuseLoneSetup(flags, Boolean(moves || known.worktree))

  const setup = chosen?.driver.setup ?? null
  const placed = moves ? yield* bench.provide(moveToWorktree(known, setup)) : known
  const holding = yield* Scope.fork(yield* Effect.scope)
  const held = yield* bench.provide(take(placed)).pipe(Scope.provide(holding))
  yield* bench.provide(restoreWorktree(held, setup))
  const amended = yield* bench.provide(
    amend(held, { ...termsOf(flags, held.project), pinned: extensions.pinned }, flags.note),
  )

  if (!chosen) {
    if (!flags.json && !amended.ending) print(wordsFor(amended.contract.lang).reopened)
    const outcome = yield* outcomeOf(amended, bench)
    printDecision(outcome, flags.json, outcome.view.steering)
    return 0
  }
  if (!flags.detach || amended.ending) return yield* driveHere(amended, chosen, bench, flags)
  yield* Scope.close(holding, Exit.void)
  return yield* detach(call, amended, chosen.agent.name, bench)
}

export const run: Command = inProject(function* (call) {
  const {
    operands: [operand],
    flags,
  } = call
  const namesGoal =
    flags.goal !== undefined || flags.goalFile !== undefined || (operand !== undefined && !/^loop-\S*$/.test(operand))
  if (namesGoal) return yield* runNew(call, operand)
  const missing = new UsageError({
    message: "A goal or a loop's ID is needed.",
    remedy: 'Call it as: run "the goal", or run ID.',
  })
  const loop = yield* operand === undefined ? Effect.mapError(findLoop(undefined), () => missing) : findLoop(operand)
  return operand === undefined && loop.ending ? yield* missing : yield* goOn(call, loop, false)
})

export const resume: Command = inProject(function* (call) {
  return yield* goOn(call, yield* findLoop(call.operands[0]), true)
})
