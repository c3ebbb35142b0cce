/** Runs tests that the project does not hold, in the lab, and picks their results out of the run. */
import * as Effect from "effect/Effect"
import type { HiddenTests } from "../../domain/exam.ts"
import { isPlaceholder, testLabel } from "../../domain/ledger.ts"
import type { Source, TestResult } from "../../plugin/source.ts"
import type { DeclaredTest } from "../../plugin/syntax.ts"
import type { Steps } from "../../services/program.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import type { CheckRun } from "../../services/verification/round.ts"
import { runsTests } from "../candidate.ts"
import type { Obstacle, Request, Selected } from "../lab/request.ts"
import { evidenceOf } from "../lab/results.ts"
import { matchResults } from "../observe/tests.ts"
import type { Submission } from "../rule.ts"
import { isTest } from "./test-files.ts"

export interface Ran extends Selected {
  readonly label: string
  readonly passed: boolean
  /** False if its file did not even load or compile. */
  readonly loaded: boolean
  /** The test's own text, with no other test in it. */
  readonly text: string
}

/** The code that is tested, and what its own checks gave. */
export type Examinee = Pick<Submission, "candidate" | "now">

export interface Sitting {
  readonly request: Request
  readonly tests: readonly Ran[]
  /** The labels of those that fail just as tests of the project's do in the sandbox. They take no part. */
  readonly needOutside: readonly string[]
  readonly obstacle: Obstacle | null
  /** What the checks printed of their failures. */
  readonly output: string
}

type Files = ReadonlyMap<string, string>
type Declared = DeclaredTest & { readonly file: string }

const NOT_CODE = "hermes-loop ) ( this is not code\n"

/** The checks that may run an added test. */
const testChecksOf = ({ candidate, now }: Examinee): Source[] =>
  now.outcomes.flatMap(({ source, evidence }) =>
    runsTests(source, candidate.ledger) || (evidence.tests && !source.advisory) ? source : [],
  )

/** What there is to show of a file that fails to load: all but its tests. */
const withoutTests = (text: string, tests: readonly Declared[]): string =>
  tests.reduce((rest, test) => rest.replace(test.text, "…"), text).replace(/…[\s;…]*…/g, "…")

/** For a test that no parser found: the line that declares it, all that is indented below it, and the line that closes it. */
export const textByIndent = (text: string, { line, name }: Pick<TestResult, "line" | "name">): string => {
  const lines = text.split("\n")
  const naming = lines.flatMap((one, index) => (one.includes(name) ? index : []))
  const start = line === undefined ? naming.length === 1 && naming[0] : line - 1
  if (typeof start !== "number") return ""
  const [first = "", ...rest] = lines.slice(start)
  const depthOf = (one: string): number => one.search(/\S/)
  const end = rest.findIndex((one) => one.trim() !== "" && depthOf(one) <= depthOf(first) && one.trim() !== "{")
  if (end < 0) return [first, ...rest].join("\n")
  const closes = depthOf(rest[end] ?? "") === depthOf(first) && /^(end|\W+)$/.test(rest[end]?.trim() ?? "")
  return [first, ...rest.slice(0, closes ? end + 1 : end)].join("\n")
}

/** The opening of a failure, without the numbers and stack frames that differ from one test to the next. */
const causeOf = ({ message = "" }: TestResult): string =>
  message
    .split("\n")
    .filter((line) => line.trim() !== "" && !/^\s+at /.test(line))
    .slice(0, 2)
    .join("\n")
    .replace(/\d+/g, "")

