/** Two versions of a text in two columns, or one above the other where the terminal is narrow. */
import { plain } from "@hermes-loop/core/operations/text.ts"
import type { Stretch } from "@hermes-loop/plugins/reports/approval.ts"
import type { Paint } from "./output.ts"

/** Each line starts with `-`, `+` or a space. */
type Row = readonly [left: string, right: string]

const NARROWEST = 90
const MOST_ROWS = 40

const marked = (mark: string, line: string | undefined): string =>
  line === undefined ? "" : `${mark} ${plain(line).replaceAll("\t", "  ").replaceAll("\n", " ")}`

/** A removed line stands beside the one that took its place. */
const rowsOf = (stretch: Stretch): Row[] => {
  if ("hidden" in stretch) return [["  …", "  …"]]
  if ("same" in stretch) return stretch.same.map((line) => [marked(" ", line), marked(" ", line)])
  const { before, after } = stretch
  return Array.from({ length: Math.max(before.length, after.length) }, (_, n) => [
    marked("-", before[n]),
    marked("+", after[n]),
  ])
}

export const sideBySide = (stretches: readonly Stretch[], titles: Row, width: number, paint: Paint): string[] => {
  const all = stretches.flatMap(rowsOf)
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
    const lefts = wrapped(left, cells)
    const rights = wrapped(right, width - 3 - cells)
    return Array.from({ length: Math.max(lefts.length, rights.length) }, (_, n) => {
      const gap = " ".repeat(Math.max(0, cells - Bun.stringWidth(lefts[n] ?? "")))
      return `${coloured(left, lefts[n] ?? "")}${gap} │ ${coloured(right, rights[n] ?? "")}`.trimEnd()
    })
  }
  return [...beside(titles).map((line) => paint("dim", line)), ...rows.flatMap(beside), ...more]
}
