import type { LintReport } from "@hermes-loop/core/plugin/format.ts"
import type { CheckContext, Evidence, Finding } from "@hermes-loop/core/plugin/source.ts"
import { Unreadable } from "../formats/unreadable.ts"
import * as say from "../words/lint.ts"
import type { Sentence } from "../words/sentence.ts"
import { couldNotStart, exited, outputOf, summarize } from "./evidence.ts"
import { newFindings } from "./new-findings.ts"
import type { LintOptions } from "./options.ts"
import { type Folder, projectPaths } from "./paths.ts"
import { type ReadFindings, readFindings, silentCuts } from "./read-findings.ts"
import { orUnreadable } from "./read-reports.ts"
import { type Run, run } from "./run.ts"

const RANK = { error: 0, warning: 1, info: 2 } as const
/** From here up, the shell reports a signal: the linter did not end by itself. */
const SIGNALLED = 128

const rank = ({ severity = "error" }: Finding): number => RANK[severity]

const findingsOf = (folder: Folder, reports: readonly LintReport[]): Finding[] => {
  const { inText, relative } = projectPaths(folder)
  return reports
    .flatMap((report) => report.findings)
    .map(({ message, file, line, severity }) => ({
      message: inText(message),
      ...(file && { file: relative(file) }),
      ...(line && { line }),
      severity,
    }))
    .sort((a, b) => rank(a) - rank(b))
}

interface Verdict {
  /** The findings that fail the check. */
  readonly offending: readonly Finding[]
  /** Whether the exit code is acceptable. */
  readonly exitHolds: boolean
  readonly words?: Sentence
}

const clean = (result: Run, counted: readonly Finding[]): Verdict => ({
  offending: counted,
  exitHolds: result.exitCode === 0,
})

const noNew = async (ctx: CheckContext, result: Run, counted: readonly Finding[], all: number): Promise<Verdict> => {
  const { baseline } = ctx
  // A linter exits non-zero for old findings too. That is excused only where it did so at the start.
  const excused = all > 0 && result.exitCode < SIGNALLED && baseline?.metrics?.exitCode !== 0
  const exitHolds = result.exitCode === 0 || excused
  if (!baseline) return { offending: [], exitHolds, words: say.takenAsBaseline }
  const changes = { files: ctx.changedFiles, lines: counted.length > 0 ? await ctx.changedLines() : {} }
  const offending = newFindings(baseline.findings ?? [], counted, changes)
  return { offending, exitHolds, words: say.newFindings(offending.length) }
}

const judge = async (
  ctx: CheckContext,
  options: LintOptions,
  result: Run,
  { reports, missing }: ReadFindings,
): Promise<Evidence> => {
  const { mode = "clean", failOn = mode === "clean" ? "error" : "warning" } = options
  const missesCounted = missing !== undefined && RANK[missing] <= RANK[failOn]
  if (missesCounted && mode === "no-new") throw new Unreadable(say.cannotTellNew)
  const findings = findingsOf(ctx, reports)
  const counted = findings.filter((finding) => rank(finding) <= RANK[failOn])
  const { offending, exitHolds, words } =
    mode === "clean" ? clean(result, counted) : await noNew(ctx, result, counted, findings.length)

  const [errors = 0, warnings = 0] = [RANK.error, RANK.warning].map(
    (of) => findings.filter((f) => rank(f) === of).length,
  )
  const counts = say.counts(errors, warnings)
  const unexplained = !exitHolds && offending.length === 0
  const status = exitHolds && offending.length === 0 ? "pass" : "fail"
  // The baseline must list every finding. A later failure lists the new ones, which are all that need mending.
  const listed = mode === "no-new" && offending.length > 0 ? offending : findings
  // Warnings fail a linter that is told to allow none. A crash with no findings at all has no score.
  const remaining = unexplained && mode === "clean" ? errors + warnings : offending.length
  const byExitCode = unexplained || (missing !== undefined && findings.length === 0)
  const caveats = [
    ...(missesCounted ? [say.notAllRead] : []),
    ...(mode === "no-new" ? silentCuts(ctx, result, findings) : []),
  ]
  return {
    status,
    summary: summarize(ctx, [
      byExitCode && exited(result),
      !(byExitCode && !findings.length) && counts,
      missing && say.notAllRead,
      words,
    ]),
    ...(caveats.length > 0 && { caveats: caveats.map((caveat) => caveat[ctx.lang]) }),
    ...(listed.length > 0 && { findings: listed }),
    metrics: { errors, warnings, ...(mode === "no-new" && { new: offending.length, exitCode: result.exitCode }) },
    ...((status === "pass" || remaining > 0) && { score: 0 - remaining }),
    ...(unexplained && { output: outputOf(result) }),
  }
}

export const checkLint = async (ctx: CheckContext, options: LintOptions): Promise<Evidence> => {
  const reports = [options.report ?? []].flat()
  const result = await run(ctx, options.command, reports)
  const read = (): ReadFindings => readFindings(ctx, result, reports)
  return couldNotStart(ctx, result) ?? orUnreadable(ctx, result, () => judge(ctx, options, result, read()))
}
