/** Every iteration with its action and claim. Notes and check output go to the newest first, while there is room. */
import type { IterationView, ReportView } from "@hermes-loop/core/plugin/view.ts"
import type { Words } from "../../words/reports/index.ts"
import { checksPassing, claim, failureText, type Result, result } from "../evidence.ts"
import { dollars, duration, moment, shortHash } from "../figures.ts"
import { passing, type Tone } from "../verdict.ts"
import type { Room } from "./room.ts"

/** How many of the newest iterations are in plain sight. */
const RECENT = 12
const MARKUP_PER_CHECK = 150
const FILES_NAMED = 12

type Anchors = ReadonlyMap<string, string>

interface Detail extends Pick<IterationView, "reasons" | "notes" | "next" | "message"> {
  readonly files: readonly { readonly place: string; readonly anchor: string | undefined }[]
  readonly moreFiles: string | null
  readonly checks: readonly (Result & { readonly name: string; readonly failure: string })[]
}

interface Row extends Pick<IterationView, "n" | "action" | "setAside"> {
  readonly tone: Tone | null
  readonly claim: string
  readonly refused: boolean
  readonly evidence: string
  /** Null for the iteration that passed the gate, which need not beat a refused one. */
  readonly movement: string | null
  readonly commit: string | null
  readonly when: string
  readonly spent: string
  /** Checks that could not run, where each error first came up. */
  readonly errors: readonly string[]
  /** What the person said just before it. */
  readonly heard: readonly string[]
  /** Where a loop stopped short, the agent's last words are what the person came for. */
  readonly last: boolean
  readonly detail: Detail | null
}

export interface Timeline {
  /** The earlier iterations have a `fold` label. */
  readonly parts: readonly { readonly fold: string | null; readonly rows: readonly Row[] }[]
  readonly leftOut: string | null
  /** Why a loop that met its goal stopped. Any other reason is on the first screen. */
  readonly ending: string | null
}

const detail = (iteration: IterationView, { touched }: ReportView, words: Words, anchors: Anchors): Detail => {
  const { n, reasons, notes, next, message, checks } = iteration
  const { files = [], count = 0 } = touched?.find((one) => one.iteration === n) ?? {}
  return {
    reasons,
    notes,
    next,
    message,
    files: files.slice(0, FILES_NAMED).map((path) => ({ place: path, anchor: anchors.get(path) })),
    moreFiles: count > FILES_NAMED ? words.more(count - FILES_NAMED) : null,
    checks: checks.map((check) => ({ ...result(check, words), name: check.name, failure: failureText(check, 3000) })),
  }
}

const newestDetails = (loop: ReportView, words: Words, anchors: Anchors, fits: Room): Map<number, Detail> => {
  const kept = new Map<number, Detail>()
  for (const iteration of loop.iterations.toReversed()) {
    const one = detail(iteration, loop, words, anchors)
    if (!fits(JSON.stringify(one).length + one.checks.length * MARKUP_PER_CHECK)) break
    kept.set(iteration.n, one)
  }
  return kept
}

const tone = ({ refusals, verdict, checks, movement }: IterationView): Tone | null => {
  if (refusals.length > 0) return "bad"
  if (verdict === "blocked") return "warn"
  if (checks.length > 0 && passing(checks) === checks.length) return "good"
  return movement === "progress" ? "calm" : null
}

const spent = ({ seconds, tokens, costUsd }: IterationView, words: Words): string =>
  [duration(seconds, words), tokens !== null && words.tokens(tokens), costUsd !== null && dollars(costUsd)]
    .filter(Boolean)
    .join(" · ")

export const timeline = (loop: ReportView, words: Words, anchors: Anchors, fits: Room): Timeline => {
  const details = newestDetails(loop, words, anchors, fits)
  const met = loop.finishReason === "goal-met"
  const seen = new Set<string>()
  const newErrors = ({ checks }: IterationView): string[] =>
    checks
      .filter(({ status }) => status === "error")
      .map(({ name, summary }) => `${name}: ${summary}`)
      .filter((error) => !seen.has(error) && seen.add(error))

  const rows = loop.iterations.map(
    (iteration): Row => ({
      n: iteration.n,
      action: iteration.action,
      setAside: iteration.setAside,
      tone: tone(iteration),
      claim: claim(iteration, words),
      refused: iteration.refusals.length > 0,
      evidence: checksPassing(iteration, words),
      movement:
        (met || loop.approval) && iteration === loop.iterations.at(-1) ? null : words.movement[iteration.movement],
      commit: iteration.commit && shortHash(iteration.commit),
      when: moment(iteration.at),
      spent: spent(iteration, words),
      errors: newErrors(iteration),
      heard: loop.notes.filter((note) => note.iteration === iteration.n).map(({ text }) => text),
      last: iteration === loop.iterations.at(-1) && loop.finishReason !== null && loop.proof === null && !loop.approval,
      detail: details.get(iteration.n) ?? null,
    }),
  )
  const earlier = rows.length > 2 * RECENT ? rows.length - RECENT : 0
  const parts = [
    { fold: words.timeline.earlier(earlier), rows: rows.slice(0, earlier) },
    { fold: null, rows: rows.slice(earlier) },
  ]
  return {
    parts: parts.filter((part) => part.rows.length > 0),
    ending: met ? loop.finishDetail : null,
    leftOut: details.size < rows.length ? words.timeline.leftOut(rows.length - details.size) : null,
  }
}
