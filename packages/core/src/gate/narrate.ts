/** Says what the gate is doing and how far it is. It follows from the spans that are open, so no rule has to speak. */
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type * as Tracer from "effect/Tracer"
import type { Loop } from "../domain/loop.ts"
import { clip, oneLine } from "../domain/text.ts"
import type { Phase } from "../plugin/activity.ts"
import type { Lang } from "../plugin/exec.ts"
import { Registry } from "../plugin/Registry.ts"
import { Redaction } from "../services/Redaction.ts"
import { RUN_SPAN } from "../services/Verification.ts"
import { stageText, stageWords } from "../words/stages.ts"
import { onEachSpan } from "./stages.ts"

/** Most stages are over by then, and go unsaid. */
const WORTH_SAYING_MS = 200

const OWN_PHASES: readonly Phase[] = ["exam", "review"]

const isOutermost = ({ parent }: Tracer.Span, spans: readonly Tracer.AnySpan[]): boolean =>
  !Option.exists(parent, (outer) => spans.includes(outer))

/** `spans` are all that have begun, in that order. */
const describeStage = (
  spans: readonly Tracer.Span[],
  steps: readonly string[],
  lang: Lang,
): { readonly phase: Phase; readonly text: string } => {
  const say = stageWords(lang)
  const open = spans.filter(({ status }) => status._tag === "Started")
  const runs = spans.filter(({ name }) => name === RUN_SPAN).length
  const names = open.map(({ name }) => name)
  const step = steps.findLastIndex((name) => spans.some((span) => span.name === name && isOutermost(span, spans)))
  const doing = names.flatMap((name) => stageText(name, lang) ?? []).at(-1) ?? say.reading
  const run = open.findLast(({ name }) => name === RUN_SPAN)
  const phase = OWN_PHASES.find((one) => names.includes(one)) ?? "gate"
  const what = run && phase === "gate" && String(run.attributes.get("checks"))
  return {
    phase,
    text: say.step(Math.max(step, 0) + 1, steps.length, what ? `${doing} (${say.run(runs, what)})` : doing),
  }
}

/** `steps` are the names of the spans that `work` goes through, in their order. */
export const narrated = Effect.fnUntraced(function* <A, E, R>(
  loop: Loop,
  steps: readonly string[],
  work: Effect.Effect<A, E, R>,
): Effect.fn.Return<A, E, R | Redaction | Registry> {
  const registry = yield* Registry
  const { mask } = yield* Redaction
  const spans: Tracer.Span[] = []
  let said = ""

  const say = Effect.suspend(() => {
    const { phase, text } = describeStage(spans, steps, loop.contract.lang)
    if (text === said) return Effect.void
    said = text
    return registry.emit(loop, {
      type: "stage",
      n: loop.iterations.length + 1,
      phase,
      text: clip(oneLine(mask(text)), 300),
    })
  })
  const saying = Effect.forever(Effect.delay(say, WORTH_SAYING_MS))
  return yield* Effect.raceFirst(
    onEachSpan(work, (span) => spans.push(span)),
    saying,
  )
})
