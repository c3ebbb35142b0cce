/** What the built-in formats share. */
import type { FormatOf, ReportContent, ReportText } from "@hermes-loop/core/plugin/format.ts"
import type { TestResult } from "@hermes-loop/core/plugin/source.ts"
import { malformed, messageOf, Unreadable } from "./unreadable.ts"

export type Kind = keyof ReportContent
export type TestFormat = (report: ReportText) => TestResult[] | undefined
export type LintFormat = FormatOf<"lint">["parse"]
export type CoverageFormat = FormatOf<"coverage">["parse"]

/** What the first format that knows the report reads in it. */
export const parseWith = <K extends Kind>(
  formats: readonly FormatOf<K>[],
  report: ReportText,
): ReportContent[K] | undefined => {
  for (const { name, parse } of formats) {
    try {
      const content = parse(report)
      if (content !== undefined) return content
    } catch (error) {
      throw error instanceof Unreadable ? error : malformed(name, messageOf(error))
    }
  }
  return undefined
}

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
