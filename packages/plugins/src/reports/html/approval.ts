/** The approval cards of the page: the old and the new test side by side, with the words that differ marked. */
import type { ApprovalItem } from "@hermes-loop/core/plugin/approval.ts"
import type { ReportView } from "@hermes-loop/core/plugin/view.ts"
import type { Words } from "../../words/reports/index.ts"
import { cards, type Fact, factsOf, stretchesOf } from "../approval.ts"
import { bunDiff } from "../bun-diff.ts"
import type { Room } from "./room.ts"

const MARKUP_PER_ITEM = 1500
const MARKUP_PER_CHARACTER = 3
/** Past this, lines that differ are marked whole. */
const MOST_COMPARED = 2000

interface Block {
  readonly kind: "same" | "del" | "add" | "hunk"
  readonly parts: readonly { readonly text: string; readonly marked?: boolean }[]
}

interface Item extends Pick<ApprovalItem, "text" | "file" | "reason" | "opinion"> {
  readonly anchor: string | undefined
  readonly iteration: string | null
  readonly facts: readonly Fact[]
  /** Empty for an item with no text to show, such as old failures. */
  readonly sides: readonly { readonly label: string; readonly blocks: readonly Block[]; readonly absent: string }[]
}

export interface ApprovalList {
  readonly cards: readonly {
    readonly title: string
    readonly suspect: boolean
    readonly first: Item
    readonly others: readonly Item[]
    readonly more: string | null
  }[]
  readonly leftOut: string | null
}

const changed = (before: string, after: string, side: "del" | "add"): Block[] => {
  const own = side === "del" ? before : after
  if (!own) return []
  const pieces = before && after && before.length + after.length < MOST_COMPARED ? bunDiff.words(before, after) : []
  const parts = pieces
    .filter(({ added, removed }) => (side === "del" ? !added : !removed))
    .map(({ value, added, removed }) => ({ text: value, marked: added || removed }))
  // A comparison by words passes over white space, and the test must read as it is written.
  return [{ kind: side, parts: parts.map(({ text }) => text).join("") === own ? parts : [{ text: own }] }]
}

const sidesOf = (item: ApprovalItem, { approval: say }: Words): Item["sides"] => {
  const stretches = stretchesOf(item)
  const blocks = (side: "del" | "add"): Block[] =>
    stretches.flatMap((stretch): Block[] => {
      if ("same" in stretch) return [{ kind: "same", parts: [{ text: stretch.same.join("\n") }] }]
      if ("hidden" in stretch) return [{ kind: "hunk", parts: [{ text: say.sameLines(stretch.hidden) }] }]
      return changed(stretch.before.join("\n"), stretch.after.join("\n"), side)
    })
  if (stretches.length === 0) return []
  return [
    { label: say.before, blocks: blocks("del"), absent: say.wasAbsent },
    { label: say.after, blocks: blocks("add"), absent: say.isAbsent },
  ]
}

export const approvalList = (
  { approval }: Pick<ReportView, "approval">,
  words: Words,
  anchors: ReadonlyMap<string, string>,
  fits: Room,
): ApprovalList | null => {
  if (!approval) return null
  const hasRoom = ({ text, before, after, reason, opinion }: ApprovalItem): boolean =>
    fits(MARKUP_PER_ITEM + MARKUP_PER_CHARACTER * [text, before, after, reason, opinion].join("").length)
  const show = (item: ApprovalItem): Item => ({
    ...item,
    anchor: anchors.get(item.file ?? ""),
    iteration: item.iteration === null ? null : words.inIterations([item.iteration]),
    facts: factsOf(item, words),
    sides: sidesOf(item, words),
  })
  // Every card gets room before any group's further members do.
  const shown = cards(approval)
    .filter(({ first }) => hasRoom(first))
    .map(({ title, first, others }) => ({
      title,
      suspect: first.passedAtStart === false,
      first: show(first),
      others: others.filter(hasRoom).map(show),
      more: others.length > 0 ? words.approval.others(others.length) : null,
    }))
  const missing = approval.items.length - shown.reduce((sum, { others }) => sum + 1 + others.length, 0)
  return { cards: shown, leftOut: missing > 0 ? words.leftOut(missing) : null }
}
