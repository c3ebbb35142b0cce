import type { FileCoverage } from "@hermes-loop/core/plugin/format.ts"
import { type CoverageFormat, markLine } from "./format.ts"
import { malformed } from "./unreadable.ts"

const MODE = /^[ \t]*mode: (?:set|count|atomic)[ \t]*$/m
const BLOCK = /^(.+):((\d+)\.\d+,(\d+)\.\d+)\s+(\d+)\s+(\d+)$/
const MAX_BLOCK_LINES = 1_000_000

interface Block {
  readonly first: number
  readonly last: number
  readonly statements: number
  readonly covered: boolean
}

const coverageOf = (file: string, blocks: Iterable<Block>): FileCoverage => {
  const lines = new Map<number, boolean>()
  const counts = { covered: 0, total: 0 }
  for (const { first, last, statements, covered } of blocks) {
    counts.total += statements
    if (covered) counts.covered += statements
    for (let line = first; line <= last && statements > 0; line++) markLine(lines, line, covered)
  }
  return { file, lines, counts }
}

/** Go's `-coverprofile`. It counts statements, as `go tool cover` does, with repeats of a block merged. */
export const goCoverprofile: CoverageFormat = (input) => {
  if (!MODE.test(input.head)) return undefined
  const files = new Map<string, Map<string, Block>>()
  for (const raw of input.lines()) {
    const record = raw.trim()
    if (record === "" || MODE.test(record)) continue
    const [, file, span = "", first, last, statements, hits] = record.match(BLOCK) ?? []
    if (!file || Number(last) - Number(first) > MAX_BLOCK_LINES) throw malformed("Go coverprofile", record)
    const blocks = files.get(file) ?? new Map<string, Block>()
    files.set(file, blocks)
    const covered = Number(hits) > 0 || blocks.get(span)?.covered === true
    blocks.set(span, { first: Number(first), last: Number(last), statements: Number(statements), covered })
  }
  return Array.from(files, ([file, blocks]) => coverageOf(file, blocks.values()))
}
