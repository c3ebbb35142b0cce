/** Finds the per-test results of a run, and judges them. */

import type { FormatOf } from "@hermes-loop/core/plugin/format.ts"
import type { RunnerResults } from "@hermes-loop/core/plugin/runner.ts"
import type { CheckContext, Evidence, TestResult } from "@hermes-loop/core/plugin/source.ts"
import { parseWith, type TestFormat } from "../formats/format.ts"
import { formatsOf } from "../formats/index.ts"
import { plain, tooLarge } from "../formats/input.ts"
import { libtest } from "../formats/libtest.ts"
import { tap } from "../formats/tap.ts"
import type { Words } from "../formats/unreadable.ts"
import { capturedResults } from "../runners/captures.ts"
import { exited, failure, foundNoTests, outputOf, summarize } from "./evidence.ts"
import { projectPaths } from "./paths.ts"
import { lostOutput, orUnreadable, readReports, stdoutOf } from "./read-reports.ts"
import type { Run } from "./run.ts"

/** Any script may print `ok 1`, so output counts as TAP only with a version line or a plan. */
const declaredTap: TestFormat = (input) =>
  /^(?:TAP version \d+|1\.\.\d+)\s*(?:#|$)/m.test(input.head) ? tap(input) : undefined

const printedFormats = (ctx: CheckContext): FormatOf<"tests">[] => [
  ...formatsOf("tests", ctx.formats).map((format) =>
    format.parse === tap ? { ...format, parse: declaredTap } : format,
  ),
  { name: "libtest", kind: "tests", parse: libtest },
]

const FOREIGN_FRAME = /^\s+at .*(?:node:|\/node_modules\/|<anonymous>\)$|\/runner-hooks\/).*\n?/gm
const MAX_MESSAGE = 4000

const NO_TESTS: Words = { en: "the runner found no test", ko: "러너가 테스트를 찾지 못했습니다" }
const ENDED_EARLY: Words = {
  en: "the runner ended before it had reported every test",
  ko: "러너가 모든 테스트 결과를 내기 전에 종료되었습니다",
}

const LEFT_OUT: Words = {
  en: "the runner stopped before it had run every test",
  ko: "러너가 모든 테스트를 실행하기 전에 멈췄습니다",
}

const printed = (ctx: CheckContext, run: Run): RunnerResults | undefined => {
  const tests = parseWith(printedFormats(ctx), stdoutOf(run))
  if (tests && lostOutput(run)) throw tooLarge()
  return tests && { tests }
}

const gather = async (ctx: CheckContext, run: Run, reports: readonly string[]): Promise<RunnerResults | undefined> => {
  if (reports.length > 0) {
    const tests = readReports(ctx.cwd, run, reports, formatsOf("tests", ctx.formats)).flat()
    // A report does not say that tests were left out, where a hook does.
    return { tests, stoppedEarly: (await capturedResults(ctx, run.starts).catch(() => undefined))?.stoppedEarly }
  }
  const captured = await capturedResults(ctx, run.starts)
  return !captured?.tests.length && foundNoTests(run) ? { tests: [] } : (captured ?? printed(ctx, run))
}

/** Takes out what differs between checkouts, and stack frames that are not the project's. */
const tidy = (cwd: string, tests: readonly TestResult[]): TestResult[] => {
  const { inText, relative } = projectPaths(cwd)
  const brief = (message: string): string => {
    const text = inText(plain(message.slice(0, 8 * MAX_MESSAGE)).replace(FOREIGN_FRAME, "")).trim()
    return text.length > MAX_MESSAGE ? `${text.slice(0, MAX_MESSAGE / 2)}\n…\n${text.slice(-MAX_MESSAGE / 2)}` : text
  }
  return tests.map(({ name, suite, file, status, message }) => ({
    name: inText(plain(name)),
    ...(suite && { suite: inText(suite) }),
    ...(file && { file: relative(file) }),
    status,
    ...(message && { message: brief(message) }),
  }))
}

const judge = (ctx: CheckContext, run: Run, { tests, crashed, stoppedEarly }: RunnerResults): Evidence => {
  const complete = !crashed
  const incomplete = (crashed ? ENDED_EARLY : stoppedEarly ? LEFT_OUT : undefined)?.[ctx.lang]
  const count = (status: TestResult["status"]): number => tests.filter((test) => test.status === status).length
  const [passed, failed, skipped] = [count("pass"), count("fail"), count("skip")]
  const metrics = { total: tests.length, passed, failed, skipped }
  const commandFailed = run.exitCode !== 0
  if (tests.length === 0) {
    if (complete) return { ...failure(ctx, "error", NO_TESTS, run), tests, metrics }
    const summary = summarize(ctx, [exited(run), ENDED_EARLY])
    return { status: commandFailed ? "fail" : "error", summary, output: outputOf(run), incomplete }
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
    ...(incomplete && { incomplete }),
    ...(!explained && { output: outputOf(run) }),
  }
}

/** Undefined for a runner that is not known. */
export const byResults = (ctx: CheckContext, run: Run, reports: readonly string[]): Promise<Evidence | undefined> =>
  orUnreadable(ctx, run, async () => {
    const results = await gather(ctx, run, reports)
    return results && judge(ctx, run, { ...results, tests: tidy(ctx.cwd, results.tests) })
  })
