/** One run of each check that tells which functions each test executes, and which files the check loads and reads. */
import { readFileSync, realpathSync, writeFileSync } from "node:fs"
import { extname, isAbsolute, join, relative } from "node:path"
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { testLabel } from "../../domain/ledger.ts"
import { unique } from "../../domain/text.ts"
import type { Source, TestResult } from "../../plugin/source.ts"
import { Shell } from "../../services/Shell.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { suitesOf } from "../harness.ts"
import { filesTaken } from "../lab/content.ts"
import type { Request, Result, Selected } from "../lab/request.ts"
import { evidenceOf } from "../lab/results.ts"
import type { Submission } from "../rule.ts"
import { type CodeFunction, changedHarness, declaredIn, eachFile, functionAt } from "./change.ts"
import { type FileToMark, type MarkedFile, marker, wouldBeHeard } from "./marks.ts"
import { watchReads } from "./reads.ts"
import { type Log, readLog } from "./record-log.ts"

/** The code is always the new code. By default the checks are those of `select`, or else all that run tests. */
export interface RecordRequest extends Pick<Request, "tests" | "select" | "sources"> {
  readonly functions: readonly CodeFunction[]
  /** Files of any kind, for which to tell whether a check read them. */
  readonly files?: readonly string[]
}

/** What one test executed, as ids of functions. */
export interface RecordedTest extends Selected {
  /** It was seen to run these, itself or through a helper, a subtest or a child process. */
  readonly own: ReadonlySet<string>
  /** Those of `own` whose first call came straight from its own file. Some languages never tell. */
  readonly direct: ReadonlySet<string>
  /** These ran for it or for a neighbour: as its file loaded, in a group's hook, or beside a concurrent test. */
  readonly shared: ReadonlySet<string>
}

export interface RecordedCheck {
  readonly source: Source
  readonly result: Result
  readonly tests: readonly RecordedTest[]
  /** These ran, but for no test or file that can be named. Any test of the check may depend on them. */
  readonly shared: ReadonlySet<string>
  /** These were not seen to run, and yet may have: in a browser, as a built copy, or in a test that broke off. */
  readonly unknown: ReadonlySet<string>
  /** The project's files that it loaded as code, as far as its runners tell. */
  readonly loaded: ReadonlySet<string>
  /** Those of `files` that any of its programs opened. Undefined if that cannot be seen on this disk. */
  readonly read: ReadonlySet<string> | undefined
}

export interface Recording {
  readonly checks: readonly RecordedCheck[]
  readonly tests: readonly RecordedTest[]
  /** `not-run` is said only where every check would have seen a call. */
  readonly reach: (id: string) => "run" | "not-run" | "unknown"
  /** Every test that may depend on the function. No other test can notice a change to it. */
  readonly testsOf: (id: string) => readonly RecordedTest[]
}

/** All functions of the new code outside the tests, changed or not. It parses the whole project. */
export const projectFunctions = Effect.fnUntraced(function* (
  claim: Submission,
): Effect.fn.Return<CodeFunction[], Failure, Toolchain> {
  const { outline } = yield* Toolchain
  const { comparison } = claim.candidate
  const judging = new Set(changedHarness(claim).flatMap(({ path, mixed }) => (mixed ? [] : path)))
  const files = yield* comparison.ask((changes) => {
    const paths = unique([...changes.startingPaths(), ...changes.changes.map(({ path }) => path)])
    const code = paths.filter((path) => !judging.has(path) && outline(path, "") !== undefined)
    return code.map((path) => ({ path, text: changes.after(path) ?? "" }))
  })
  const found = yield* eachFile(files, ({ path, text }) =>
    declaredIn(outline, path, text).map((declared) => functionAt(path, declared, "unchanged")),
  )
  return found.flat()
})

