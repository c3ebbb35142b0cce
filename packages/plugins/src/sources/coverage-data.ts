/** Finds the coverage of a run, and ties its paths to the project's files. */

import { existsSync } from "node:fs"
import { isAbsolute, resolve } from "node:path"
import type { FileCoverage } from "@hermes-loop/core/plugin/format.ts"
import type { CheckContext } from "@hermes-loop/core/plugin/source.ts"
import { goModuleAt } from "../ecosystems/go/runner-results.ts"
import { markLine } from "../formats/format.ts"
import { formatsOf } from "../formats/index.ts"
import { Unreadable } from "../formats/unreadable.ts"
import { coverageOf, type RunnerStart, resultsOf } from "../runners/captures.ts"
import * as say from "../words/coverage.ts"
import { projectPaths } from "./paths.ts"
import { readReport, readReports } from "./read-reports.ts"
import type { Run } from "./run.ts"

/** Where tools write coverage by default, the most detailed first. They tell the same story, so one is read. */
export const USUAL_REPORTS = [
  "coverage/lcov.info",
  "lcov.info",
  "coverage.lcov",
  "coverage.xml",
  "coverage/cobertura-coverage.xml",
  "cobertura.xml",
  "coverage.out",
  "cover.out",
  "coverage.txt",
  "target/site/jacoco/jacoco.xml",
  "build/reports/jacoco/test/jacocoTestReport.xml",
  "coverage/coverage-final.json",
  "coverage/clover.xml",
  "coverage/coverage-summary.json",
]

export interface Covered {
  readonly file: string
  readonly covered: number
  readonly total: number
  readonly lines: ReadonlyMap<number, boolean> | undefined
}

/** Reports spell a path from the runner's folder, a source root, a Go module or a Java package. */
const locate = (ctx: CheckContext, base: string, files: readonly FileCoverage[]): FileCoverage[] => {
  const { relative } = projectPaths(ctx)
  const inGoModule = goModuleAt(base)
  return files.map((coverage) => {
    const spelled = coverage.file.replaceAll("\\", "/")
    const candidates = [...(coverage.roots ?? []), "."].map((root) => resolve(base, root, spelled))
    const found = [inGoModule(spelled) ?? [], candidates].flat().find(existsSync)
    if (found) return { ...coverage, file: relative(found) }
    const alike = ctx.changedFiles.filter((file) => file.endsWith(`/${spelled}`) || spelled.endsWith(`/${file}`))
    return { ...coverage, file: alike.length === 1 && alike[0] ? alike[0] : relative(spelled) }
  })
}

/** What the runners measured at our asking. Some count the tests themselves, which would flatter the figure. */
const measured = async (ctx: CheckContext, start: RunnerStart): Promise<FileCoverage[]> => {
  const report = coverageOf(start)
  if (report === undefined || Bun.file(report).size === 0) return []
  const { relative } = projectPaths(ctx)
  const testFiles = new Set((await resultsOf(ctx, start))?.tests.map(({ file }) => file && relative(file)))
  return locate(ctx, start.cwd, readReport(ctx.cwd, report, formatsOf("coverage"))).filter(
    ({ file }) => !testFiles.has(file) && !isAbsolute(file) && !/(^|\/)(conftest\.py$|node_modules\/)/.test(file),
  )
}

const gather = async (ctx: CheckContext, run: Run, reports: readonly string[]): Promise<FileCoverage[]> => {
  const formats = formatsOf("coverage", ctx.formats)
  if (reports.length > 0) return locate(ctx, ctx.cwd, readReports(ctx.cwd, run, reports, formats).flat())
  const [usual] = run.fresh
  if (usual) return locate(ctx, ctx.cwd, readReport(ctx.cwd, usual, formats))
  const files = (await Promise.all(run.starts.map((start) => measured(ctx, start)))).flat()
  if (files.length > 0) return files
  throw new Unreadable(say.notMeasured)
}

const merge = (file: string, parts: readonly FileCoverage[]): Covered => {
  const [lines, ...others] = parts.flatMap((part) => part.lines ?? [])
  if (lines) for (const other of others) for (const [line, hit] of other) markLine(lines, line, hit)
  // Counts cannot be merged, so the best of them is a floor.
  const [counts] = parts.flatMap((part) => part.counts ?? []).sort((a, b) => b.covered - a.covered)
  let covered = 0
  for (const hit of lines?.values() ?? []) if (hit) covered++
  return { file, lines, ...(counts ?? { covered, total: lines?.size ?? 0 }) }
}

/** Each file once, however many reports name it. */
export const coverageData = async (ctx: CheckContext, run: Run, reports: readonly string[]): Promise<Covered[]> =>
  Array.from(
    Map.groupBy(await gather(ctx, run, reports), ({ file }) => file),
    ([file, parts]) => merge(file, parts),
  )
