/** Finds the per-test results of a run, and judges them. */
import type { CheckContext, Evidence, TestResult } from "hermes-loop"
import { parseWith, type TestFormat } from "../formats/format.ts"
import { TEST_FORMATS } from "../formats/index.ts"
import { fromText, plain, tooLarge } from "../formats/input.ts"
import { libtest } from "../formats/libtest.ts"
import { tap } from "../formats/tap.ts"
import type { Words } from "../formats/unreadable.ts"
import { listCaptures, type Results, resultsOf } from "../runners/captures.ts"
import { exited, failure, outputOf, summarize } from "./evidence.ts"
import { projectPaths } from "./paths.ts"
import { lostOutput, orUnreadable, readReports, stdoutOf } from "./read-reports.ts"
import type { Run } from "./run.ts"

/** Any script may print `ok 1`, so output counts as TAP only with a version line or a plan. */
const declaredTap: TestFormat = (input) =>
  /^(?:TAP version \d+|1\.\.\d+)\s*(?:#|$)/m.test(input.head) ? tap(input) : undefined
const PRINTED_FORMATS = { ...TEST_FORMATS, TAP: declaredTap, libtest }
/** Bun, Jest, Vitest and Mocha say this and exit, before any hook hears of it. */
const FOUND_NO_TESTS = /^(?:error: )?(?:No tests? (?:files )?found|0 test files matching)/im
const FOREIGN_FRAME = /^\s+at .*(?:node:|\/node_modules\/|<anonymous>\)$|\/runner-hooks\/).*\n?/gm
const MAX_MESSAGE = 4000

const NO_TESTS: Words = { en: "the runner found no test", ko: "러너가 테스트를 찾지 못했습니다" }
const ENDED_EARLY: Words = {
  en: "the runner ended before it had reported every test",
  ko: "러너가 모든 테스트 결과를 내기 전에 종료되었습니다",
}

const printed = (run: Run): Results | undefined => {
  const tests = parseWith(PRINTED_FORMATS, stdoutOf(run))
  if (tests && lostOutput(run)) throw tooLarge()
  return tests && { tests, complete: true }
}

const gather = (cwd: string, run: Run, reports: readonly string[]): Results | undefined => {
  if (reports.length > 0) return { tests: readReports(cwd, run, reports, TEST_FORMATS).flat(), complete: true }
  const captured = listCaptures(run.captures).flatMap((capture) => resultsOf(capture) ?? [])
  const tests = captured.flatMap((results) => results.tests)
  if (tests.length === 0 && run.captures && FOUND_NO_TESTS.test(fromText(`${run.stderr}\n${run.stdout}`).head))
    return { tests, complete: true }
  return captured.length > 0 ? { tests, complete: captured.every(({ complete }) => complete) } : printed(run)
}

/** Takes out what differs between checkouts, and stack frames that are not the project's. */
const tidy = (cwd: string, tests: readonly TestResult[]): TestResult[] => {
  const { inText, relative } = projectPaths(cwd)
  const brief = (message: string): string => {
    const text = inText(plain(message.slice(0, 8 * MAX_MESSAGE)).replace(FOREIGN_FRAME, "")).trim()
    return text.length > MAX_MESSAGE ? `${text.slice(0, MAX_MESSAGE / 2)}\n…\n${text.slice(-MAX_MESSAGE / 2)}` : text
  }
  return tests.map(({ name, suite, file, status, message }) => ({
    name: inText(name),
    ...(suite && { suite: inText(suite) }),
    ...(file && { file: relative(file) }),
    status,
    ...(message && { message: brief(message) }),
  }))
}

const judge = (ctx: CheckContext, run: Run, { tests, complete }: Results): Evidence => {
  const count = (status: TestResult["status"]): number => tests.filter((test) => test.status === status).length
  const [passed, failed, skipped] = [count("pass"), count("fail"), count("skip")]
  const metrics = { total: tests.length, passed, failed, skipped }
  const commandFailed = run.exitCode !== 0
  if (tests.length === 0) {
    if (complete) return { ...failure(ctx, "error", NO_TESTS, run), tests, metrics }
    const summary = summarize(ctx, [exited(run), ENDED_EARLY])
    return { status: commandFailed ? "fail" : "error", summary, output: outputOf(run) }
  }

  const counts: Words = {
    en: `${failed ? `${failed} failed, ` : ""}${passed} passed${skipped ? `, ${skipped} skipped` : ""}`,
    ko: `${failed ? `${failed}개 실패, ` : ""}${passed}개 통과${skipped ? `, ${skipped}개 건너뜀` : ""}`,
  }
  const status = failed > 0 || commandFailed ? "fail" : complete ? "pass" : "error"
  const explained = status === "pass" || tests.some((test) => test.status === "fail" && test.message)
  return {
    status,
    summary: summarize(ctx, [
      counts,
      failed === 0 && commandFailed && exited(run),
      !complete && !failed && ENDED_EARLY,
    ]),
    tests,
    metrics,
    ...(!explained && { output: outputOf(run) }),
  }
}

/** Undefined for a runner that is not known. */
export const byResults = (ctx: CheckContext, run: Run, reports: readonly string[]): Promise<Evidence | undefined> =>
  orUnreadable(ctx, run, () => {
    const results = gather(ctx.cwd, run, reports)
    return results && judge(ctx, run, { ...results, tests: tidy(ctx.cwd, results.tests) })
  })
