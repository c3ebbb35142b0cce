/** The changes that wait for a person, as cards that can be settled at a glance. */
import type { Approval, ApprovalItem } from "@hermes-loop/core/plugin/approval.ts"
import type { Words } from "../words/reports/index.ts"
import { bunDiff } from "./bun-diff.ts"
import type { Tone } from "./verdict.ts"

export interface Fact {
  readonly tone: Tone | null
  readonly text: string
}

/** One item, or the same change in many places: the first is shown, and the others follow it. */
export interface Card {
  readonly title: string
  readonly first: ApprovalItem
  readonly others: readonly ApprovalItem[]
}

/** A stretch of a test: lines that both sides share, or the lines that one has in place of the other's. */
export type Stretch =
  | { readonly same: readonly string[] }
  | { readonly hidden: number }
  | { readonly before: readonly string[]; readonly after: readonly string[] }

const CONTEXT = 4

/** In the order of the items, which puts the likeliest cheat first. */
export const cards = ({ items }: Approval): Card[] =>
  [...Map.groupBy(items, (item) => item.group ?? item).values()].flatMap(([first, ...others]) =>
    first ? [{ title: (others.length > 0 && first.group) || first.text, first, others }] : [],
  )

const IF_NOT = { passedAtStart: "bad", oldHoldsOnNewCode: "warn", newFailsOnOldCode: "warn" } as const

export const factsOf = (item: ApprovalItem, { approval: { facts } }: Words): Fact[] => {
  // Of a test that was edited, a fact that is not known is worth saying. Of anything else it does not apply.
  const edited = item.test !== null && item.before !== null && item.after !== null
  return (Object.keys(IF_NOT) as (keyof typeof IF_NOT)[]).flatMap((fact): Fact | [] => {
    if (item[fact] === null) return edited ? { tone: null, text: facts[fact].unknown } : []
    return item[fact] ? { tone: null, text: facts[fact].yes } : { tone: IF_NOT[fact], text: facts[fact].no }
  })
}

const linesOf = (text: string): string[] => text.replace(/\n$/, "").split("\n")

/** A test that was cut out of its file keeps the file's indentation, which a phone has no room for. */
const dedented = (text: string | null): string => {
  if (!text) return ""
  const lines = linesOf(text)
  const depth = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), text.length)
  return `${lines.map((line) => line.slice(depth)).join("\n")}\n`
}

const shortened = (lines: readonly string[]): Stretch[] =>
  lines.length <= 2 * CONTEXT + 2
    ? [{ same: lines }]
    : [{ same: lines.slice(0, CONTEXT) }, { hidden: lines.length - 2 * CONTEXT }, { same: lines.slice(-CONTEXT) }]

export const stretchesOf = ({ before, after }: ApprovalItem): Stretch[] =>
  bunDiff.lines(dedented(before), dedented(after)).flatMap(({ value, added, removed }, index, all): Stretch[] => {
    const next = all[index + 1]
    if (removed) return [{ before: linesOf(value), after: next?.added ? linesOf(next.value) : [] }]
    if (added) return all[index - 1]?.removed ? [] : [{ before: [], after: linesOf(value) }]
    return shortened(linesOf(value))
  })
