/** A report format: one function from a report's text to what it holds. */
import type { Finding, TestResult } from "./source.ts"

/** A report file or a command's output, of any size and encoding. */
export interface ReportText {
  /** The first 256 KiB, without colour codes. A format looks here, and reads on only if the text is its own. */
  readonly head: string
  /** Streamed, without line endings and colour codes. */
  readonly lines: () => Iterable<string>
  readonly text: () => string
}

export interface LintReport {
  readonly findings: readonly Finding[]
  /** The linter left some findings out, or counts more than could be read. */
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

/** What a report holds, by the built-in source that reads it. */
export interface ReportContent {
  readonly tests: readonly TestResult[]
  readonly lint: LintReport
  readonly coverage: readonly FileCoverage[]
}

export interface FormatOf<Kind extends keyof ReportContent> {
  readonly name: string
  readonly kind: Kind
  /** Gives undefined for text in any other format. Throws for a broken report, which then never passes. */
  readonly parse: (report: ReportText) => ReportContent[Kind] | undefined
}

/** A plugin's formats are tried before the built-in ones. */
export type Format = FormatOf<"tests"> | FormatOf<"lint"> | FormatOf<"coverage">