/** The files of the functions, and the test files of their languages, in which a mark may say which test runs. */
const filesToMark = (claim: Submission, request: RecordRequest): Effect.Effect<FileToMark[], Failure> => {
  const { candidate, now } = claim
  const { tests, select, functions } = request
  const fromStart = new Map(filesTaken(candidate, { tests }))
  const byFile = Map.groupBy(functions, ({ file }) => file)
  const extensions = new Set(byFile.keys().map((path) => extname(path)))
  const results = select?.map(({ result }) => result) ?? now.outcomes.flatMap(({ evidence }) => evidence.tests ?? [])
  const testFiles = results.flatMap(({ file }) => (file && extensions.has(extname(file)) ? file : []))
  return candidate.comparison.ask((changes) =>
    unique([...byFile.keys(), ...testFiles]).flatMap((path) => {
      const other = fromStart.get(path)
      const text = typeof other === "string" ? other : other ? changes.before(path) : changes.after(path)
      return text === undefined ? [] : [{ path, text, functions: byFile.get(path) ?? [] }]
    }),
  )
}

export const relativeTo =
  (roots: readonly string[]) =>
  (path: string): string => {
    const root = roots.find((one) => `${path}/`.startsWith(`${one}/`))
    return root !== undefined && isAbsolute(path) ? relative(root, path) || "." : path
  }

/** Whether every test that was meant to pass did. One that failed or was left out may have had more to run. */
const ranInFull = (claim: Submission, source: Source, result: Result, request: RecordRequest): boolean => {
  const usual = evidenceOf(claim.now, source.name)
  const { status, incomplete, tests } = evidenceOf(result, source.name)
  if (result.obstacle || result.trouble || status === "error" || incomplete) return false
  if (!tests) return status === "pass"
  const labelsOf = (some: readonly TestResult[] | undefined, wanted: TestResult["status"]): Set<string> =>
    new Set(some?.filter((test) => test.status === wanted).map(testLabel))
  const selected = request.select?.flatMap((test) => (test.source.name === source.name ? test.result : []))
  const ownTests = (request.tests ?? "new") === "new" ? usual.tests : []
  const expected = labelsOf(selected ?? ownTests, "pass")
  if (expected.size === 0) return status === "pass"
  return (
    labelsOf(tests, "fail").isSubsetOf(labelsOf(usual.tests, "fail")) && expected.isSubsetOf(labelsOf(tests, "pass"))
  )
}

interface Observed {
  readonly source: Source
  readonly result: Result
  readonly log: Log
  readonly read: readonly string[] | undefined
  /** When the checkout was ready, in Unix milliseconds. */
  readonly startedAt: number
  readonly isComplete: boolean
}

/** Turns the numbers of marks back into functions. */
export const checkOf = (
  { source, result, log, read, startedAt, isComplete }: Observed,
  asked: readonly CodeFunction[],
  marked: readonly MarkedFile[],
  isInTree: (path: string) => boolean,
): RecordedCheck => {
  const functions = new Map(marked.flatMap((file) => [...file.functions]))
  const idsOf = (numbers: Iterable<number> = []): Set<string> =>
    new Set([...numbers].flatMap((number) => functions.get(number) ?? []))
  const heard = isComplete ? marked.filter(wouldBeHeard(log, startedAt, isInTree)) : []
  const known = idsOf([...log.ran, ...heard.flatMap((file) => [...file.functions.keys()])])
  // What ran here may have run in a browser too, for any test.
  const missed = marked.filter(({ language }) => log.misses.has(language)).flatMap((file) => [...file.functions.keys()])
  const named = evidenceOf(result, source.name).tests
  const tests = named?.map((test): RecordedTest => {
    const marks = log.byTest.get(test)
    return { source, result: test, own: idsOf(marks?.own), direct: idsOf(marks?.direct), shared: idsOf(marks?.shared) }
  })
  // A check that names no tests counts as one test.
  const status = evidenceOf(result, source.name).status === "pass" ? "pass" : "fail"
  const whole: RecordedTest = {
    source,
    result: { name: source.name, status },
    own: idsOf(log.ran),
    direct: new Set(),
    shared: new Set(),
  }
  return {
    source,
    result,
    tests: tests ?? (result.obstacle ? [] : [whole]),
    shared: idsOf(named ? [...log.byCheck, ...missed.filter((number) => log.ran.has(number))] : []),
    unknown: new Set(asked.map(({ id }) => id)).difference(known),
    loaded: new Set(log.loaded.keys().filter(isInTree)),
    read: read && new Set(read),
  }
}

