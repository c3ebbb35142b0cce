/** Puts the fate of each starting test into words: as upkeep, as attention, or as an item for the person. */

import type { Item } from "../../domain/findings/item.ts"
import { clip, oneLine, someOf, unique } from "../../domain/text.ts"
import type { Attention } from "../../plugin/attention.ts"
import type { Lang } from "../../plugin/exec.ts"
import { messages } from "../../words/messages.ts"
import type { Found } from "../rule.ts"
import type { Fate } from "./fates.ts"
import type { Written } from "./files.ts"
import { itemOf } from "./items.ts"

const MOST_UPKEEP_IN_A_FILE = 10
const MOST_DOUBTS_IN_A_FILE = 3

export const needsPerson = ({ outcome }: Fate): boolean => ["changed", "removed", "skipped"].includes(outcome)

const lostIn = ({ lost }: Fate): string =>
  someOf(
    lost.map(({ text }) => clip(oneLine(text), 120)),
    2,
  )

/** Rows that are written elsewhere in the file come first. */
const textOf = ({ text, indent, rows, start, end }: Written): string => {
  const outside = rows.filter((row) => row.start < start || row.end > end).map((row) => row.text)
  return [...outside, text.replaceAll(`\n${indent}`, "\n")].join("\n")
}

export const itemFor = (fate: Fate, lang: Lang, newFailsOnOldCode: boolean | null): Item => {
  const say = messages(lang).approval
  const { outcome, label, before, after } = fate
  const removed =
    fate.lost.length > 0
      ? say.partlyRemoved(label, lostIn(fate))
      : after.length > 0
        ? say.runsLess(label)
        : say.removed(label)
  return itemOf(
    {
      kind: `${outcome}-test`,
      text:
        outcome === "changed"
          ? (fate.holds === false ? say.changed : say.changedUntried)(label)
          : outcome === "skipped"
            ? say.skipped(label)
            : removed,
      file: fate.file ?? null,
      test: fate.name,
      before: before ? textOf(before) : null,
      after: after.length > 0 ? after.map(textOf).join("\n\n") : null,
      passedAtStart: fate.passedAtStart,
      oldHoldsOnNewCode: fate.holds,
      newFailsOnOldCode,
    },
    label,
  )
}

export const upkeepOf = (fates: readonly Fate[], lang: Lang): Found["upkeep"] => {
  const say = messages(lang).upkeep
  const kept = fates.filter(({ outcome, holds }) => (outcome === "moved" || outcome === "reworded") && holds !== false)
  const sentence = ({ label, name, file, after }: Fate): string => {
    const places = unique(after.map((heir) => (heir.file === file ? heir.name : `${heir.file} › ${heir.name}`)))
    if (places.length === 0) return say.retitled(label)
    return places.join() === name ? say.reworded(label) : say.livesOn(label, someOf(places, 3))
  }
  return [...Map.groupBy(kept, ({ file }) => file ?? null)].flatMap(([file, some]) =>
    some.length > MOST_UPKEEP_IN_A_FILE
      ? {
          file,
          text: say.many(
            some.length,
            someOf(
              some.map(({ label }) => label),
              2,
            ),
          ),
        }
      : some.map((fate) => ({ file, text: sentence(fate) })),
  )
}

export const doubtsOf = (fates: readonly Fate[], lang: Lang): Attention[] => {
  const say = messages(lang).doubt
  const sentence = (fate: Fate): string => {
    if (fate.outcome === "unwatched") return say.unwatched(fate.label)
    return fate.lost.length > 0 ? say.noLongerAsserts(fate.label, lostIn(fate)) : say.doesLess(fate.label)
  }
  const doubtful = fates.filter(({ outcome }) => outcome === "weakened" || outcome === "unwatched")
  return [...Map.groupBy(doubtful, ({ file }) => file ?? null)].flatMap(([file, some]) => {
    const [shown, rest] = [some.slice(0, MOST_DOUBTS_IN_A_FILE), some.slice(MOST_DOUBTS_IN_A_FILE)]
    return [
      ...shown.map((fate) => ({
        text: sentence(fate),
        line: fate.after.find((heir) => heir.file === file)?.line ?? null,
      })),
      ...(rest.length > 0 ? [{ text: say.more(someOf(rest.map(({ label }) => label))), line: null }] : []),
    ].map((doubt) => ({ kind: "weakened-test", file, ...doubt }))
  })
}
