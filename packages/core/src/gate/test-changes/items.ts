/** Changes as the person sees them, and the choice between asking the person and sending the claim back. */

import { type Finding, refusalsOf } from "../../domain/findings/finding.ts"
import type { Item } from "../../domain/findings/item.ts"
import { refusedTwice } from "../../domain/findings/repeats.ts"
import { hunksBetween } from "../../domain/patch.ts"
import { clip, plain } from "../../domain/text.ts"
import type { HarnessChange } from "../../plugin/toolchain.ts"
import { digestOf } from "../result.ts"
import type { Ruling, Submission } from "../rule.ts"

const WHOLE_UP_TO_LINES = 25
const MOST_LINES = 120
const LINE_BYTES = 400

type Sides = Pick<Item, "before" | "after">

/** What is left out is counted, so that nobody takes a part for the whole. */
const bounded = (lines: readonly string[]): string =>
  [...lines.slice(0, MOST_LINES), ...(lines.length > MOST_LINES ? [`… (+${lines.length - MOST_LINES})`] : [])]
    .map((line) => clip(line, LINE_BYTES))
    .join("\n")

/** Short texts are shown whole, and long ones where they differ. */
const excerpts = (sides: Sides): Sides => {
  const [before, after] = [sides.before, sides.after].map((text) => (text === null ? null : plain(text).trimEnd()))
  const whole = (text: string | null | undefined): string | null => (text == null ? null : bounded(text.split("\n")))
  const isShort = [before, after].every((text) => (text ?? "").split("\n").length <= WHOLE_UP_TO_LINES)
  const hunks = before && after && !isShort ? hunksBetween(`${before}\n`, `${after}\n`, 2) : []
  if (hunks.length === 0) return { before: whole(before), after: whole(after) }
  const side = (sign: string): string =>
    bounded(
      hunks.flatMap(({ lines }) => [
        "…",
        ...lines.flatMap((line) => (line[0] === " " || line[0] === sign ? line.slice(1) : [])),
      ]),
    )
  return { before: side("-"), after: side("+") }
}

type Described = Pick<Item, "kind" | "text"> & Partial<Item>

/** Its digest covers the whole of both texts, and `also`. */
export const itemOf = (described: Described, ...also: readonly unknown[]): Item => {
  const { kind, file = null, test = null, before = null, after = null } = described
  return {
    reason: null,
    passedAtStart: null,
    oldHoldsOnNewCode: null,
    newFailsOnOldCode: null,
    iteration: null,
    group: null,
    opinion: null,
    ...described,
    file,
    test,
    ...excerpts({ before, after }),
    digest: digestOf(kind, file, test, before, after, ...also),
  }
}

/** Both sides of a changed file. Of a file that holds code too, `before` is the part that judges. */
export interface FileChange extends Sides {
  /** Git's entry for the new side, since two files of bytes may read as the same text. */
  readonly entry: unknown
}

type Changed = Pick<HarnessChange, "path" | "mixed">

export const fileChangeOf = ({ candidate: { comparison } }: Submission, { path, mixed }: Changed): FileChange => ({
  before: mixed?.oldTests ?? comparison.before(path) ?? null,
  after: comparison.after(path) ?? null,
  entry: mixed ? null : comparison.changeTo(path)?.after,
})

export const fileItem = (
  claim: Submission,
  change: Changed,
  described: Described,
  ...also: readonly unknown[]
): Item => {
  const { entry, ...sides } = fileChangeOf(claim, change)
  return itemOf({ file: change.path, ...sides, ...described }, entry, ...also)
}

/** A reason that was given for an earlier iteration stands until the person has answered. */
const reasonOf = ({ candidate: { loop }, testChanges }: Submission): string | null =>
  testChanges ?? loop.iterations.slice(loop.reopenedAfter).findLast((it) => it.testChanges)?.testChanges ?? null

/** What decides whether a change is put to the person. */
export interface Asking {
  readonly reason: string | null
  readonly hasAgent: boolean
  readonly approved: readonly string[]
  /** Since the person last answered. */
  readonly earlierRefusals: readonly Finding[]
}

export const askingOf = (claim: Submission): Asking => {
  const { iterations, reopenedAfter, approved } = claim.candidate.loop
  const claims = iterations.slice(reopenedAfter).filter(({ verdict }) => verdict !== "blocked")
  return { reason: reasonOf(claim), hasAgent: claim.hasAgent, approved, earlierRefusals: claims.flatMap(refusalsOf) }
}

/** With no reason the claim goes back once, and the same claim again goes to the person. Each refusal needs its `rule`. */
export const askOrSendBack = (asking: Asking, items: readonly Item[], refusals: readonly Finding[]): Ruling => {
  const { reason, hasAgent, approved, earlierRefusals } = asking
  const isApproved = items.every(({ digest }) => approved.includes(digest))
  const goesToPerson = reason !== null || !hasAgent || isApproved || refusedTwice(refusals, earlierRefusals).length > 0
  return goesToPerson ? { items: items.map((item) => ({ ...item, reason })) } : { findings: refusals }
}
