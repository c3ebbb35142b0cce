/** Owns reports: it gathers what they show, and hands that to the format's plugin. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Failure, ReportError } from "../domain/errors.ts"
import type { Loop } from "../domain/loop.ts"
import { unique } from "../domain/text.ts"
import { Registry } from "../plugin/Registry.ts"
import type { ReportView } from "../plugin/view.ts"
import { messages } from "../words/messages.ts"
import { describe } from "./describe.ts"
import { GoalFile } from "./GoalFile.ts"
import { type ChangeReaders, type Changes, changesOf } from "./reporting/changes.ts"
import { fileNameOf, formatNamed, rendered } from "./reporting/render.ts"

interface ReportingService {
  /** The formats that are written at every stop. */
  readonly atEveryStop: readonly string[]
  readonly gather: (loop: Loop) => Effect.Effect<ReportView, never>
  readonly render: (view: ReportView, format: string) => Effect.Effect<string, ReportError>
  /** Writes it beside GOAL.md and gives the path. */
  readonly write: (loop: Loop, view: ReportView, format: string) => Effect.Effect<string, Failure>
}

type Needs = ChangeReaders | GoalFile

const make = Effect.fnUntraced(function* (
  formats: readonly string[],
): Effect.fn.Return<ReportingService, ReportError, Needs> {
  const goalFile = yield* GoalFile
  const { reports } = yield* Registry
  const services = yield* Effect.context<Needs>()
  yield* Effect.forEach(formats, (name) => formatNamed(reports, name))

  const render: ReportingService["render"] = (view, format) =>
    Effect.flatMap(formatNamed(reports, format), (report) => rendered(format, () => report.render(view)))

  return Reporting.of({
    atEveryStop: unique(["html", ...formats]),
    render,
    gather: Effect.fnUntraced(function* (loop: Loop) {
      const view = yield* describe(loop)
      const unreadable = (error: Failure): Changes => ({
        diff: [],
        commits: [],
        review: [{ kind: "not-verified", text: messages(loop.contract.lang).review.noDiff(error.message) }],
      })
      const changes = yield* Effect.catch(changesOf(loop), (error) => Effect.succeed(unreadable(error)))
      return { ...view, ...changes, review: [...changes.review, ...view.review] }
    }, Effect.provideContext(services)),
    write: Effect.fnUntraced(function* (loop: Loop, view: ReportView, format: string) {
      const name = fileNameOf(reports, yield* formatNamed(reports, format))
      return yield* goalFile.writeBeside(loop, name, yield* render(view, format))
    }),
  })
})

export class Reporting extends Context.Service<Reporting, ReportingService>()("hermes-loop/Reporting") {
  static readonly layer = (formats: readonly string[] = []): Layer.Layer<Reporting, ReportError, Needs> =>
    Layer.effect(Reporting, make(formats))
}
