/** How a tool that a check starts, however deep in its scripts, is made to report in full. */
import type { ReportText } from "./format.ts"
import type { Finding, TestResult } from "./source.ts"

/** One start of a runner. */
export interface Capture {
  /** Where its hook left its files. */
  readonly folder: string
  /** Where the runner ran. */
  readonly cwd: string
  /** Unix milliseconds, by the clock that stamps files. */
  readonly startedAt: number
  /** Opens a file, by a path that is absolute or relative to `folder`. Undefined if there is none. */
  readonly open: (path: string) => ReportText | undefined
}

export interface RunnerResults {
  /** A test's `file` is absolute, or relative to the capture's `cwd`. */
  readonly tests: readonly TestResult[]
  /** The runner ended before it had reported the tests that it ran. */
  readonly crashed?: boolean
  /** The runner left tests out, as after a failed build or at a first failure. */
  readonly stoppedEarly?: boolean
}

/** Text that joins a variable's value, and is taken out again for whatever the tests start. */
export interface SearchEntry {
  readonly variable: string
  readonly text: string
  readonly separator: string
  /** By default it goes in front. */
  readonly last?: boolean
}

export interface Runner {
  /** One word. A plugin's runner replaces a built-in one of the same name. */
  readonly name: string
  /**
   * `sh` text that runs in place of each of `programs`, with its arguments in "$@" and the real program in "$real".
   * `claim` makes the folder "$run" for this start. If the text ends without `exit`, the real program runs with "$@".
   * A file "$run/fail-fast" says that the runner was told to stop at a failure.
   */
  readonly shim?: { readonly programs: readonly string[]; readonly script: string }
  /** Files for the folder "$hooks", by path. */
  readonly files?: Readonly<Record<string, string>>
  /** What makes an interpreter load those files. */
  readonly searchEntries?: (hooks: string) => readonly SearchEntry[]
  /** Variables for the whole check, such as one that turns a cache off. */
  readonly env?: Readonly<Record<string, string>>
  /** By default "$run/results" is read, in any format of tests. Undefined if this start named no tests. */
  readonly read?: (capture: Capture) => RunnerResults | undefined | Promise<RunnerResults | undefined>
  /** Matches what it says of a script or task that does not exist. The first group is that one's name. */
  readonly missingTask?: RegExp
  /** For a linter that was started past its shim: whether this output may lack findings, though it does not say so. */
  readonly mayHaveCut?: (output: string, findings: readonly Finding[]) => boolean
  /** For `doctor`: if these words start it as a test runner, the command that prints its version. */
  readonly versionCommand?: (words: readonly string[]) => string | undefined
  /** For `doctor`: its hooks leave versions before this one alone. */
  readonly oldest?: string
}
