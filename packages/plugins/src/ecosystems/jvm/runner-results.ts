/** Maven and Gradle write a JUnit file for each test class, which names no source file. */
import { existsSync } from "node:fs"
import { join } from "node:path"
import type { Capture, RunnerResults } from "@hermes-loop/core/plugin/runner.ts"
import type { TestResult } from "@hermes-loop/core/plugin/source.ts"
import * as Schema from "effect/Schema"
import { OUTSIDE_TESTS } from "../../formats/format.ts"
import { decodeAs, parseJson } from "../../formats/json.ts"
import { junit } from "../../formats/junit.ts"
import { writtenDuring } from "../../runners/written.ts"

const LANGUAGES = { java: "java", kotlin: "kt", groovy: "groovy", scala: "scala" }
const Task = Schema.Struct({ folder: Schema.String, module: Schema.String })

const sourceOf = (module: string, className = ""): string | undefined =>
  Object.entries(LANGUAGES)
    .map(([folder, ending]) =>
      join(module, "src/test", folder, `${className.replace(/\$.*/, "").replaceAll(".", "/")}.${ending}`),
    )
    .find(existsSync)

/** JUnit 5 under Gradle gives `adds()` for the method `adds`. A class that fails to start has a test with no name of its own. */
const titleOf = ({ name, suite }: TestResult): string =>
  ["", suite, "initializationError", "classMethod"].includes(name) ? OUTSIDE_TESTS : name.replace(/\(\)$/, "")

const testsIn = (capture: Capture, report: string, module: string): TestResult[] => {
  const text = capture.open(report)
  return ((text && junit(text)) ?? []).map((test) => ({
    ...test,
    name: titleOf(test),
    file: sourceOf(module, test.suite),
  }))
}

export const mavenResults = (capture: Capture): RunnerResults | undefined => {
  const reports = writtenDuring(capture, capture.cwd, "**/target/{surefire,failsafe}-reports/TEST-*.xml")
  const tests = reports.flatMap((report) => testsIn(capture, report, join(report, "../../..")))
  if (tests.length === 0) return undefined
  const lines = [...(capture.open("output")?.lines() ?? [])]
  const stoppedEarly = lines.some((line) => /\.\.\. SKIPPED$|COMPILATION ERROR|forked VM terminated/.test(line))
  return { tests, stoppedEarly }
}

export const gradleResults = (capture: Capture): RunnerResults | undefined => {
  const tasks = [...(capture.open("tasks")?.lines() ?? [])].map((line) =>
    decodeAs("Gradle", Task, parseJson("Gradle", line)),
  )
  const tests = tasks.flatMap(({ folder, module }) =>
    writtenDuring(capture, join(capture.cwd, folder), "TEST-*.xml").flatMap((report) =>
      testsIn(capture, report, join(capture.cwd, module)),
    ),
  )
  if (tests.length === 0) return capture.open("started") ? undefined : { tests, crashed: true }
  return { tests, stoppedEarly: capture.open("unbuilt") !== undefined }
}
