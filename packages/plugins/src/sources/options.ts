/** The options of the built-in sources. Types only, so that it checks under any tsconfig. */

export interface SourceOptions {
  /** Unique among the loop's sources. */
  readonly name?: string
  /** Safe to run beside other sources that say so. */
  readonly parallel?: boolean
}

/** Paths or globs, relative to the project. Only files that this run of the command wrote are read. */
export type ReportPaths = string | readonly string[]

export interface TestsOptions extends SourceOptions {
  /** Without it, the project's test command is detected. */
  readonly command?: string
  /** JUnit XML, TAP, TRX, NUnit, xUnit.net, CTRF or `go test -json`. Without it, results come from the runner itself. */
  readonly report?: ReportPaths
}

export interface LintOptions extends SourceOptions {
  readonly command: string
  /** SARIF, Checkstyle XML, the JSON of ESLint, Ruff or golangci-lint, or text. Without it, the command's output is read. */
  readonly report?: ReportPaths
  /** `clean`, the default, allows no finding. `no-new` allows those that were there at the start. */
  readonly mode?: "clean" | "no-new"
  /** The lowest severity that counts: by default `error` for `clean`, and `warning` for `no-new`. */
  readonly failOn?: "error" | "warning"
}

export interface CoverageOptions extends SourceOptions {
  readonly command: string
  /** LCOV, Cobertura, Clover, JaCoCo, Istanbul's JSON or Go's. Without it, the runner's coverage is turned on. */
  readonly report?: ReportPaths
  /** The least percentage of lines covered. */
  readonly min?: number
  /** The percentage may not fall below that at the start. */
  readonly noDrop?: boolean
  /** The least percentage covered of the lines changed since the start. */
  readonly changedLinesMin?: number
}

export interface MetricOptions extends SourceOptions {
  readonly name: string
  /** Prints the number on its last line. */
  readonly command: string
  /** Which way is better. */
  readonly direction: "lower" | "higher"
  /** Reaching it exactly passes. */
  readonly target: number
  /** Shown after the number. */
  readonly unit?: string
  /** Finds the number in other output: the first group of the last match. */
  readonly pattern?: RegExp
}

/** What `--verify`, `--lint`, `--coverage` and `--measure` say. */
export interface SourceFlags {
  readonly verify: readonly { readonly name: string; readonly command: string }[]
  readonly lint?: string | undefined
  readonly coverage?: number | undefined
  readonly measure?: string | undefined
}
