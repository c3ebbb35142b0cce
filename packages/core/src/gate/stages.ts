/** Where a claim's time went, from the named spans that ran within it. */
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Tracer from "effect/Tracer"
import type { Stage } from "../plugin/view.ts"
import { RUN_SPAN } from "../services/Verification.ts"

const SHORTEST_SECONDS = 0.005

const secondsOf = ({ status }: Tracer.Span): number =>
  status._tag === "Ended" ? Number(status.endTime - status.startTime) / 1e9 : 0

/** A span's time is its own: that of the spans inside it is taken off, so that the stages add up to the whole. */
const stagesOf = (spans: readonly Tracer.Span[]): Stage[] => {
  const seconds = new Map<string, number>()
  const add = (name: string, more: number): void => void seconds.set(name, (seconds.get(name) ?? 0) + more)
  for (const span of spans) {
    add(span.name, secondsOf(span))
    const parent = Option.getOrUndefined(span.parent)
    if (parent?._tag === "Span") add(parent.name, -secondsOf(span))
  }
  return [...seconds]
    .filter(([, own]) => own >= SHORTEST_SECONDS)
    .map(([name, own]) => ({ name, seconds: Math.round(own * 100) / 100 }))
}

/** The spans also reach the tracer that was there, such as one of a program that uses the library. */
export const onEachSpan = <A, E, R>(
  work: Effect.Effect<A, E, R>,
  listener: (span: Tracer.Span) => void,
): Effect.Effect<A, E, R> =>
  Effect.flatMap(Tracer.Tracer, (outer) => {
    const listening = Tracer.make({
      span: (options) => {
        const span = outer.span(options)
        listener(span)
        return span
      },
    })
    return Effect.provideService(work, Tracer.Tracer, listening)
  })

/** A run of the checks counts toward the stage that asked for it. */
export const withStages = Effect.fnUntraced(function* <A, E, R>(
  work: Effect.Effect<A, E, R>,
): Effect.fn.Return<{ readonly result: A; readonly stages: Stage[] }, E, R> {
  const spans: Tracer.Span[] = []
  const result = yield* onEachSpan(work, (span) => spans.push(span))
  return { result, stages: stagesOf(spans.filter(({ name }) => name !== RUN_SPAN)) }
})
