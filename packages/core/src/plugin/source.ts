import type { Awaitable, Exec, Lang, Spawn } from "./exec.ts"

export interface Finding {
  readonly message: string
  /** Relative to the project. */
  readonly file?: string
  readonly line?: number
  readonly severity?: "error" | "warning" | "info"
}

export interface TestResult {
  /** The test's own title, as it stands in the source. Names may repeat. */
  readonly name: string
  /** The groups, class or package around it. */
  readonly suite?: string
  /** Relative to the project. */
  readonly file?: string
  readonly status: "pass" | "fail" | "skip"
  readonly message?: string
}

export interface Evidence {
  /** `error` means that the check could not run. It never passes. */
  readonly status: "pass" | "fail" | "error"
  readonly summary: string
  readonly findings?: readonly Finding[]
  /** Empty when the runner ran and found no test. Absent when there are no per-test results. */
  readonly tests?: readonly TestResult[]
  readonly metrics?: Readonly<Record<string, number>>
  /** Higher is better. It feeds progress. */
  readonly score?: number
  /** Failure text that no finding or test holds, such as the end of a command's output. */
  readonly output?: string
  /** Why the run did not reach every test, if it stopped early. Such a run proves nothing. */
  readonly incomplete?: string
  /** What this evidence could not see, such as per-test results. At the gate each is attention. */
  readonly caveats?: readonly string[]
  /** Any JSON. It comes back in `ctx.baseline`, and is shown to nobody. */
  readonly data?: unknown
}

export interface CheckContext {
  /** The working folder, or a scratch checkout at the gate. */
  readonly cwd: string
  /** Sources that ask for the same command in one round share one run of it. */
  readonly exec: Exec
  readonly spawn: Spawn
  /** Aborts on a timeout and when the loop is stopped. */
  readonly signal: AbortSignal
  /** This source's evidence at the start of the loop. Undefined while that is being gathered, and with no loop. */
  readonly baseline: Evidence | undefined
  /** Files added, changed or deleted since the start, relative to `cwd`. */
  readonly changedFiles: readonly string[]
  /** The numbers of the lines added or changed since the start, by file. */
  readonly changedLines: () => Promise<Readonly<Record<string, readonly number[]>>>
  /** A folder outside the project, shared by the round's sources and removed after it. Made on first use. */
  readonly tmp: string
  readonly lang: Lang
}

export interface Source {
  readonly name: string
  readonly check: (ctx: CheckContext) => Awaitable<Evidence>
  /** The command behind the check. It is shown in GOAL.md, the agent may run it, and its scripts are guarded. */
  readonly command?: string
  /** Safe to run beside other such sources. */
  readonly parallel?: boolean
  /**
   * What the gate puts back to its starting state before it runs this source again: `tests` for the tests and the
   * configuration, `config` for the configuration alone. A source that gives per-test results is `tests` by default.
   * A source that says `tests` supplies the project's tests, so no test command is detected.
   */
  readonly replay?: "tests" | "config"
  /** Globs of the files that judge the code for this source, such as its expected output. The gate guards them. */
  readonly judges?: readonly string[]
  /** With `claim` it runs only at the gate, after the cheaper checks pass, and has no baseline. */
  readonly when?: "iteration" | "claim"
  /** Its failure blocks nothing. Its findings reach the prompt, and attention. */
  readonly advisory?: boolean
}
