import type { CheckContext, Evidence } from "hermes-loop"
import type { Words } from "../formats/unreadable.ts"
import { couldNotStart, exited, outputOf, summarize } from "./evidence.ts"
import { type Run, run } from "./run.ts"

/** Every format that a command may print its results in has one of these near its start. */
const PRINTED_RESULTS = /^(?:TAP version \d|1\.\.\d|running \d+ test|\s*<testsuite|<\?xml|\{.*"Action")/m

const UNKNOWN_RUNNER: Words = { en: "no per-test results", ko: "테스트별 결과 없음" }

const byExitCode = (ctx: CheckContext, result: Run): Evidence => {
  const summary = summarize(ctx, [exited(result), UNKNOWN_RUNNER])
  return result.exitCode === 0 ? { status: "pass", summary } : { status: "fail", summary, output: outputOf(result) }
}

export const checkTests = async (ctx: CheckContext, command: string, reports: readonly string[]): Promise<Evidence> => {
  const result = await run(ctx, command, reports)
  const unstarted = couldNotStart(ctx, result)
  if (unstarted) return unstarted
  const mayHaveResults = result.captures !== undefined || reports.length > 0 || PRINTED_RESULTS.test(result.stdout)
  // The parsers are loaded only when there is something for them to read.
  const evidence = mayHaveResults && (await (await import("./test-results.ts")).byResults(ctx, result, reports))
  return evidence || byExitCode(ctx, result)
}
