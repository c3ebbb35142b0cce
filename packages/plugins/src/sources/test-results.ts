/** Finds the per-test results of a run, and judges them. */

import type { FormatOf } from "@hermes-loop/core/plugin/format.ts"
import type { RunnerResults } from "@hermes-loop/core/plugin/runner.ts"
import type { CheckContext, Evidence, TestResult } from "@hermes-loop/core/plugin/source.ts"
import { parseWith, type TestFormat } from "../formats/format.ts"
import { formatsOf } from "../formats/index.ts"
import { plain, tooLarge } from "../formats/input.ts"
import { libtest } from "../formats/libtest.ts"
import { tap } from "../formats/tap.ts"
import { capturedResults } from "../runners/captures.ts"
import type { Sentence } from "../words/sentence.ts"
import * as say from "../words/tests.ts"
import { exited, failure, foundNoTests, outputOf, summarize } from "./evidence.ts"
import { type Folder, projectPaths } from "./paths.ts"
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
const tidy = (folder: Folder, tests: readonly TestResult[]): TestResult[] => {
  const { inText, relative } = projectPaths(folder)
  const brief = (message: string): string => {
    const text = inText(plain(message.slice(0, 8 * MAX_MESSAGE)).replace(FOREIGN_FRAME, "")).trim()
    return text.length > MAX_MESSAGE ? `${text.slice(0, MAX_MESSAGE / 2)}\n…\n${text.slice(-MAX_MESSAGE / 2)}` : text
  }
  return tests.map(({ name, suite, file, declaredIn, line, status, message }) => ({
    name: inText(plain(name)),
    ...(suite && { suite: inText(suite) }),
    ...(file && { file: relative(file) }),
    ...(declaredIn && declaredIn !== file && { declaredIn: relative(declaredIn) }),
    ...(line && { line }),
    status,
    ...(message && { message: brief(message) }),
  }))
}

const judge = (ctx: CheckContext, run: Run, { tests, crashed, stoppedEarly }: RunnerResults): Evidence => {
  const complete = !crashed
  const incomplete = (crashed ? say.endedEarly : stoppedEarly ? say.stoppedEarly : undefined)?.[ctx.lang]
  const count = (status: TestResult["status"]): number => tests.filter((test) => test.status === status).length
  const [passed, failed, skipped] = [count("pass"), count("fail"), count("skip")]
  const metrics = { total: tests.length, passed, failed, skipped }
  const commandFailed = run.exitCode !== 0
  if (tests.length === 0) {
    if (complete) return { ...failure(ctx, "error", say.noTests, run), tests, metrics }
    const summary = summarize(ctx, [exited(run), say.endedEarly])
    return { status: commandFailed ? "fail" : "error", summary, output: outputOf(run), incomplete }
  }

  const counts: Sentence = say.counts(passed, failed, skipped)
  const status = failed > 0 || commandFailed ? "fail" : complete ? "pass" : "error"
  const explained = status === "pass" || tests.some((test) => test.status === "fail" && test.message)
  return {
    status,
    summary: summarize(ctx, [
      counts,
      failed === 0 && commandFailed && exited(run),
      !complete && !failed && say.endedEarly,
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
    return results && judge(ctx, run, { ...results, tests: tidy(ctx, results.tests) })
  })
