import type { Finding, TestResult } from "hermes-loop"
import type { Input } from "./input.ts"

/** A parser that knows its own format: undefined for any other, and an `Unreadable` thrown for a broken one. */
export type Format<A> = (input: Input) => A | undefined

/** Formats by name, in the order that they are tried. */
export type Formats<A> = Readonly<Record<string, Format<A>>>

export const parseWith = <A>(formats: Formats<A>, input: Input): A | undefined => {
  for (const format of Object.values(formats)) {
    const parsed = format(input)
    if (parsed !== undefined) return parsed
  }
  return undefined
}

export type TestFormat = Format<TestResult[]>

export interface LintReport {
  readonly findings: Finding[]
  /** The linter says that it left some findings out. */
  readonly partial?: boolean
}

export interface FileCoverage {
  /** As the report spells it. */
  readonly file: string
  /** Folders that a relative `file` may be under. */
  readonly roots?: readonly string[]
  /** Whether each line that can run did. Absent from a summary. */
  readonly lines?: Map<number, boolean>
  /** Given where the format counts something else than `lines`. */
  readonly counts?: { readonly covered: number; readonly total: number }
}

export type CoverageFormat = Format<FileCoverage[]>

/** The names of failures that belong to no test. Like Bun's own `(unhandled error)`, they stand in parentheses. */
export const FAILED_TO_LOAD = "(failed to load)"
export const OUTSIDE_TESTS = "(failed outside any test)"

/** The `suite` of a test inside these groups, outermost first. */
export const suiteOf = (groups: readonly (string | undefined)[]): string | undefined =>
  groups.filter(Boolean).join(" > ") || undefined

export const lineNumber = (value: string | number | null | undefined): number | undefined => {
  const line = Number(value)
  return Number.isSafeInteger(line) && line > 0 ? line : undefined
}

export const withRule = (message: string, rule: string | null | undefined): string =>
  rule ? `${message.trim()} (${rule})` : message.trim()

/** A line is covered if any record of it says so. */
export const markLine = (lines: Map<number, boolean>, line: number, covered: boolean): void => {
  if (covered || !lines.has(line)) lines.set(line, covered)
}

const MAX_MESSAGE = 8000

/** Adds a line to a failure message, which keeps its start and its end however much a test prints. */
export const appendLine = (message: string, line: string): string => {
  const text = `${message}${line}\n`
  return text.length <= 2 * MAX_MESSAGE ? text : `${text.slice(0, MAX_MESSAGE / 2)}\n…\n${text.slice(-MAX_MESSAGE / 2)}`
}
