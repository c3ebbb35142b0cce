/** One run of each check that tells which functions each test executes, and which files the check loads and reads. */
import { readFileSync, realpathSync, writeFileSync } from "node:fs"
import { extname, isAbsolute, join, relative } from "node:path"
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { unique } from "../../domain/text.ts"
import type { Source, TestResult } from "../../plugin/source.ts"
import { Shell } from "../../services/Shell.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { suitesOf } from "../harness.ts"
import { filesTaken } from "../lab/content.ts"
import type { Request, Result } from "../lab/request.ts"
import { evidenceOf, withStatus } from "../lab/results.ts"
import type { Submission } from "../rule.ts"
import { type CodeFunction, declaredIn, eachFile, functionAt, judgingFiles } from "./change.ts"
import { type FileToMark, marker } from "./marks.ts"
import { watchReads } from "./reads.ts"
import { readLog } from "./record-log.ts"
import { checkOf, recordingOf } from "./recording.ts"

export type { RecordedTest, Recording } from "./recording.ts"

/** The code is always the new code. By default the checks are those of `select`, or else all that run tests. */
export interface RecordRequest extends Pick<Request, "tests" | "select" | "sources"> {
  readonly functions: readonly CodeFunction[]
  /** Files of any kind, for which to tell whether a check read them. */
  readonly files?: readonly string[]
}

/** All functions of the new code outside the tests, changed or not. It parses the whole project. */
export const projectFunctions = Effect.fnUntraced(function* (
  claim: Submission,
): Effect.fn.Return<CodeFunction[], Failure, Toolchain> {
  const { outline, kindByName } = yield* Toolchain
  const { comparison } = claim.candidate
  const changed = judgingFiles(claim)
  const judges = (path: string): boolean => {
    if (comparison.changeTo(path)) return changed.has(path)
    const kind = comparison.statedKind(path) ?? kindByName(path)
    return kind === "test" || kind === "config"
  }
  const files = yield* comparison.ask((changes) => {
    const paths = unique([...changes.startingPaths(), ...changes.changes.map(({ path }) => path)])
    const code = paths.filter((path) => !judges(path) && outline(path, "") !== undefined)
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
    new Set(withStatus(some ?? [], wanted))
  const selected = request.select?.flatMap((test) => (test.source.name === source.name ? test.result : []))
  const ownTests = (request.tests ?? "new") === "new" ? usual.tests : []
  const expected = labelsOf(selected ?? ownTests, "pass")
  if (expected.size === 0) return status === "pass"
  return (
    labelsOf(tests, "fail").isSubsetOf(labelsOf(usual.tests, "fail")) && expected.isSubsetOf(labelsOf(tests, "pass"))
  )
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
      let startedAt = Number.POSITIVE_INFINITY
      let read: string[] | undefined
      const start = (cwd: string): (() => void) => {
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
      const log = readLog(readFileSync(logFile, "utf8"), results, relativeTo(result.roots))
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
