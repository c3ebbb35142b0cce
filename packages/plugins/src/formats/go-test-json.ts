import type { TestResult } from "@hermes-loop/core/plugin/source.ts"
import * as Schema from "effect/Schema"
import { countOnce } from "./count-once.ts"
import { appendLine, FAILED_TO_LOAD, OUTSIDE_TESTS, suiteOf, type TestFormat } from "./format.ts"
import { decodeAs, parseJson } from "./json.ts"
import { malformed } from "./unreadable.ts"

const FORMAT = "go test -json"
const EVENT_LINE = /^[ \t]*\{.*"Action" ?: ?"/m
const FRAMING = /^\s*(?:=== (?:RUN|PAUSE|CONT|NAME)|--- (?:PASS|FAIL|SKIP)|(?:PASS|FAIL)$|FAIL\t)/

const text = Schema.optional(Schema.String)
const Event = Schema.Struct({
  Action: Schema.String,
  Package: text,
  Test: text,
  Output: text,
  ImportPath: text,
  FailedBuild: text,
})

interface Package {
  /** The output of each test that has started and not ended. */
  readonly running: Map<string, string>
  output: string
  failures: number
  started: boolean
}

const testOf = (pkg: string, path: string, status: TestResult["status"], output: string): TestResult => {
  const groups = path.split("/")
  const name = groups.pop() ?? path
  return { name, suite: suiteOf([pkg, ...groups]), status, message: status === "fail" ? output.trimEnd() : undefined }
}

/** The events of `go test -json`. The suite is the package, then any parent tests. */
export const goTestJson: TestFormat = (input) => {
  if (!EVENT_LINE.test(input.head)) return undefined
  const tests: TestResult[] = []
  const packages = new Map<string, Package>()
  const unbuilt = new Set<string>()
  const builds = new Map<string, string>()

  for (const line of input.lines()) {
    if (!/^\s*\{\s*"(?:Time|Action|ImportPath|Package|Elapsed|Output|FailedBuild)"/.test(line)) {
      // Before Go 1.24, a package that fails to build is a line of text.
      const suite = line.match(/^FAIL\s+(\S+) \[(?:build|setup) failed\]/)?.[1]
      if (suite === undefined) continue
      tests.push({ name: FAILED_TO_LOAD, suite, status: "fail", message: line })
      unbuilt.add(suite)
      continue
    }
    const event = decodeAs(FORMAT, Event, parseJson(FORMAT, line))
    const { Action: action, Package: name = "", Test: test, ImportPath: build } = event
    const output = event.Output?.trimEnd() ?? ""
    if (build !== undefined) {
      builds.set(build, appendLine(builds.get(build) ?? "", output))
      continue
    }
    const pkg = packages.get(name) ?? { running: new Map<string, string>(), output: "", failures: 0, started: false }
    packages.set(name, pkg)
    const ended = action === "pass" || action === "fail" || action === "skip"

    if (action === "output" && !FRAMING.test(output)) {
      if (test && pkg.running.has(test)) pkg.running.set(test, appendLine(pkg.running.get(test) ?? "", output))
      else pkg.output = appendLine(pkg.output, output)
    } else if (test && action === "run") {
      pkg.running.set(test, "")
      pkg.started = true
    } else if (test && ended) {
      tests.push(testOf(name, test, action, pkg.running.get(test) ?? ""))
      pkg.running.delete(test)
      if (action === "fail") pkg.failures++
    } else if (ended) {
      // Benchmarks have no end event. Any other test without one hung, panicked or exited.
      const unfinished = [...pkg.running].filter(([path]) => !path.startsWith("Benchmark"))
      for (const [path, said] of unfinished) tests.push(testOf(name, path, "fail", said + pkg.output))
      if (action === "fail" && pkg.failures + unfinished.length === 0 && !unbuilt.has(name)) {
        const message = ((builds.get(event.FailedBuild ?? "") ?? "") + pkg.output).trim()
        tests.push({ name: pkg.started ? OUTSIDE_TESTS : FAILED_TO_LOAD, suite: name, status: "fail", message })
      }
      packages.delete(name)
    }
  }

  const [unended] = packages.keys()
  if (unended !== undefined) throw malformed(FORMAT, `no result for the package ${unended}`)
  // `-count` and `-cpu` run each test several times.
  return countOnce(tests, ({ suite, name }) => `${suite}\0${name}`)
}
