/** Reads what the hooks left behind: a folder for each runner that the command started. */
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs"
import { join, resolve } from "node:path"
import * as Schema from "effect/Schema"
import type { TestResult } from "hermes-loop"
import { suiteOf } from "../formats/format.ts"
import { goTestJson } from "../formats/go-test-json.ts"
import { fromFile, type Input } from "../formats/input.ts"
import { decodeAs, parseJson } from "../formats/json.ts"
import { junit } from "../formats/junit.ts"
import { cargoOutput } from "../formats/libtest.ts"
import { withCargoFiles } from "./cargo-files.ts"
import { withGoFiles } from "./go-files.ts"

export interface Capture {
  readonly runner: string
  readonly folder: string
  /** Where the runner ran. */
  readonly cwd: string
}

export interface Results {
  readonly tests: readonly TestResult[]
  /** False if a runner ended before it had reported all its tests. */
  readonly complete: boolean
}

const Line = Schema.Union([
  Schema.Struct({ end: Schema.Literal(true) }),
  Schema.Struct({
    name: Schema.String,
    groups: Schema.optional(Schema.Array(Schema.String)),
    file: Schema.optional(Schema.String),
    status: Schema.Literals(["pass", "fail", "skip"]),
    message: Schema.optional(Schema.String),
  }),
])

const hookLines = (input: Input, { runner }: Capture): Results => {
  const tests: TestResult[] = []
  let complete = false
  for (const text of input.lines()) {
    const line = decodeAs(runner, Line, parseJson(runner, text))
    if ("end" in line) complete = true
    else {
      const { name, groups = [], file, status, message } = line
      tests.push({ name, suite: suiteOf(groups), file, status, message: status === "fail" ? message : undefined })
    }
  }
  return { tests, complete }
}

const whole = (tests: readonly TestResult[] | undefined): Results | undefined => tests && { tests, complete: true }

/** Runners that are read in their own format. The others are read from the lines that their hook wrote. */
const READERS: Readonly<Record<string, (input: Input, capture: Capture) => Results | undefined>> = {
  bun: (input) => whole(junit(input)),
  go: (input, { cwd }) => {
    const tests = goTestJson(input)
    return whole(tests && withGoFiles(tests, cwd))
  },
  cargo: (input, { folder }) => {
    const tests = cargoOutput(input)
    return whole(tests && withCargoFiles(tests, readFileSync(join(folder, "metadata"), "utf8")))
  },
}

/** In the order that they started. */
export const listCaptures = (captures: string | undefined): Capture[] => {
  if (captures === undefined) return []
  return readdirSync(captures)
    .map((name) => ({ name, marker: join(captures, name, "cwd") }))
    .filter(({ marker }) => existsSync(marker))
    .sort((a, b) => statSync(a.marker).mtimeMs - statSync(b.marker).mtimeMs)
    .map(({ name, marker }) => ({
      runner: name.slice(0, name.indexOf(".")),
      folder: join(captures, name),
      cwd: readFileSync(marker, "utf8").replace(/\n$/, ""),
    }))
}

/** The tests of one capture, with absolute paths. Undefined if the runner ran without naming its tests. */
export const resultsOf = (capture: Capture): Results | undefined => {
  const path = join(capture.folder, "results")
  if (!existsSync(path)) return { tests: [], complete: false }
  const results = (READERS[capture.runner] ?? hookLines)(fromFile(path), capture)
  const absolute = (test: TestResult): TestResult => ({ ...test, file: test.file && resolve(capture.cwd, test.file) })
  return results && { ...results, tests: results.tests.map(absolute) }
}

/** The coverage report of one capture, if its runner's coverage was turned on. */
export const coverageOf = ({ folder }: Capture): string | undefined =>
  ["lcov.info", "coverage/lcov.info", "cover.out"].map((name) => join(folder, name)).find(existsSync)
