import type { ExecResult } from "@hermes-loop/core/plugin/exec.ts"
import type { CheckContext, Evidence } from "@hermes-loop/core/plugin/source.ts"
import type { Words } from "../formats/unreadable.ts"
import { couldNotStart, exited, foundNoTests, outputOf, summarize } from "./evidence.ts"
import { type Run, run } from "./run.ts"
import { withUnreached } from "./unreached.ts"

/** Every format that a command may print its results in has one of these near its start. */
const PRINTED_RESULTS =
  /^(?:TAP version \d|1\.\.\d|running \d+ test|\s*<(?:test|assembl|\?xml)|\{.*"Action"|.*"results" ?: ?\{)/im

const UNKNOWN_RUNNER: Words = { en: "no per-test results", ko: "테스트별 결과 없음" }

/** The line that says most of why a run failed. */
const causeOf = (failed: ExecResult): string => {
  const lines = (outputOf(failed) ?? "").split("\n").map((line) => line.trim())
  return (lines.find((line) => /^\W*\w*error\b/i.test(line)) ?? lines.at(-1) ?? "").slice(0, 200)
}

const ranBare = (command: string, cause: string): Words => ({
  en: `\`${command}\` fails with hermes-loop's hooks and passes without them, so it has no per-test results: ${cause}`,
  ko: `\`${command}\`은(는) hermes-loop의 훅이 있으면 실패하고 없으면 통과하므로 테스트별 결과가 없습니다: ${cause}`,
})

const byExitCode = (ctx: CheckContext, result: Run): Evidence => {
  const summary = summarize(ctx, [exited(result), UNKNOWN_RUNNER])
  if (result.exitCode !== 0) return { status: "fail", summary, output: outputOf(result) }
  const caveat = result.hookFailure && ranBare(result.command, causeOf(result.hookFailure))[ctx.lang]
  return { status: "pass", summary, ...(caveat && { caveats: [caveat] }) }
}

export const checkTests = async (ctx: CheckContext, command: string, reports: readonly string[]): Promise<Evidence> => {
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
