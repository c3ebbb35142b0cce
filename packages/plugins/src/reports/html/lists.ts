/** The short lists of the page: what to look at, the conditions, the probes and the tests that changed. */
import type { ReportView } from "@hermes-loop/core/plugin/view.ts"
import type { Words } from "../../words/reports/index.ts"
import { attention, type Concern, concerns } from "../concerns.ts"
import { type Located, type ProbeRow, place, probeRows, type Result, result, type Shown, shown } from "../evidence.ts"
import { number } from "../figures.ts"
import { clip } from "../text.ts"
import type { Tone } from "../verdict.ts"

/** Of each kind of concern: how many are in plain sight, and how many the page holds. */
const SHOWN = 3
const SHOWN_FOR_ATTENTION = 8
const LISTED = 100

type Anchors = ReadonlyMap<string, string>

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
  readonly shown: Shown
}

export interface Rows<Row> {
  readonly rows: readonly (Row & Pick<ConcernItem, "anchor">)[]
  readonly leftOut: string | null
}

export interface Tally {
  readonly tone: Tone | null
  readonly label: string
  readonly count: string
  readonly names: readonly string[]
  readonly leftOut: string | null
}

const rows = <Row extends Located>(all: readonly Row[], words: Words, anchors: Anchors): Rows<Row> => ({
  rows: all
    .slice(0, LISTED)
    .map((row) => ({ ...row, anchor: anchors.get(`${row.file}:${row.line}`) ?? anchors.get(row.file ?? "") })),
  leftOut: all.length > LISTED ? words.leftOut(all.length - LISTED) : null,
})

const located = (item: Concern["items"][number]): Omit<ConcernItem, "anchor"> & Located => ({
  text: clip(item.text, 1000),
  file: item.file,
  line: item.line,
  place: place(item),
})

const list = ({ tone, label, items }: Concern, inSight: number, words: Words, anchors: Anchors): ConcernList => {
  const { rows: listed, leftOut } = rows(items.map(located), words, anchors)
  const more = words.more(items.length - inSight)
  return { tone, label, shown: listed.slice(0, inSight), folded: listed.slice(inSight), more, leftOut }
}

export const concernLists = (loop: ReportView, words: Words, anchors: Anchors): ConcernList[] =>
  concerns(loop, words).map((concern) => list(concern, SHOWN, words, anchors))

export const attentionList = (loop: ReportView, words: Words, anchors: Anchors): ConcernList | null =>
  loop.attention.length > 0 ? list(attention(loop.attention, words), SHOWN_FOR_ATTENTION, words, anchors) : null

export const upkeep = (loop: ReportView, words: Words, anchors: Anchors): Rows<Omit<ConcernItem, "anchor">> =>
  rows(loop.upkeep.map(located), words, anchors)

export const probes = (loop: ReportView, words: Words, anchors: Anchors): Rows<ProbeRow> =>
  rows(probeRows(loop, words), words, anchors)

export const conditions = (loop: ReportView, words: Words): ConditionRow[] =>
  loop.conditions.map((condition) => {
    const check = loop.checks.find(({ name }) => name === condition.check)
    const command = loop.sources.find(({ name }) => name === condition.check)?.command ?? null
    return {
      ...condition,
      command,
      byAgent: condition.author === "agent",
      result: check ? result(check, words) : null,
      shown: shown(condition, words),
    }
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
