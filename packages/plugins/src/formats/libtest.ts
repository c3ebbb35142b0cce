import type { TestResult } from "@hermes-loop/core/plugin/source.ts"
import { appendLine, OUTSIDE_TESTS, suiteOf, type TestFormat } from "./format.ts"

const BINARY = /^\s+Running (?:unittests )?(.+?) \((?:.*[\\/])?([^\\/]+?)(?:-[\da-f]{16})?(?:\.exe)?\)$/
const VERBOSE_BINARY = /^\s+Running `.*\/deps\/(\w+)-[\da-f]{16}\b/
const DOC_TESTS = /^\s+Doc-tests (\S+)$/
const START = /^running \d+ tests?$/
const TEST = /^test (.+?)(?: - (?:should panic|compile fail|compile))? \.\.\. ?(.*)$/
const DOC_TEST = /^(.+?) - (?:(.+) )?\(line \d+\)$/

interface Binary {
  readonly crate: string
  /** The crate's root file, relative to its package. */
  readonly file?: string
}

/** One run of a test binary. */
interface Block {
  readonly statuses: Map<string, TestResult["status"]>
  readonly messages: Map<string, string>
  /** The test whose captured output is being printed. */
  quoting?: string
  listsFailures: boolean
  output: string
}

const testOf = (path: string, { crate, file }: Binary): Omit<TestResult, "status"> => {
  // A doctest is named by its line, which moves with every edit above it.
  const doc = path.match(DOC_TEST)
  if (doc) return { name: doc[2] ?? "(crate)", suite: suiteOf([crate, "doctests"]), file: doc[1] }
  const modules = path.split("::")
  return { name: modules.pop() ?? path, suite: suiteOf([crate, ...modules]), file }
}

const resultsOf = ({ statuses, messages }: Block, binary: Binary): TestResult[] =>
  [...statuses]
    // Tests end in any order, and doctests of one item are told apart by their order alone.
    .sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }))
    .map(([path, status]) => ({
      ...testOf(path, binary),
      status,
      message: status === "fail" ? messages.get(path)?.trim() : undefined,
    }))

const readLine = (block: Block, line: string): void => {
  const test = block.listsFailures ? null : line.match(TEST)
  const quoted = line.match(/^---- (.+) std(?:out|err) ----$/)?.[1]
  if (test?.[1]) {
    // With --nocapture a test's output takes the place of its verdict, so the list of failures has the last word.
    block.statuses.set(test[1], test[2]?.startsWith("ignored") ? "skip" : test[2] === "FAILED" ? "fail" : "pass")
  } else if (line === "failures:" || line === "successes:") {
    block.listsFailures = line === "failures:"
    block.quoting = undefined
  } else if (quoted) block.quoting = quoted
  else if (block.quoting) block.messages.set(block.quoting, appendLine(block.messages.get(block.quoting) ?? "", line))
  else if (block.listsFailures && block.statuses.has(line.trim())) block.statuses.set(line.trim(), "fail")
  else block.output = appendLine(block.output, line)
}

/** What `cargo test` prints, with both of its streams in order. Undefined if it does not name its tests. */
export const cargoOutput: TestFormat = (input) => {
  const results: TestResult[][] = []
  let binary: Binary = { crate: "" }
  let block: Block | undefined
  /** Runs that a test started itself, and that print into the same stream. */
  let nested = 0
  let announced: number | undefined

  const close = (finished: boolean): void => {
    if (!block) return
    results.push(resultsOf(block, binary))
    const { crate: suite, file } = binary
    if (!finished) results.push([{ name: OUTSIDE_TESTS, suite, file, status: "fail", message: block.output.trim() }])
    block = undefined
    nested = 0
  }

  for (const line of input.lines()) {
    const [running, docs] = [line.match(BINARY), line.match(DOC_TESTS) ?? line.match(VERBOSE_BINARY)]
    if (block?.quoting) readLine(block, line)
    else if (running || docs) {
      close(false)
      binary = running ? { crate: running[2] ?? "", file: running[1] } : { crate: docs?.[1] ?? "" }
    } else if (START.test(line)) {
      announced = (announced ?? 0) + Number(line.split(" ")[1])
      if (block) nested++
      else block = { statuses: new Map(), messages: new Map(), listsFailures: false, output: "" }
    } else if (line.startsWith("test result: ")) {
      if (nested > 0) nested--
      else close(true)
    } else if (block && nested === 0) readLine(block, line)
  }
  close(false)
  const tests = results.flat()
  return tests.length > 0 || announced === 0 ? tests : undefined
}

/** The same, in output of unknown origin. Any script may say "running 3 tests", so it takes a result line too. */
export const libtest: TestFormat = (input) =>
  /^running \d+ tests?$/m.test(input.head) && /^test result: /m.test(input.head) ? cargoOutput(input) : undefined
