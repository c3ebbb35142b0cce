/** Owns reports: it gathers what they show, and hands that to the format's plugin. */
import { existsSync, rmSync } from "node:fs"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Failure, ReportError } from "../domain/errors.ts"
import { type Loop, viewsOf } from "../domain/loop.ts"
import { notCoveredIn } from "../domain/review.ts"
import { unique } from "../domain/text.ts"
import type { Report } from "../plugin/plugin.ts"
import { Registry } from "../plugin/Registry.ts"
import type { LoopView, ReportView } from "../plugin/view.ts"
import { messages } from "../words/messages.ts"
import { describe } from "./describe.ts"
import { GoalFile } from "./GoalFile.ts"
import { type ChangeReaders, type Changes, changesOf } from "./reporting/changes.ts"
import { fileNameOf, formatNamed, rendered } from "./reporting/render.ts"

interface ReportingService {
  /** The formats that are written at every stop, with those that `report` has left beside GOAL.md. `html` is first. */
  readonly formatsFor: (loop: Loop) => readonly string[]
  /** Removes the loop's reports in these formats. */
  readonly withdraw: (loop: Loop, formats: readonly string[]) => Effect.Effect<void>
  readonly gather: (loop: Loop) => Effect.Effect<ReportView, never>
  /** The `review` of its report. It reads the diff only if that was not gathered since the loop last changed. */
  readonly review: (loop: Loop) => Effect.Effect<ReportView["review"], never>
  readonly render: (view: ReportView, format: string) => Effect.Effect<string, ReportError>
  /** Writes it beside GOAL.md and gives the path. */
  readonly write: (loop: Loop, view: ReportView, format: string) => Effect.Effect<string, Failure>
}

type Needs = ChangeReaders | GoalFile

const unreadable = ({ contract }: Loop, error: Failure): Changes => ({
  diff: [],
  commits: [],
  review: [{ kind: "not-verified", text: messages(contract.lang).review.noDiff(error.message) }],
})

const withHints = (view: LoopView, hints: Changes["review"]): ReportView["review"] => [
  ...notCoveredIn(view, hints),
  ...view.review,
]

const make = Effect.fnUntraced(function* (
  formats: readonly string[],
): Effect.fn.Return<ReportingService, ReportError, Needs> {
  const goalFile = yield* GoalFile
  const { reports } = yield* Registry
  const services = yield* Effect.context<Needs>()
  yield* Effect.forEach(formats, (name) => formatNamed(reports, name))

  const fileOf = (loop: Loop, report: Report): string => `${viewsOf(loop)}/${fileNameOf(reports, report)}`
  const render: ReportingService["render"] = (view, format) =>
    Effect.flatMap(formatNamed(reports, format), (report) => rendered(format, () => report.render(view)))

  const hintsByLoop = new Map<string, { readonly seq: number; readonly hints: Changes["review"] }>()
  const readChanges = (loop: Loop): Effect.Effect<Changes, never, ChangeReaders> =>
    changesOf(loop).pipe(
      Effect.tap(({ review }) => Effect.sync(() => hintsByLoop.set(loop.id, { seq: loop.seq, hints: review }))),
      Effect.catch((error) => Effect.succeed(unreadable(loop, error))),
    )

  return Reporting.of({
    formatsFor: (loop) => {
      const written = reports.filter((report) => existsSync(fileOf(loop, report)))
      return unique(["html", ...formats, ...written.map(({ name }) => name)])
    },
    withdraw: (loop, names) =>
      Effect.forEach(
        reports.filter(({ name }) => names.includes(name)),
        (report) => Effect.ignore(Effect.try(() => rmSync(fileOf(loop, report), { force: true }))),
        { discard: true },
      ),
    render,
    gather: Effect.fnUntraced(function* (loop: Loop) {
      const view = yield* describe(loop)
      const changes = yield* readChanges(loop)
      return { ...view, ...changes, review: withHints(view, changes.review) }
    }, Effect.provideContext(services)),
    review: Effect.fnUntraced(function* (loop: Loop) {
      const known = hintsByLoop.get(loop.id)
      const hints = known?.seq === loop.seq ? known.hints : (yield* readChanges(loop)).review
      return withHints(yield* describe(loop), hints)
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
