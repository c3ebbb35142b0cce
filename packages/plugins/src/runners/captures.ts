/** Reads what the hooks left behind: a folder for each start of a runner. */
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs"
import { join, resolve } from "node:path"
import type { Capture, RunnerResults } from "@hermes-loop/core/plugin/runner.ts"
import type { CheckContext, TestResult } from "@hermes-loop/core/plugin/source.ts"
import { countOnce } from "../formats/count-once.ts"
import { parseWith } from "../formats/format.ts"
import { formatsOf } from "../formats/index.ts"
import { fromFile } from "../formats/input.ts"
import { unknownFormat } from "../formats/unreadable.ts"
import { hookLines } from "./hook-lines.ts"
import { runnersOf } from "./index.ts"

export interface RunnerStart extends Capture {
  readonly runner: string
}

/** In the order that they started. */
export const listStarts = (captures: string): RunnerStart[] =>
  readdirSync(captures)
    .filter((name) => existsSync(join(captures, name, "cwd")))
    .map((name): RunnerStart => {
      const folder = join(captures, name)
      return {
        runner: name.slice(0, name.lastIndexOf(".")),
        folder,
        cwd: readFileSync(join(folder, "cwd"), "utf8").replace(/\n$/, ""),
        startedAt: statSync(join(folder, "cwd")).mtimeMs,
        open: (path) => (existsSync(resolve(folder, path)) ? fromFile(resolve(folder, path)) : undefined),
      }
    })
    .sort((a, b) => a.startedAt - b.startedAt)

const readResults = (ctx: CheckContext, { open }: Capture): RunnerResults => {
  const report = open("results")
  if (!report) return { tests: [], crashed: true }
  if (/^\{"(id|name|status|end)":/.test(report.head) || report.head === "") return hookLines(report)
  const formats = formatsOf("tests", ctx.formats)
  const tests = parseWith(formats, report)
  if (!tests) throw unknownFormat(formats)
  return { tests }
}

/** The tests of one start, with absolute paths. Undefined if the runner ran without naming its tests. */
export const resultsOf = async (ctx: CheckContext, start: RunnerStart): Promise<RunnerResults | undefined> => {
  const read = runnersOf(ctx).find(({ name }) => name === start.runner)?.read
  const results = read ? await read(start) : readResults(ctx, start)
  const absolute = (test: TestResult): TestResult => ({ ...test, file: test.file && resolve(start.cwd, test.file) })
  const bailed = existsSync(join(start.folder, "fail-fast")) && results?.tests.some(({ status }) => status === "fail")
  return results && { ...results, tests: results.tests.map(absolute), stoppedEarly: results.stoppedEarly || bailed }
}

/** Names may repeat within one start, so a test is known by its name and by how many of that name came before it. */
const withKeys = (tests: readonly TestResult[], { runner, cwd }: RunnerStart): (TestResult & { key: string })[] => {
  const seen = new Map<string, number>()
  return tests.map((test) => {
    const name = [runner, test.file ?? cwd, test.suite, test.name].join("\0")
    seen.set(name, (seen.get(name) ?? 0) + 1)
    return { ...test, key: `${name}\0${seen.get(name)}` }
  })
}

const mergeResults = async (ctx: CheckContext, starts: readonly RunnerStart[]): Promise<RunnerResults | undefined> => {
  const read = await Promise.all(starts.map(async (start) => ({ start, results: await resultsOf(ctx, start) })))
  if (read.every(({ results }) => !results)) return undefined
  const tries = read.flatMap(({ start, results }) => withKeys(results?.tests ?? [], start))
  return {
    tests: countOnce(tries, ({ key }) => key),
    crashed: read.some(({ results }) => results?.crashed),
    stoppedEarly: read.some(({ results }) => results?.stoppedEarly),
  }
}

const merged = new WeakMap<readonly RunnerStart[], ReturnType<typeof mergeResults>>()

/** The tests of every start together, read once. One that several starts ran, as in `jest || jest`, counts once. */
export const capturedResults: typeof mergeResults = (ctx, starts) =>
  merged.getOrInsertComputed(starts, () => mergeResults(ctx, starts))

/** The coverage report of one start, if its runner's coverage was turned on. */
export const coverageOf = ({ folder }: Capture): string | undefined =>
  ["lcov.info", "coverage/lcov.info", "cover.out"].map((name) => join(folder, name)).find(existsSync)
