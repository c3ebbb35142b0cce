import { relative } from "node:path"
import type { ExecResult } from "@hermes-loop/core/plugin/exec.ts"
import type { FormatOf, ReportContent, ReportText } from "@hermes-loop/core/plugin/format.ts"
import type { CheckContext, Evidence } from "@hermes-loop/core/plugin/source.ts"
import { type Kind, parseWith } from "../formats/format.ts"
import { fromFile, fromText } from "../formats/input.ts"
import { Unreadable, unknownFormat } from "../formats/unreadable.ts"
import * as say from "../words/formats.ts"
import type { Sentence } from "../words/sentence.ts"
import { exited, outputOf, summarize } from "./evidence.ts"
import type { Run } from "./run.ts"

const about = (file: string, { en, ko }: Sentence): Unreadable =>
  new Unreadable({ en: `${file}: ${en}`, ko: `${file}: ${ko}` })

export const readReport = <K extends Kind>(
  cwd: string,
  path: string,
  formats: readonly FormatOf<K>[],
): ReportContent[K] => {
  try {
    const input = fromFile(path)
    if (input.head.trim() === "") throw new Unreadable(say.emptyReport)
    const parsed = parseWith(formats, input)
    if (parsed !== undefined) return parsed
    throw unknownFormat(formats)
  } catch (error) {
    throw error instanceof Unreadable ? about(relative(cwd, path), error.words) : error
  }
}

/** Every report that the run wrote. Older files that a glob also matches are left-overs, and are passed over. */
export const readReports = <K extends Kind>(
  cwd: string,
  run: Run,
  patterns: readonly string[],
  formats: readonly FormatOf<K>[],
): ReportContent[K][] => {
  if (run.fresh.length > 0) return run.fresh.map((path) => readReport(cwd, path, formats))
  throw about(patterns.join(", "), run.stale.length > 0 ? say.staleReport : say.noReport)
}

/** All of stdout if that was kept, else its head and tail. */
export const stdoutOf = ({ stdout, stdoutFile }: ExecResult): ReportText =>
  stdoutFile === undefined ? fromText(stdout) : fromFile(stdoutFile)

export const lostOutput = (result: ExecResult): boolean => result.truncated && result.stdoutFile === undefined

/** A report that cannot be read is an `error`, unless the command failed, which explains it and is the news. */
export const orUnreadable = async <A>(
  ctx: CheckContext,
  result: ExecResult,
  judge: () => A | Promise<A>,
): Promise<A | Evidence> => {
  try {
    return await judge()
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error
    const failed = result.exitCode !== 0
    const summary = summarize(ctx, [failed && exited(result), error.words])
    return { status: failed ? "fail" : "error", summary, output: outputOf(result) }
  }
}
