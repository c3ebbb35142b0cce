import { type CoverageFormat, markLine } from "./format.ts"
import { malformed } from "./unreadable.ts"

/** LCOV tracefiles. Lines are counted from `DA` records, and `LF` and `LH` are not trusted. */
export const lcov: CoverageFormat = (input) => {
  if (!/^[ \t]*SF:/m.test(input.head)) return undefined
  const files = new Map<string, Map<number, boolean>>()
  let lines: Map<number, boolean> | undefined
  for (const raw of input.lines()) {
    const record = raw.trim()
    if (record.startsWith("DA:")) {
      const [, line, hits] = record.match(/^DA:\s*(\d+)\s*,\s*(-?\d[\d.e+]*)\s*(?:,|$)/) ?? []
      if (!lines || !line) throw malformed("LCOV", record)
      markLine(lines, Number(line), Number(hits) > 0)
    } else if (record.startsWith("SF:")) {
      if (lines) throw malformed("LCOV", `no end_of_record before ${record}`)
      const file = record.slice(3).trim()
      lines = files.get(file) ?? new Map<number, boolean>()
      files.set(file, lines)
    } else if (record === "end_of_record") lines = undefined
  }
  if (lines) throw malformed("LCOV", "no last end_of_record")
  return Array.from(files, ([file, lines]) => ({ file, lines }))
}
