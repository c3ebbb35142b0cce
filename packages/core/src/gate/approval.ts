/** Arranges the items for a short look: who made each, which are one change in many places, and what comes first. */
import { posix } from "node:path"
import * as Effect from "effect/Effect"
import { isKept } from "../domain/loop.ts"
import { hunksBetween } from "../domain/patch.ts"
import { clip, plain, unique } from "../domain/text.ts"
import type { ApprovalItem } from "../plugin/approval.ts"
import type { Lang } from "../plugin/exec.ts"
import type { Program } from "../services/program.ts"
import { Workspace } from "../services/Workspace.ts"
import { messages } from "../words/messages.ts"
import type { Candidate } from "./candidate.ts"

const SMALLEST_GROUP = 3

/** The words that an edit took out, and those that it put in. */
const editOf = (before: string, after: string): [removed: string, added: string] => {
  const oneWordALine = (text: string): string => `${text.match(/[\p{L}\p{N}_$]+|[^\s…]/gu)?.join("\n")}\n`
  const hunks = hunksBetween(oneWordALine(before), oneWordALine(after), 0)
  const side = (sign: string): string =>
    unique(hunks.map(({ lines }) => lines.flatMap((line) => (line[0] === sign ? line.slice(1) : [])).join(" ")))
      .filter(Boolean)
      .join(", ")
  return [side("-"), side("+")]
}

/** What an item may have in common with others, the most telling first. Each gives the group's sentence. */
const likenesses = (item: ApprovalItem, lang: Lang): ((count: number) => string)[] => {
  const say = messages(lang).group
  const { kind, file, before, after } = item
  const [removed = "", added = ""] = before && after ? editOf(before, after) : []
  const extension = kind === "changed-support" && file ? posix.extname(file) : ""
  const isSmallEdit = removed + added !== "" && (removed + added).length <= 120
  return [
    ...(isSmallEdit ? [(count: number) => say.sameEdit(count, clip(removed, 60) || "∅", clip(added, 60) || "∅")] : []),
    ...(kind === "removed-test" && file && !after ? [(count: number) => say.removedFrom(count, file)] : []),
    ...(extension ? [(count: number) => say.sameKind(count, `*${extension}`)] : []),
  ]
}

/** A test that failed at the start and was then changed is the likeliest cheat. Next is one that asks no more of the code than before. */
const suspicion = ({ kind, passedAtStart, newFailsOnOldCode, oldHoldsOnNewCode }: ApprovalItem): number => {
  if (kind === "old-failures") return 0
  if (passedAtStart === false) return 4
  if (newFailsOnOldCode === true) return 1
  return oldHoldsOnNewCode === false ? 3 : 2
}

export const arranged = (items: readonly ApprovalItem[], lang: Lang): ApprovalItem[] => {
  const likeness = new Map(items.map((item) => [item, likenesses(item, lang)]))
  const groups = new Map<ApprovalItem, string>()
  for (const last of [false, true]) {
    const sentenceOf = (item: ApprovalItem): ((count: number) => string) | undefined =>
      likeness.get(item)?.at(last ? -1 : 0)
    // A likely cheat is never folded in among the rest.
    const alike = Map.groupBy(
      items.filter((item) => !groups.has(item) && sentenceOf(item)),
      (item) => `${item.passedAtStart === false} ${sentenceOf(item)?.(0)}`,
    )
    for (const some of alike.values())
      for (const item of some.length >= SMALLEST_GROUP ? some : []) {
        const sentence = sentenceOf(item)?.(some.length) ?? ""
        groups.set(item, item.passedAtStart === false ? messages(lang).group.failedAtStart(sentence) : sentence)
      }
  }
  const sorted = items.toSorted((a, b) => suspicion(b) - suspicion(a))
  return [...Map.groupBy(sorted, (item) => groups.get(item) ?? item).values()]
    .flat()
    .map((item) => ({ ...item, group: groups.get(item) ?? null }))
}

/** Whether a version of the item's file already reads as the item shows it. */
const shows = ({ before, after }: ApprovalItem, text = ""): boolean => {
  const lines = new Set(
    plain(text)
      .split("\n")
      .map((line) => line.trim()),
  )
  const isIn = (excerpt: string): boolean =>
    excerpt.split("\n").every((line) => line.includes("…") || lines.has(line.trim()) || text.includes(line.trim()))
  return (after === null || isIn(after)) && (before === null || !isIn(before))
}

/** Of the iterations that touched an item's file, it is the first since which the file has read as it does now. */
export const withIterations = Effect.fnUntraced(function* (
  { loop, tree }: Candidate,
  items: readonly ApprovalItem[],
): Program<ApprovalItem[]> {
  const workspace = yield* Workspace
  const steps = [...loop.iterations.filter(isKept), { n: loop.iterations.length + 1, tree }]
  const pairs = steps.map((step, index) => [steps[index - 1]?.tree ?? loop.origin.tree, step.tree] as const)
  const touched = (yield* workspace.pathsBetween(loop, pairs)).map((paths) => new Set(paths))
  const made = new Map<ApprovalItem, number>()
  let open = items
  for (const [index, step] of [...steps.entries()].reverse()) {
    const here = open.filter(({ file }) => file !== null && touched[index]?.has(file))
    const again = here.filter((item) => made.has(item))
    const texts =
      again.length > 0
        ? yield* workspace.read(loop, step.tree, unique(again.flatMap(({ file }) => file ?? [])))
        : undefined
    const settled = new Set(again.filter((item) => !shows(item, texts?.get(item.file ?? ""))))
    for (const item of here) if (!settled.has(item)) made.set(item, step.n)
    open = open.filter((item) => !settled.has(item))
  }
  return items.map((item) => ({ ...item, iteration: made.get(item) ?? null }))
})
