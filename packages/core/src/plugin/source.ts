import type { CheckContext } from "./check-context.ts"
import type { Awaitable } from "./exec.ts"

export type { CheckContext }

export interface Finding {
  readonly message: string
  /** Relative to the project. */
  readonly file?: string
  readonly line?: number
  readonly severity?: "error" | "warning" | "info"
  /**
   * From a source with `reviews` and `scratch`: a test file that it wrote in `ctx.cwd` to show this. If that test fails it
   * joins the exam, and if it passes the finding is dropped.
   */
  readonly test?: string
}

export interface TestResult {
  /** The test's own title, as it stands in the source. Names may repeat. */
  readonly name: string
  /** The groups, class or package around it. */
  readonly suite?: string
  /** Relative to the project. */
  readonly file?: string
  /** The file of its declaration, where that is another than `file`, as for an inherited test. */
  readonly declaredIn?: string
  /** A line of its declaration, where the runner gives one. */
  readonly line?: number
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
  /** With `error`: the command itself is wrong, as when its program does not exist. That stops a loop from starting. */
  readonly unstartable?: boolean
  /** A word on each of `ctx.testChanges`, by its digest. It is shown beside the item, and approves nothing. */
  readonly opinions?: Readonly<Record<string, string>>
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
  /** With `claim`: it runs in a scratch checkout of its own, so that nothing it writes reaches the project. */
  readonly scratch?: boolean
  /**
   * With `claim`: how many claims of one loop it may refuse. After that, with no iteration left, and whenever it cannot
   * run, it is advisory.
   */
  readonly maxRefusals?: number
  /** With `claim`: it reads the work against the goal. After its pass, a condition with no check is shown by `review`. */
  readonly reviews?: boolean
}
