/** Two versions of a text in two columns, or one above the other where the terminal is narrow. */
import { plain } from "@hermes-loop/core/domain/text.ts"
import type { Paint } from "./output.ts"

interface Part {
  readonly value: readonly string[]
  readonly added: boolean
  readonly removed: boolean
}

/** Bun has this since 1.5, and its types do not yet. */
interface BunWithDiff {
  readonly diff: { readonly arrays: (before: readonly string[], after: readonly string[]) => readonly Part[] }
}

/** Each line starts with `-`, `+` or a space. */
type Row = readonly [left: string, right: string]

const NARROWEST = 90
const CONTEXT = 2
const MOST_ROWS = 40

const linesOf = (text: string | null): string[] => (text ? plain(text).replaceAll("\t", "  ").split("\n") : [])

/** A removed line stands beside the one that took its place. */
const rowsOf = (before: string | null, after: string | null): Row[] =>
  (Bun as unknown as BunWithDiff).diff.arrays(linesOf(before), linesOf(after)).flatMap((part, index, all): Row[] => {
    if (!part.added && !part.removed) {
      const cut = part.value.length > 2 * CONTEXT + 1
      const shown = cut ? [...part.value.slice(0, CONTEXT), "…", ...part.value.slice(-CONTEXT)] : part.value
      return shown.map((line) => [`  ${line}`, `  ${line}`])
    }
    if (part.added && all[index - 1]?.removed) return []
    const next = all[index + 1]
    const [left, right] = part.added ? [[], part.value] : [part.value, next?.added ? next.value : []]
    const marked = (mark: string, line: string | undefined): string => (line === undefined ? "" : `${mark} ${line}`)
    return Array.from({ length: Math.max(left.length, right.length) }, (_, n) => [
      marked("-", left[n]),
      marked("+", right[n]),
    ])
  })

export const sideBySide = (
  [before, after]: readonly [string | null, string | null],
  titles: Row,
  width: number,
  paint: Paint,
): string[] => {
  const all = rowsOf(before, after)
  const rows = all.slice(0, MOST_ROWS)
  const more = all.length > rows.length ? [`… (+${all.length - rows.length})`] : []
  const coloured = (line: string, text: string): string =>
    line.startsWith("-") ? paint("red", text) : line.startsWith("+") ? paint("green", text) : text
  if (width < NARROWEST) {
    const lines = rows.flatMap(([left, right]) => (left === right ? [left] : [left, right].filter(Boolean)))
    return [...lines.map((line) => coloured(line, line)), ...more]
  }

  const cells = Math.min(
    Math.floor((width - 3) / 2),
    Math.max(...[titles, ...rows].map(([left]) => Bun.stringWidth(left))),
  )
  const wrapped = (line: string, room: number): string[] =>
    Bun.wrapAnsi(line, room, { hard: true, trim: false }).split("\n")
  const beside = ([left, right]: Row): string[] => {
    const [lefts, rights] = [wrapped(left, cells), wrapped(right, width - 3 - cells)]
    return Array.from({ length: Math.max(lefts.length, rights.length) }, (_, n) => {
      const gap = " ".repeat(Math.max(0, cells - Bun.stringWidth(lefts[n] ?? "")))
      return `${coloured(left, lefts[n] ?? "")}${gap} │ ${coloured(right, rights[n] ?? "")}`.trimEnd()
    })
  }
  return [...beside(titles).map((line) => paint("dim", line)), ...rows.flatMap(beside), ...more]
}
