/** The top of a running loop's page: its phase, its budget and its latest acts. */
import type { LiveLoop } from "@hermes-loop/core/plugin/live.ts"
import type { LoopEvent } from "@hermes-loop/core/plugin/plugin.ts"
import { wordsFor } from "../../words/reports/index.ts"
import { liveWords } from "../../words/reports/live.ts"
import { STATES } from "../../words/reports/states.ts"
import { dollars, duration, number } from "../figures.ts"
import { visible } from "../text.ts"
import { type Fact, facts } from "../verdict.ts"

const LINES_SHOWN = 100

/** The page is read on the machine that serves it, so local time is the reader's. */
const clock = (iso: string): string => new Date(iso).toTimeString().slice(0, 8)

interface Now {
  readonly headline: string
  readonly text: string
  /** The page's script counts up from these. */
  readonly since?: string
  readonly lastActAt?: string
  readonly phases: readonly { readonly label: string; readonly isCurrent: boolean }[]
}

export const nowOf = ({ loop: { activity, lang, waitingUntil }, acts }: LiveLoop): Now => {
  const words = liveWords(lang)
  if (!activity) return { headline: STATES[lang].headline.open, text: words.awaitsStep, phases: [] }
  const phases = new Set(["agent", "checks", "gate", activity.phase] as const)
  return {
    headline: words.doing[activity.phase],
    text: visible(waitingUntil ? `${words.goesOnAt(clock(waitingUntil))} ${activity.text}` : activity.text),
    since: activity.since,
    lastActAt: waitingUntil ? undefined : acts.at(-1)?.at,
    phases: [...phases].map((phase) => ({ label: STATES[lang].phase[phase], isCurrent: phase === activity.phase })),
  }
}

interface Gauge extends Fact {
  /** For a time that is running: the moment from which to count. */
  readonly since?: string
  /** Between 0 and 1. */
  readonly used?: string
}

export const budgetOf = ({ loop, report, caps, countsFrom }: LiveLoop): Gauge[] => {
  const words = wordsFor(loop.lang)
  const live = liveWords(loop.lang)
  const gauge = (label: string, used: number, cap: number | null, shown: (n: number) => string): Gauge => ({
    label,
    value: shown(used),
    ...(cap ? { note: live.of(shown(cap)), used: Math.min(1, used / cap).toFixed(2) } : {}),
  })
  const time = gauge(words.facts.time, loop.seconds, caps.seconds, (seconds) => duration(seconds, words))
  const ofTheWork: readonly string[] = [words.facts.conditions, words.facts.checks, words.facts.files]
  return [
    ...facts(report, words).filter(({ label }) => ofTheWork.includes(label)),
    gauge(words.facts.iterations, loop.currentIteration ?? loop.iterations.length, loop.maxIter, number),
    { ...time, since: countsFrom ?? undefined },
    ...(loop.costUsd !== null || caps.costUsd
      ? [gauge(words.facts.cost, loop.costUsd ?? 0, caps.costUsd, dollars)]
      : []),
    ...(loop.tokens !== null || caps.tokens ? [gauge(live.tokens, loop.tokens ?? 0, caps.tokens, number)] : []),
  ]
}

interface Line {
  readonly time: string
  readonly kind: string
  readonly text: string
}

const linesOf = (event: LoopEvent, { lang }: LiveLoop["loop"]): Omit<Line, "time">[] => {
  switch (event.type) {
    case "iteration-started":
      return [{ kind: "heading", text: liveWords(lang).iteration(event.n, event.maxIter) }]
    case "activity":
      return [{ kind: "act", text: event.text }]
    case "output":
      return event.text.split("\n").map((text) => ({ kind: "printed", text }))
    case "stage":
      return [{ kind: "calm", text: event.text }]
    case "waiting":
      return [{ kind: "warn", text: event.text }]
    case "check-finished": {
      const { name, status, summary } = event.check
      return [
        { kind: status === "pass" ? "good" : "bad", text: `${status === "pass" ? "✓" : "✗"} ${name}  ${summary}` },
      ]
    }
    default:
      return []
  }
}

export const actLines = ({ acts, loop }: LiveLoop): Line[] =>
  acts
    .flatMap((event) =>
      linesOf(event, loop).map(({ kind, text }, index) => ({
        kind,
        text: visible(text),
        time: index === 0 ? clock(event.at) : "",
      })),
    )
    .slice(-LINES_SHOWN)
