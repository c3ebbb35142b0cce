/** Stores a decision and shows it. Once it is stored nothing may undo it, so a failing view is only a warning. */

import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import type { Failure } from "../domain/errors.ts"
import type { Ending, Event, Ledger } from "../domain/events.ts"
import { closingOf, type Loop } from "../domain/loop.ts"
import { iterationView } from "../domain/view.ts"
import { leaveExam } from "../gate/goal/examiners.ts"
import { Registry } from "../plugin/Registry.ts"
import { describe } from "../services/describe.ts"
import { Git } from "../services/Git.ts"
import { GoalFile } from "../services/GoalFile.ts"
import type { Steps } from "../services/program.ts"
import type { Redaction } from "../services/Redaction.ts"
import { Reporting } from "../services/Reporting.ts"
import { NOTE_FILE, noteOf } from "../services/reporting/stale.ts"
import type { Shell } from "../services/Shell.ts"
import { Storage } from "../services/Storage.ts"
import { notify } from "./notify.ts"

/** Turns a failure into a warning, and its result into null. */
export const orWarn = <A, R>(
  loop: Loop,
  work: Effect.Effect<A, Failure, R>,
): Effect.Effect<A | null, never, R | Registry> =>
  Effect.catch(work, ({ message, remedy }) =>
    Effect.as(
      Effect.flatMap(Registry, (registry) => registry.tell(loop, "warning", `${message} ${remedy}`)),
      null,
    ),
  )

/** The services that writing the pages takes. */
export type Showing = GoalFile | Redaction | Registry | Reporting | Storage

/** A loop that is under way gets a short HTML page, and no other report. */
export const writeReports = Effect.fnUntraced(function* (loop: Loop): Steps<string | null, Showing> {
  const goalFile = yield* GoalFile
  const reporting = yield* Reporting
  const formats = reporting.formatsFor(loop)
  const view = loop.ending
    ? yield* reporting.gather(loop)
    : { ...(yield* describe(loop)), brief: true, commits: [], diff: [] }
  const paths = yield* Effect.forEach(formats, (format) =>
    loop.ending || format === "html" ? orWarn(loop, reporting.write(loop, view, format)) : Effect.succeed(null),
  )
  // The report of an earlier state must not pass for this one's.
  yield* reporting.withdraw(
    loop,
    formats.filter((_, index) => paths[index] === null),
  )
  yield* Effect.ignore(goalFile.writeBeside(loop, NOTE_FILE, noteOf(view)))
  return paths[0] ?? null
})

/** Writes the loop's reports and its plan's page as things stand, and gives the path of the loop's HTML report. */
export const writePages = Effect.fnUntraced(function* (loop: Loop): Steps<string | null, Showing> {
  const storage = yield* Storage
  const report = yield* writeReports(loop)
  if (!loop.contract.plan) return report
  const { followTask } = yield* Effect.promise(() => import("../plan/page.ts"))
  yield* orWarn(loop, Effect.flatMap(storage.plans.load(loop.contract.plan), followTask))
  return report
})

/** Stores events that start, reopen, release or discard a loop. This and `record` leave no page behind its loop. */
export const changeState = Effect.fnUntraced(function* (
  known: Loop,
  events: readonly Event[],
  ledger?: Ledger,
): Steps<Loop, Showing> {
  const storage = yield* Storage
  const loop = yield* storage.appendStateChange(known, events, ledger)
  yield* writePages(loop)
  return loop
})

/** The services that storing a decision and showing it take. */
export type Recording = Git | Shell | Showing

const COLLECT_EVERY = 200

/** Left alone, the garbage collector lets the buffers of many ended processes pile up in a long headless loop. */
const freeMemory = ({ driver, iterations, ending }: Loop): void => {
  if (!driver || iterations.length < COLLECT_EVERY) return
  if (ending || iterations.length % COLLECT_EVERY === 0) Bun.gc(true)
}

/** Stores events with the decision on them in one transaction, then brings the views up to date. */
export const record = Effect.fnUntraced(function* (
  known: Loop,
  events: readonly Event[],
  ending: Ending | null,
): Steps<Loop, Recording | Scope.Scope> {
  const git = yield* Git
  const goalFile = yield* GoalFile
  const registry = yield* Registry
  const storage = yield* Storage
  // Whoever waits for the stop waits on this lock too, and so finds the reports written.
  const closingLock = yield* Scope.fork(yield* Effect.scope)
  if (ending) yield* Scope.provide(storage.tryHold(closingOf(known)), closingLock)
  const loop = yield* storage.appendStateChange(known, ending ? [...events, { type: "finished", ending }] : events)

  for (const event of events) {
    if (event.type !== "iterated") continue
    const iteration = iterationView(event.iteration, loop.contract.lang)
    yield* registry.emit(loop, { type: "iteration-finished", iteration })
  }
  yield* orWarn(loop, goalFile.write(loop))
  freeMemory(loop)
  if (!ending) return loop

  yield* orWarn(loop, git.keepEnd(loop))
  yield* orWarn(loop, leaveExam(loop))
  const report = yield* writePages(loop)
  const view = yield* describe(loop)
  yield* registry.emit(loop, { type: "finished", loop: view, report })
  yield* Scope.close(closingLock, Exit.void)
  if (loop.driver?.notify) yield* notify(loop.driver.notify, view, report)
  return loop
}, Effect.scoped)

/** Ends a loop between iterations. */
export const finish = (loop: Loop, ending: Ending): Effect.Effect<Loop, Failure, Recording> =>
  record(loop, loop.driving ? [{ type: "released" }] : [], ending)
