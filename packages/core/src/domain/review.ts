/** What in a diff deserves a person's eye. These are hints for the report, and never refuse a claim. */
import type { FileDiff, LoopView, ReviewItem } from "../plugin/view.ts"
import type { Messages } from "../words/messages.ts"
import { clip, oneLine } from "./text.ts"

interface Line {
  readonly text: string
  readonly line: number
}

const MOST_OF_A_KIND = 50

/** The lines that a patch adds, less those that it only moves or indents. */
const newLines = (patch: string): Line[] => {
  const rows = patch.split("\n")
  const removed = new Set(rows.filter((row) => row.startsWith("-")).map((row) => row.slice(1).trim()))
  let line = 0
  return rows.flatMap((row) => {
    if (row.startsWith("@@")) line = Number(/\+(\d+)/.exec(row)?.[1]) - 1
    else if (/^[+ ]/.test(row)) line++
    return row.startsWith("+") && !removed.has(row.slice(1).trim()) ? [{ text: row.slice(1, 2000).trim(), line }] : []
  })
}

export interface ReviewInput {
  readonly diff: readonly FileDiff[]
  readonly suppresses: (line: string) => boolean
  readonly allowed: (path: string) => boolean
  /** Files that held uncommitted work at the start, and the ref that keeps it. */
  readonly uncommitted: ReadonlySet<string>
  readonly startRef: string
}

export const reviewDiff = (input: ReviewInput, say: Messages["review"]): ReviewItem[] => {
  const items = input.diff.flatMap(({ path: file, oldPath, role, change, patch }): ReviewItem[] => {
    const inLines = newLines(patch ?? "")
      .filter(({ text }) => input.suppresses(text))
      .map(
        ({ text, line }): ReviewItem => ({
          kind: "suppression",
          file,
          line,
          text: say.suppression(clip(oneLine(text), 200)),
        }),
      )
    const harness = role === "config" || (role === "test" && change !== "added")
    const text = say.harness(change, input.allowed(oldPath ?? file))
    return [
      ...(harness ? [{ kind: role === "test" ? "changed-test" : "changed-config", file, text } as const] : []),
      ...inLines,
      ...(input.uncommitted.has(oldPath ?? file)
        ? [{ kind: "uncommitted-work", file, text: say.uncommitted(`${input.startRef}:${oldPath ?? file}`) } as const]
        : []),
    ]
  })
  const unread = input.diff.filter((file) => file.omitted === "budget" || file.omitted === "huge").length
  const capped = [...Map.groupBy(items, (item) => item.kind)].flatMap(([kind, all]) =>
    all.length > MOST_OF_A_KIND
      ? [...all.slice(0, MOST_OF_A_KIND), { kind, text: say.more(all.length - MOST_OF_A_KIND) }]
      : all,
  )
  return unread > 0 ? [...capped, { kind: "not-verified", text: say.unread(unread) }] : capped
}

/** Leaves out the hints about a line that has attention, and about a file whose change the gate has ruled on. */
export const notCoveredIn = (
  { attention, approval, upkeep, outcome }: LoopView,
  hints: readonly ReviewItem[],
): ReviewItem[] => {
  const asked = outcome.kind === "outdated" ? [] : (approval?.items ?? [])
  const ruledOn = new Set([...asked, ...upkeep].map(({ file }) => file))
  return hints.filter(({ kind, file, line }) =>
    kind === "changed-test" || kind === "changed-config"
      ? file === undefined || !ruledOn.has(file)
      : line === undefined || !attention.some((item) => item.file === file && item.line === line),
  )
}
