import { extname } from "node:path"
import type { CheckContext, Evidence, Finding } from "@hermes-loop/core/plugin/source.ts"
import { Unreadable } from "../formats/unreadable.ts"
import * as say from "../words/coverage.ts"
import type { Sentence } from "../words/sentence.ts"
import { type Covered, coverageData, USUAL_REPORTS } from "./coverage-data.ts"
import { couldNotStart, exited, outputOf, summarize } from "./evidence.ts"
import type { CoverageOptions } from "./options.ts"
import { orUnreadable } from "./read-reports.ts"
import { type Run, run } from "./run.ts"

const MOST = { files: 10, ranges: 12 } as const
const TEST_FILE = /(^|\/)(tests?|__tests__|spec)\/|(^|\/)test_|[._](test|spec)\.\w+$|Tests?\.\w+$/

interface Tally {
  readonly covered: number
  readonly total: number
}

const sum = (files: readonly Tally[]): Tally => ({
  covered: files.reduce((count, file) => count + file.covered, 0),
  total: files.reduce((count, file) => count + file.total, 0),
})

/** Rounded down, so that 79.999 is never shown as the 80 that it missed. */
const percentOf = ({ covered, total }: Tally): number => (total ? Math.floor((10_000 * covered) / total) / 100 : 100)

/** Runs of uncovered lines. A line that cannot run does not break one. */
const gaps = (lines: Covered["lines"]): [first: number, last: number][] => {
  const ranges: [number, number][] = []
  let open: [number, number] | undefined
  for (const [line, hit] of [...(lines ?? [])].sort(([a], [b]) => a - b)) {
    if (hit) open = undefined
    else if (open) open[1] = line
    else {
      open = [line, line]
      ranges.push(open)
    }
  }
  return ranges
}

const leastCovered = (ctx: CheckContext, files: readonly Covered[], what: Sentence): Finding[] =>
  files
    .filter(({ covered, total }) => covered < total)
    .sort((a, b) => a.covered / a.total - b.covered / b.total || b.total - a.total)
    .slice(0, MOST.files)
    .map((coverage) => {
      const ranges = gaps(coverage.lines)
      const shown = ranges.slice(0, MOST.ranges).map(([first, last]) => (first === last ? first : `${first}-${last}`))
      const list = `${shown.join(", ")}${ranges.length > MOST.ranges ? ", …" : ""}`
      const share = `${percentOf(coverage)}% (${coverage.covered}/${coverage.total})`
      const message = list ? `${share}; ${what[ctx.lang]}: ${list}` : share
      return { message, file: coverage.file, ...(ranges[0] && { line: ranges[0][0] }), severity: "warning" }
    })

const onChangedLines = async (ctx: CheckContext, files: readonly Covered[]): Promise<Covered[]> => {
  if (files.every(({ lines }) => lines === undefined)) throw new Unreadable(say.needsLines)
  const changed = new Map(Object.entries(await ctx.changedLines()))
  return files.map(({ file, lines: all }) => {
    const numbers = (changed.get(file) ?? []).filter((line) => all?.has(line))
    const lines = new Map(numbers.map((line) => [line, all?.get(line) === true]))
    return { file, lines, covered: numbers.filter((line) => lines.get(line)).length, total: lines.size }
  })
}

/** Many runners leave out a file that no test loads. Its lines cannot be counted, so it is named. */
const unmeasured = async (ctx: CheckContext, files: readonly Covered[]): Promise<string[]> => {
  const known = new Set(files.map(({ file }) => file))
  const kinds = new Set(files.map(({ file }) => extname(file)))
  const changed = Object.keys(await ctx.changedLines())
  return changed.filter((file) => kinds.has(extname(file)) && !known.has(file) && !TEST_FILE.test(file))
}

interface Rule {
  readonly actual: number
  readonly least: number
  readonly broken: Sentence
}

const judge = async (ctx: CheckContext, options: CoverageOptions, result: Run, files: Covered[]): Promise<Evidence> => {
  const { covered, total } = sum(files)
  const percent = percentOf({ covered, total })
  if (total === 0) throw new Unreadable(say.noLines)
  const { min = 0, changedLinesMin } = options
  const start = (options.noDrop && ctx.baseline?.metrics?.percent) || 0
  const changed = changedLinesMin === undefined ? undefined : await onChangedLines(ctx, files)
  const absent = changed ? await unmeasured(ctx, files) : []
  const changedPercent = percentOf(sum(changed ?? []))

  const rules: Rule[] = [
    { actual: percent, least: min, broken: say.belowMinimum(min) },
    { actual: percent, least: start, broken: say.downFrom(start) },
    {
      actual: changedPercent,
      least: changedLinesMin ?? 0,
      broken: say.changedBelowMinimum(changedPercent, changedLinesMin ?? 0),
    },
  ]
  const broken = rules.filter(({ actual, least }) => actual < least)
  const commandFailed = result.exitCode !== 0
  return {
    status: broken.length > 0 || commandFailed ? "fail" : "pass",
    summary: summarize(ctx, [
      say.linesCovered(percent, covered, total),
      ...broken.map((rule) => rule.broken),
      absent.length > 0 && say.filesNotMeasured(absent.length),
      commandFailed && exited(result),
    ]),
    findings: [
      ...leastCovered(ctx, changed ?? [], say.changedLinesNotCovered),
      ...absent.map((file): Finding => ({ message: say.notInReport[ctx.lang], file, severity: "info" })),
      ...leastCovered(ctx, files, say.linesNotCovered),
    ],
    metrics: { linesCovered: covered, linesTotal: total, percent, ...(changed && { changedPercent }) },
    score: percent + (changed ? changedPercent : 0),
    ...(commandFailed && { output: outputOf(result) }),
  }
}

export const checkCoverage = async (ctx: CheckContext, options: CoverageOptions): Promise<Evidence> => {
  const reports = [options.report ?? []].flat()
  const result = await run(ctx, options.command, reports.length > 0 ? reports : USUAL_REPORTS)
  return (
    couldNotStart(ctx, result) ??
    orUnreadable(ctx, result, async () => judge(ctx, options, result, await coverageData(ctx, result, reports)))
  )
}
