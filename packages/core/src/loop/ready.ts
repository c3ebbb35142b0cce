/** Gets a loop, new or stored, ready to go on. Its folder stays held for the scope. */

import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { UsageError } from "../domain/errors.ts"
import type { Loop } from "../domain/loop.ts"
import { flagFor } from "../domain/options.ts"
import { type Changes, DriverSettings } from "../domain/requests.ts"
import { findObstacle } from "../iteration/checkpoint.ts"
import { tellOfChangesBetween } from "../iteration/remarks.ts"
import { Registry } from "../plugin/Registry.ts"
import { Git } from "../services/Git.ts"
import type { Services, Steps } from "../services/program.ts"
import { cannotLeaveWorktree, onlyHeadless, onlyWithWorktree } from "../words/errors/start.ts"
import { amend } from "./amend.ts"
import type { Start } from "./draft.ts"
import { drive } from "./drive.ts"
import { chooseDriver } from "./driver.ts"
import { take } from "./hold.ts"
import { type Chosen, opening } from "./opening.ts"
import { moveToWorktree, start } from "./start.ts"
import { restoreWorktree } from "./worktree.ts"

export interface Ready {
  readonly loop: Loop
  /** Undefined for a loop that goes on by `step`. */
  readonly chosen?: Chosen
  /** It was started just now, so nobody has saved anything since. */
  readonly isNew?: boolean
}

const DRIVER_KEYS = Object.keys(DriverSettings.fields) as (keyof DriverSettings)[]

export const driverSettingsIn = (given: DriverSettings): DriverSettings =>
  Object.fromEntries(DRIVER_KEYS.flatMap((key) => (given[key] === undefined ? [] : [[key, given[key]]])))

export const namesAgent = ({ agent, agentCmd, acp }: DriverSettings): boolean => Boolean(agent ?? agentCmd ?? acp)

/** The agent is chosen first, so that nothing is stored for a loop that could not be driven. */
export const readyNew = Effect.fnUntraced(function* (
  request: Start,
  settings: DriverSettings,
): Steps<Ready, Services | Scope.Scope> {
  const setup = request.setup ?? settings.setup
  const chosen = yield* chooseDriver(null, { ...settings, setup })
  return { chosen, isNew: true, loop: yield* start({ ...request, setup, driver: chosen.driver }) }
})

const refuseMisfits = (loop: Loop, changes: Changes, headless: boolean): Effect.Effect<void, UsageError> => {
  const stray = headless ? undefined : [...DRIVER_KEYS, "worktree" as const].find((key) => changes[key] !== undefined)
  if (stray) return new UsageError(onlyHeadless(flagFor(stray)))
  if (changes.worktree === false && loop.worktree) return new UsageError(cannotLeaveWorktree(loop.id))
  return changes.setup && !changes.worktree && !loop.worktree
    ? new UsageError(onlyWithWorktree("--setup"))
    : Effect.void
}

export const readyAgain = Effect.fnUntraced(function* (
  known: Loop,
  changes: Changes,
  headless: boolean,
): Steps<Ready, Services | Scope.Scope> {
  yield* refuseMisfits(known, changes, headless)
  const chosen = headless ? yield* chooseDriver(known.driver, driverSettingsIn(changes)) : undefined
  const setup = chosen?.driver.setup ?? null
  const held = yield* take(changes.worktree && !known.worktree ? yield* moveToWorktree(known, setup) : known)
  yield* restoreWorktree(held, setup)
  return { chosen, loop: yield* amend(held, changes, changes.note, chosen?.driver) }
})

/** Drives a ready loop to its stop, if it has an agent. */
export const goOn = Effect.fnUntraced(function* ({ loop, chosen, isNew }: Ready): Steps<Loop, Services> {
  const registry = yield* Registry
  if (loop.ending) return loop
  if (!chosen) {
    const git = yield* Git
    if (!(yield* findObstacle(loop))) yield* Effect.andThen(git.recover(loop), tellOfChangesBetween(loop))
    return loop
  }
  for (const line of yield* opening(loop, chosen)) yield* registry.tell(loop, "info", line)
  return yield* drive(loop, chosen.driver, chosen.agent, isNew)
})
