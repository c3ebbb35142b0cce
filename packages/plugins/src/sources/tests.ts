import { existsSync } from "node:fs"
import { join } from "node:path"
import type { ExecResult } from "@hermes-loop/core/plugin/exec.ts"
import type { CheckContext, Evidence } from "@hermes-loop/core/plugin/source.ts"
import { MAKEFILES } from "../ecosystems/make/parse.ts"
import * as say from "../words/tests.ts"
import { couldNotStart, exited, foundNoTests, outputOf, summarize } from "./evidence.ts"
import { type Run, run } from "./run.ts"
import { withUnreached } from "./unreached.ts"

/** Every format that a command may print its results in has one of these near its start. */
const PRINTED_RESULTS =
  /^(?:TAP version \d|1\.\.\d|running \d+ test|\s*<(?:test|assembl|\?xml)|\{.*"Action"|.*"results" ?: ?\{)/im

/** The line that says most of why a run failed. */
const causeOf = (failed: ExecResult): string => {
  const lines = (outputOf(failed) ?? "").split("\n").map((line) => line.trim())
  return (lines.find((line) => /^\W*\w*error\b/i.test(line)) ?? lines.at(-1) ?? "").slice(0, 200)
}

const byExitCode = (ctx: CheckContext, result: Run): Evidence => {
  const summary = summarize(ctx, [exited(result), say.noPerTestResults])
  if (result.exitCode !== 0) return { status: "fail", summary, output: outputOf(result) }
  const caveat = result.hookFailure && say.failsWithHooks(result.command, causeOf(result.hookFailure))[ctx.lang]
  return { status: "pass", summary, ...(caveat && { caveats: [caveat] }) }
}

const checkOnce = async (ctx: CheckContext, command: string, reports: readonly string[]): Promise<Evidence> => {
  const result = await run(ctx, command, reports)
  const unstarted = couldNotStart(ctx, result)
  if (unstarted) return unstarted
  const mayHaveResults =
    result.starts.length > 0 ||
    reports.length > 0 ||
    ctx.formats.length > 0 ||
    foundNoTests(result) ||
    PRINTED_RESULTS.test(result.stdout)
  // The parsers are loaded only when there is something for them to read.
  const evidence = mayHaveResults && (await (await import("./test-results.ts")).byResults(ctx, result, reports))
  if (evidence && (reports.length > 0 || result.starts.length === 0)) return evidence
  return withUnreached(ctx, result, evidence || byExitCode(ctx, result))
}

/** It passed without running tests that it ran at the start, and make may be why. */
const mayBeUpToDate = (ctx: CheckContext, command: string, evidence: Evidence): boolean => {
  if (evidence.status !== "pass" || !ctx.baseline?.tests?.length) return false
  if (evidence.tests !== undefined && evidence.incomplete === undefined) return false
  return /\bg?make\b/.test(command) || MAKEFILES.some((name) => existsSync(join(ctx.cwd, name)))
}

export const checkTests = async (ctx: CheckContext, command: string, reports: readonly string[]): Promise<Evidence> => {
  const evidence = await checkOnce(ctx, command, reports)
  if (!mayBeUpToDate(ctx, command, evidence)) return evidence
  const { remakingTests } = await import("./remake.ts")
  return checkOnce(ctx, await remakingTests(ctx, command), reports)
}
