/** Says what the gate is doing and how far it is. It follows from the spans that are open, so no rule has to speak. */
import * as Effect from "effect/Effect"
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

type Span = Pick<Tracer.Span, "name" | "attributes">

/** `open` are the spans under way, the outermost first. `runs` is how many runs the lab has begun. */
export const describeStage = (
  open: readonly Span[],
  steps: readonly string[],
  runs: number,
  lang: Lang,
): { readonly phase: Phase; readonly text: string } => {
  const say = stageWords(lang)
  const names = open.map(({ name }) => name)
  const step = steps.indexOf(names.find((name) => steps.includes(name)) ?? "")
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
    const open = spans.filter(({ status }) => status._tag === "Started")
    const runs = spans.filter(({ name }) => name === RUN_SPAN).length
    const { phase, text } = describeStage(open, steps, runs, loop.contract.lang)
    if (open.length === 0 || text === said) return Effect.void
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
