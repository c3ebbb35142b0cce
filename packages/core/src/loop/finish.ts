/** What follows a stored decision. Nothing here can undo it, so every failure is only a warning. */
import * as Effect from "effect/Effect"
import type { Failure } from "../domain/errors.ts"
import type { Ending } from "../domain/events.ts"
import type { Loop } from "../domain/loop.ts"
import { clip, oneLine } from "../domain/text.ts"
import { Registry } from "../plugin/Registry.ts"
import type { LoopView } from "../plugin/view.ts"
import { describe } from "../services/describe.ts"
import { Git } from "../services/Git.ts"
import { GoalFile } from "../services/GoalFile.ts"
import { keepTree } from "../services/git/branch.ts"
import { Reporting } from "../services/Reporting.ts"
import { Shell } from "../services/Shell.ts"
import { Storage } from "../services/Storage.ts"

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

const notify = Effect.fnUntraced(function* (command: string, view: LoopView, report: string | null) {
  const { exec } = yield* (yield* Shell).session({ cwd: view.project })
  const env = {
    HERMES_LOOP_ID: view.id,
    HERMES_TITLE: view.title,
    HERMES_REASON: view.finishReason ?? "",
    HERMES_DETAIL: clip(view.finishDetail ?? "", 4000),
    HERMES_PROOF: view.proof ?? "",
    HERMES_BRANCH: view.branch ?? "",
    HERMES_REPORT_HTML: report ?? "",
  }
  const { exitCode, stderr } = yield* Effect.promise(() => exec(command, { env, stdin: JSON.stringify(view) })).pipe(
    Effect.timeoutOrElse({
      duration: "1 minute",
      orElse: () => Effect.succeed({ exitCode: 124, stderr: "it took over a minute" }),
    }),
  )
  if (exitCode !== 0)
    yield* (yield* Registry).tell(view, "warning", `--notify exited ${exitCode}: ${oneLine(stderr).slice(-300)}`)
}, Effect.scoped)

/** Writes the reports of a stopped loop, and gives the path of the HTML one. */
export const writeReports = Effect.fnUntraced(function* (loop: Loop) {
  const reporting = yield* Reporting
  const view = yield* reporting.gather(loop)
  const [html = null] = yield* Effect.forEach(reporting.atEveryStop, (format) =>
    orWarn(loop, reporting.write(loop, view, format)),
  )
  return html
})

/** Brings the views up to date with the store. */
export const publish = Effect.fnUntraced(function* (loop: Loop) {
  yield* orWarn(loop, (yield* GoalFile).write(loop))
  if (!loop.ending) return
  // With uncommitted work in it, the last content is no commit's tree, and reports must outlast garbage collection.
  if (loop.origin.dirty) yield* Effect.ignore(keepTree((yield* Git).repo(loop), "end", loop.tree, []))
  const report = yield* writeReports(loop)
  const view = yield* describe(loop)
  if (loop.driver?.notify) yield* notify(loop.driver.notify, view, report)
  yield* (yield* Registry).emit(loop, { type: "finished", loop: view, report })
})

/** Ends a loop between iterations. */
export const finish = Effect.fnUntraced(function* (loop: Loop, ending: Ending) {
  const storage = yield* Storage
  const finished = yield* storage.append(loop, [
    ...(loop.driving ? [{ type: "released" } as const] : []),
    { type: "finished", ending },
  ])
  yield* publish(finished)
  return finished
})
