/** What in a diff deserves a person's eye. These are hints for the report, and never refuse a claim. */
import type { FileDiff, ReviewItem } from "../plugin/view.ts"
import type { Messages } from "./messages.ts"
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

const IMPORT = /^\s*(import|from|use|export .* from|#include)\b|\brequire\(/
/** Round numbers and type names are in most code by chance. */
const COMMONPLACE = /^(\d|10*|0\.\d|0+|24|60|255|1024|string|number|object|function|boolean|undefined|utf-?8)$/

export const literalsIn = (text: string): string[] =>
  text
    .split("\n")
    .filter((line) => line.length < 2000 && !IMPORT.test(line))
    .flatMap((line) => [...line.matchAll(/(["'`])((?:(?!\1).){3,80})\1|(?<![\w.])\d+(?:\.\d+)?(?![\w])/g)])
    .map((match) => match[2] ?? match[0])
    .filter((literal) => !COMMONPLACE.test(literal))

export interface ReviewInput {
  readonly diff: readonly FileDiff[]
  /** The literals of the starting tests. */
  readonly testLiterals: ReadonlySet<string>
  readonly suppresses: (line: string) => boolean
  readonly allowed: (path: string) => boolean
  /** Files that held uncommitted work at the start, and the ref that keeps it. */
  readonly uncommitted: ReadonlySet<string>
  readonly startRef: string
}

export const reviewDiff = (input: ReviewInput, say: Messages["review"]): ReviewItem[] => {
  const items = input.diff.flatMap(({ path: file, oldPath, role, change, patch }): ReviewItem[] => {
    const oldLiterals = new Set(literalsIn((patch ?? "").replace(/^[+@].*/gm, "")))
    const inLines = newLines(patch ?? "").flatMap(({ text, line }): ReviewItem[] => {
      const shown = clip(oneLine(text), 200)
      if (input.suppresses(text)) return [{ kind: "suppression", file, line, text: say.suppression(shown) }]
      const decides = role === "code" && /==|\?|\b(return|case|if|match)\b|=>/.test(text)
      const copied = decides && literalsIn(text).find((one) => input.testLiterals.has(one) && !oldLiterals.has(one))
      return copied ? [{ kind: "hard-coding", file, line, text: say.hardCoding(copied, shown) }] : []
    })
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