export const recordingOf = (checks: readonly RecordedCheck[]): Recording => {
  const tests = checks.flatMap((check) => check.tests)
  const seenIn = new Map<string, RecordedTest[]>()
  for (const test of tests)
    for (const id of new Set([...test.own, ...test.shared])) seenIn.getOrInsertComputed(id, () => []).push(test)
  return {
    checks,
    tests,
    reach: (id) => {
      if (seenIn.has(id) || checks.some(({ shared }) => shared.has(id))) return "run"
      return checks.length === 0 || checks.some(({ unknown }) => unknown.has(id)) ? "unknown" : "not-run"
    },
    testsOf: (id) => {
      const anyOf = checks.filter(({ shared, unknown }) => shared.has(id) || unknown.has(id))
      const ran = anyOf.flatMap((check) => check.tests).filter(({ result }) => result.status !== "skip")
      return unique([...(seenIn.get(id) ?? []), ...ran])
    },
  }
}

/** The lab takes these runs as the control for experiments on the same tests. */
export const record = Effect.fnUntraced(
  function* (claim: Submission, request: RecordRequest) {
    const { candidate } = claim
    const { outline } = yield* Toolchain
    const shell = yield* Shell
    const folder = realpathSync((yield* shell.folder)())
    const logFile = join(folder, "log")
    const files = yield* eachFile(yield* filesToMark(claim, request), marker(outline, logFile))
    const marked = files.filter((file) => file !== undefined)
    const beside: Record<string, string> = Object.assign({}, ...marked.map((file) => file.beside))
    for (const [name, text] of Object.entries(beside)) writeFileSync(join(folder, name), text)
    const edits = new Map(marked.map(({ path, text }) => [path, text]))
    const starting = yield* candidate.comparison.ask((changes) => changes.startingPaths())
    const isInTree = (path: string): boolean => starting.has(path) || candidate.comparison.changeTo(path) !== undefined

    const observe = Effect.fnUntraced(function* (source: Source) {
      const select = request.select?.filter((test) => test.source.name === source.name)
      const roots = [candidate.loop.worktree ?? candidate.loop.project]
      let startedAt = Number.POSITIVE_INFINITY
      let read: string[] | undefined
      const start = (cwd: string): (() => void) => {
        roots.unshift(realpathSync(cwd))
        writeFileSync(logFile, "")
        startedAt = Date.now() + 1
        const readSince = watchReads(cwd, request.files ?? [])
        return () => {
          read = readSince()
        }
      }
      writeFileSync(logFile, "")
      const result = yield* candidate.lab.run({
        tests: request.tests,
        sources: [source],
        select,
        edits,
        onlyWatches: true,
        withoutLinters: true,
        env: { HERMES_LOOP_LOG: logFile, HERMES_LOOP_WORKER: "" },
        watch: { folder, start },
      })
      const results = evidenceOf(result, source.name).tests ?? []
      const log = readLog(readFileSync(logFile, "utf8"), results, relativeTo(roots))
      const observed = { source, result, log, read, startedAt, isComplete: ranInFull(claim, source, result, request) }
      return checkOf(observed, request.functions, marked, isInTree)
    })

    const selected = request.select && unique(request.select.map(({ source }) => source))
    const sources = request.sources ?? selected ?? (yield* suitesOf(candidate)).map(({ source }) => source)
    return recordingOf(yield* Effect.forEach(sources, observe))
  },
  Effect.scoped,
  Effect.withSpan("record"),
)
