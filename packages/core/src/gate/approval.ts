/** Arranges the items for a short look: when and why each was made, which are one edit in many places, and what comes first. */
import { posix } from "node:path"
import * as Effect from "effect/Effect"
import type { Failure } from "../domain/errors.ts"
import { type Finding, note } from "../domain/findings/finding.ts"
import type { Item } from "../domain/findings/item.ts"
import { isKept, type Loop } from "../domain/loop.ts"
import { hunksBetween } from "../domain/patch.ts"
import { clip, plain, unique } from "../domain/text.ts"
import { Workspace } from "../services/Workspace.ts"
import type { Candidate } from "./candidate.ts"

const SMALLEST_GROUP = 3
const LONGEST_EDIT = 120

/** The text that an edit took out, and the text that it put in, each with its own spacing. */
const editOf = (before: string, after: string): { removed: string; added: string } => {
  const oneWordALine = (text: string): string =>
    `${text
      .replace(/\s+/g, " ")
      .match(/[\p{L}\p{N}_$]+|[^…]/gu)
      ?.join("\n")}\n`
  const hunks = hunksBetween(oneWordALine(before), oneWordALine(after), 0)
  const side = (sign: string): string => {
    const pieces = hunks.map(({ lines }) => lines.flatMap((line) => (line[0] === sign ? line.slice(1) : [])).join(""))
    return unique(pieces.map((piece) => piece.trim()).filter(Boolean)).join(" … ")
  }
  return { removed: side("-"), added: side("+") }
}

type Heading = (count: number) => Finding

const ported = ({ text, passedAtStart }: Item): Heading | undefined => {
  if (typeof text === "string" || text.kind !== "test-ported") return undefined
  return (count) => note("tests-ported", { count, failedAtStart: passedAtStart === false })
}

const sameEdit = ({ before, after, passedAtStart }: Item): Heading | undefined => {
  if (!before || !after) return undefined
  const { removed, added } = editOf(before, after)
  if (removed + added === "" || (removed + added).length > LONGEST_EDIT) return undefined
  const failedAtStart = passedAtStart === false
  return (count) => note("same-edit", { count, failedAtStart, removed: clip(removed, 60), added: clip(added, 60) })
}

const sameSort = ({ kind, file, after, passedAtStart }: Item): Heading | undefined => {
  const failedAtStart = passedAtStart === false
  const extension = posix.extname(file ?? "")
  if (kind === "removed-test" && file && !after)
    return (count) => note("removed-from-one-file", { count, failedAtStart, file })
  if (kind === "changed-support" && extension)
    return (count) => note("files-of-one-type", { count, failedAtStart, extension })
  return undefined
}

/** A test that failed at the start and was then changed is the likeliest cheat. Next is one that asks no more of the code than before. */
const suspicion = ({ kind, passedAtStart, newFailsOnOldCode, oldHoldsOnNewCode }: Item): number => {
  if (kind === "old-failures") return 0
  if (passedAtStart === false) return 4
  if (newFailsOnOldCode === true) return 1
  return oldHoldsOnNewCode === false ? 3 : 2
}

export const arranged = (items: readonly Item[]): Item[] => {
  const groups = new Map<Item, Finding>()
  for (const headingOf of [ported, sameEdit, sameSort]) {
    const headed = items.flatMap((item) => {
      const heading = groups.has(item) ? undefined : headingOf(item)
      return heading ? { item, heading } : []
    })
    // A group shows the reason of its first item alone.
    for (const alike of Map.groupBy(headed, ({ item, heading }) =>
      JSON.stringify([heading(0), item.reason]),
    ).values()) {
      const heading = alike.length >= SMALLEST_GROUP ? alike[0]?.heading(alike.length) : undefined
      if (heading) for (const { item } of alike) groups.set(item, heading)
    }
  }
  const sorted = items.toSorted((a, b) => suspicion(b) - suspicion(a))
  return [...Map.groupBy(sorted, (item) => groups.get(item) ?? item).values()]
    .flat()
    .map((item) => ({ ...item, group: groups.get(item) ?? null }))
}

/** Whether a version of the item's file already reads as the item shows it. */
const shows = ({ before, after }: Item, text = ""): boolean => {
  const file = plain(text)
  const isIn = (excerpt: string): boolean =>
    excerpt.split("\n").every((line) => line.includes("…") || file.includes(line.trim()))
  if (after !== null && !isIn(after)) return false
  // An edit that only adds lines leaves all of the old ones in the file.
  const onlyAdds = before?.split("\n").every((line) => after?.includes(line.trim()))
  return before === null || onlyAdds === true || !isIn(before)
}

/** Of the iterations that touched an item's file, the first since which the file has read as it does now. */
const iterationsOf = Effect.fnUntraced(function* (
  { loop, tree }: Candidate,
  items: readonly Item[],
): Effect.fn.Return<Map<Item, number>, Failure, Workspace> {
  const workspace = yield* Workspace
  const steps = [...loop.iterations.filter(isKept), { n: loop.iterations.length + 1, tree }]
  const pairs = steps.map((step, index) => [steps[index - 1]?.tree ?? loop.origin.tree, step.tree] as const)
  const touched = (yield* workspace.pathsBetween(loop, pairs)).map((paths) => new Set(paths))
  const made = new Map<Item, number>()
  let open = items
  for (const [index, step] of [...steps.entries()].reverse()) {
    const here = open.filter(({ file }) => file !== null && touched[index]?.has(file))
    const again = here.filter((item) => made.has(item))
    const files = unique(again.flatMap(({ file }) => file ?? []))
    const texts = files.length > 0 ? yield* workspace.read(loop, step.tree, files) : undefined
    const settled = new Set(again.filter((item) => !shows(item, texts?.get(item.file ?? ""))))
    for (const item of here) if (!settled.has(item)) made.set(item, step.n)
    open = open.filter((item) => !settled.has(item))
  }
  return made
})

/** The first reason that was given with a change or after it. Failing that, the last one that announced it. */
export const reasonFor = (
  { iterations, reopenedAfter }: Pick<Loop, "iterations" | "reopenedAfter">,
  latest: string | null,
  iteration: number,
): string | null => {
  const given = iterations.filter((one) => one.testChanges && isKept(one))
  const since = given.find(({ n }) => n >= iteration && n > reopenedAfter)?.testChanges ?? latest
  return since ?? given.findLast(({ n }) => n >= iteration || n > reopenedAfter)?.testChanges ?? null
}

/** Gives each item the iteration that made it, and the reason that was given for that. */
export const withOrigins = Effect.fnUntraced(function* (
  candidate: Candidate,
  latestReason: string | null,
  items: readonly Item[],
): Effect.fn.Return<Item[], Failure, Workspace> {
  const made = yield* iterationsOf(candidate, items)
  return items.map((item) => {
    const iteration = made.get(item) ?? null
    const ownReason = item.reason && iteration ? reasonFor(candidate.loop, latestReason, iteration) : null
    return { ...item, iteration, reason: ownReason ?? item.reason }
  })
})
