/** Stores a decision and shows it. Once it is stored nothing may undo it, so a failing view is only a warning. */

import { rmSync } from "node:fs"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import type { Failure } from "../domain/errors.ts"
import type { Ending, Event } from "../domain/events.ts"
import { closingOf, htmlReportOf, type Loop } from "../domain/loop.ts"
import { iterationView } from "../domain/view.ts"
import { leaveExam } from "../gate/goal/examiners.ts"
import { Registry } from "../plugin/Registry.ts"
import { describe } from "../services/describe.ts"
import { Git } from "../services/Git.ts"
import { GoalFile } from "../services/GoalFile.ts"
import type { Steps } from "../services/program.ts"
import type { Redaction } from "../services/Redaction.ts"
import { Reporting } from "../services/Reporting.ts"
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

/** Writes the reports of a stopped loop, and gives the path of the HTML one. */
export const writeReports = Effect.fnUntraced(function* (loop: Loop): Steps<string | null, Registry | Reporting> {
  const reporting = yield* Reporting
  const view = yield* reporting.gather(loop)
  const [html = null] = yield* Effect.forEach(reporting.atEveryStop, (format) =>
    orWarn(loop, reporting.write(loop, view, format)),
  )
  // The report of an earlier stop must not pass for this one's.
  if (html === null) yield* Effect.ignore(Effect.try(() => rmSync(htmlReportOf(loop), { force: true })))
  return html
})

/** The services that storing a decision and showing it take. */
export type Recording = Git | GoalFile | Redaction | Registry | Reporting | Shell | Storage

const COLLECT_EVERY = 50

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
  const loop = yield* storage.append(known, ending ? [...events, { type: "finished", ending }] : events)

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
  const report = yield* writeReports(loop)
  const view = yield* describe(loop)
  yield* registry.emit(loop, { type: "finished", loop: view, report })
  yield* Scope.close(closingLock, Exit.void)
  if (loop.driver?.notify) yield* notify(loop.driver.notify, view, report)
  return loop
}, Effect.scoped)

/** Ends a loop between iterations. */
export const finish = (loop: Loop, ending: Ending): Effect.Effect<Loop, Failure, Recording> =>
  record(loop, loop.driving ? [{ type: "released" }] : [], ending)
