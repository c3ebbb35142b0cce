/** Finds the findings of a run, and what is missing from them. */

import type { LintReport } from "@hermes-loop/core/plugin/format.ts"
import type { CheckContext, Finding } from "@hermes-loop/core/plugin/source.ts"
import { parseWith } from "../formats/format.ts"
import { formatsOf } from "../formats/index.ts"
import { fromText, plain } from "../formats/input.ts"
import { runnersOf } from "../runners/index.ts"
import * as say from "../words/lint.ts"
import type { Sentence } from "../words/sentence.ts"
import { lostOutput, readReports, stdoutOf } from "./read-reports.ts"
import type { Run } from "./run.ts"
import { unreadLevel } from "./unread-findings.ts"

const KEPT_STDERR_BYTES = 2 ** 20

export interface ReadFindings {
  readonly reports: readonly LintReport[]
  /** The worst level of the findings that are known to be missing. */
  readonly missing: "error" | "warning" | undefined
}

const printed = (ctx: CheckContext, result: Run): ReadFindings => {
  const formats = formatsOf("lint", ctx.formats)
  const reports = [stdoutOf(result), fromText(result.stderr)].flatMap((input) => parseWith(formats, input) ?? [])
  const lost = reports.length > 0 && (lostOutput(result) || Buffer.byteLength(result.stderr) > KEPT_STDERR_BYTES)
  if (lost || reports.some(({ partial }) => partial)) return { reports, missing: "error" }
  const findings = reports.length > 0 ? reports.flatMap((report) => report.findings) : undefined
  return { reports, missing: unreadLevel(plain(`${result.stdout}\n${result.stderr}`).replaceAll("\r", ""), findings) }
}

const written = (ctx: CheckContext, result: Run, patterns: readonly string[]): ReadFindings => {
  const reports = readReports(ctx.cwd, result, patterns, formatsOf("lint", ctx.formats))
  return { reports, missing: reports.some(({ partial }) => partial) ? "error" : undefined }
}

export const readFindings = (ctx: CheckContext, result: Run, patterns: readonly string[]): ReadFindings =>
  patterns.length > 0 ? written(ctx, result, patterns) : printed(ctx, result)

/** A linter that was started past its shim still has its limits on. */
export const silentCuts = (ctx: CheckContext, result: Run, findings: readonly Finding[]): Sentence[] =>
  runnersOf(ctx)
    .filter(({ name }) => !result.starts.some(({ runner }) => runner === name))
    .filter(({ mayHaveCut }) => mayHaveCut?.(plain(result.stdout), findings))
    .map(({ name }) => say.mayHaveCut(name))
