/** The short lists of the page: what to look at, the conditions and the tests that changed. */
import type { ReportView } from "hermes-loop"
import { place, type Result, result } from "../evidence.ts"
import { number } from "../figures.ts"
import { clip } from "../text.ts"
import { concerns, type Tone } from "../verdict.ts"
import type { Words } from "../words/index.ts"

/** Of each kind of concern: how many are in plain sight, and how many the page holds. */
const SHOWN = 3
const LISTED = 100

interface ConcernItem {
  readonly text: string
  readonly place: string
  readonly anchor: string | undefined
}

export interface ConcernList {
  readonly tone: Tone
  readonly label: string
  readonly shown: readonly ConcernItem[]
  readonly folded: readonly ConcernItem[]
  readonly more: string
  readonly leftOut: string | null
}

export type ConditionRow = ReportView["conditions"][number] & {
  readonly byAgent: boolean
  readonly command: string | null
  readonly result: Result | null
}

export interface Tally {
  readonly tone: Tone | null
  readonly label: string
  readonly count: string
  readonly names: readonly string[]
  readonly leftOut: string | null
}

export const concernLists = (loop: ReportView, words: Words, anchors: ReadonlyMap<string, string>): ConcernList[] =>
  concerns(loop, words).map(({ tone, label, items }) => {
    const listed = items.slice(0, LISTED).map((item) => ({
      text: clip(item.text, 1000),
      place: place(item),
      anchor: anchors.get(item.file ?? ""),
    }))
    return {
      tone,
      label,
      shown: listed.slice(0, SHOWN),
      folded: listed.slice(SHOWN),
      more: words.more(items.length - SHOWN),
      leftOut: items.length > LISTED ? words.leftOut(items.length - LISTED) : null,
    }
  })

export const conditions = (loop: ReportView, words: Words): ConditionRow[] =>
  loop.conditions.map((condition) => {
    const check = loop.checks.find(({ name }) => name === condition.check)
    const command = loop.sources.find(({ name }) => name === condition.check)?.command ?? null
    return { ...condition, command, byAgent: condition.author === "agent", result: check ? result(check, words) : null }
  })

const TALLY_TONES = [
  ["fixed", "good"],
  ["broken", "bad"],
  ["added", "calm"],
  ["removed", "warn"],
] as const

export const tallies = ({ tests }: ReportView, words: Words): Tally[] =>
  tests === null
    ? []
    : TALLY_TONES.map(([kind, tone]) => {
        const { count, names } = tests[kind]
        return {
          tone: count > 0 ? tone : null,
          label: words.tests[kind],
          count: number(count),
          names,
          leftOut: count > names.length ? words.more(count - names.length) : null,
        }
      })