const ownResults = (claim: Examinee, files: Files, declared: readonly Declared[], outcome: CheckRun): Ran[] => {
  const { source, evidence } = outcome
  const results = evidence.tests ?? []
  const { declarationOf } = matchResults(declared, [results])
  const projects = new Set(evidenceOf(claim.now, source.name).tests?.map(testLabel))
  // Some runners name no file.
  const isOwn = (result: TestResult): boolean =>
    result.file === undefined
      ? declarationOf(result) !== undefined || !projects.has(testLabel(result))
      : files.has(result.file)
  return results
    .filter((result) => result.status !== "skip" && isOwn(result))
    .map((result) => {
      const loaded = !isPlaceholder(result)
      const file = files.get(result.file ?? "") ?? [...files.values()].join("\n")
      const text = loaded
        ? (declarationOf(result)?.text ?? textByIndent(file, result))
        : withoutTests(files.get(result.file ?? "") ?? "", declared)
      return { source, result, label: testLabel(result), passed: result.status === "pass", loaded, text }
    })
}

/** A check that names no test speaks for all the files at once. Its pass counts only if it is seen to read them. */
const wholeResult = Effect.fnUntraced(function* (
  claim: Examinee,
  files: Files,
  declared: readonly Declared[],
  { source, evidence }: CheckRun,
): Steps<Ran[], never> {
  const before = evidenceOf(claim.now, source.name)
  const namesTests = Boolean(before.tests?.length)
  const passed = evidence.status === "pass"
  if (before.status !== "pass" || evidence.status === "error" || (passed && evidence.tests)) return []
  if (passed) {
    const addedTests = new Map([...files.keys()].map((path) => [path, NOT_CODE]))
    const broken = yield* claim.candidate.lab.run({ addedTests, sources: [source], withoutLinters: true })
    if (broken.obstacle || evidenceOf(broken, source.name).status === "pass") return []
  }
  const whole = [...files.values()].join("\n")
  const result: TestResult = { name: source.name, status: evidence.status, message: evidence.output }
  const text = namesTests ? withoutTests(whole, declared) : whole
  return [{ source, result, label: [...files.keys()].join(", "), passed, loaded: !namesTests, text }]
})

export const sit = Effect.fnUntraced(function* (claim: Examinee, hidden: HiddenTests): Steps<Sitting, Toolchain> {
  const toolchain = yield* Toolchain
  const { lab, comparison } = claim.candidate
  // A data file never takes the place of one that the agent made.
  const files = new Map(
    Object.entries(hidden.files).filter(([path, text]) => isTest(path, text, toolchain) || !comparison.changeTo(path)),
  )
  const request: Request = { addedTests: files, sources: testChecksOf(claim), withoutLinters: true }
  if (files.size === 0 || request.sources?.length === 0)
    return { request, tests: [], needOutside: [], obstacle: null, output: "" }

  const { outcomes, obstacle, excluded, control, messages } = yield* lab.run(request)
  const declared = [...files].flatMap(
    ([file, text]) => toolchain.outline(file, text)?.tests.map((test) => ({ ...test, file })) ?? [],
  )
  const usable = outcomes.filter(({ source }) => !excluded.has(source.name))
  let tests = usable.flatMap((outcome) => ownResults(claim, files, declared, outcome))
  for (const outcome of usable) if (tests.length === 0) tests = yield* wholeResult(claim, files, declared, outcome)
  // Two checks may run the same test. Its failure in either counts.
  const byLabel = Map.groupBy(tests, ({ label }) => label)
  const once = [...byLabel.values()].flatMap((same) => same.find(({ passed }) => !passed) ?? same.slice(0, 1))
  const outside = (control?.outcomes ?? [])
    .flatMap(({ evidence }) => evidence.tests ?? [])
    .filter((test) => excluded.has(testLabel(test)))
  const causes = new Set(outside.map(causeOf).filter(Boolean))
  const blocked = once.filter(({ passed, result }) => !passed && causes.has(causeOf(result)))
  const needOutside = blocked.map(({ label }) => label)
  // A finding's file holds no other test, so all of it is shown where the test's own text was not found.
  const fallback = hidden.finding === null ? "" : [...files.values()].join("\n")
  const counted = once.flatMap((test) => (blocked.includes(test) ? [] : { ...test, text: test.text || fallback }))
  return { request, tests: counted, needOutside, obstacle, output: messages.trim() }
})
