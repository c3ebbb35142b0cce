import type { AgentResult, Usage } from "./agent.ts"
import type { ApprovalItem } from "./approval.ts"
import type { Attention } from "./attention.ts"
import type { Exec, Lang, Spawn } from "./exec.ts"
import type { Format } from "./format.ts"
import type { Runner } from "./runner.ts"
import type { Evidence } from "./source.ts"
import type { CheckView, FileDiff } from "./view.ts"

/** What the loop is for, and what has changed in it. With no loop, the goal is empty and nothing has changed. */
export interface Work {
  readonly goal: string
  readonly conditions: readonly { readonly text: string; readonly done: boolean }[]
  readonly lang: Lang
  /** The commit that the loop started from. Null outside git, before the first commit, and with no loop. */
  readonly baseCommit: string | null
  /** The numbers of the lines added or changed since the start, by file. */
  readonly changedLines: () => Promise<Readonly<Record<string, readonly number[]>>>
  /** Every file that differs from the start, as a report gets it: tests first, with masked patches. */
  readonly diff: () => Promise<readonly FileDiff[]>
  /** A file's text at the start. Undefined if there was no such file. */
  readonly before: (path: string) => Promise<string | undefined>
}

/** What the rest of the gate found. Only a source with `when: "claim"` is told. */
export interface Found {
  /** The changes that await a person's approval. */
  readonly testChanges: readonly ApprovalItem[]
  readonly attention: readonly Attention[]
}

/** What a reviewer or an examiner is told, beside the work. */
export interface Brief {
  /** In a plan: the plan, and which task of it this is, as the agent was told. */
  readonly plan?: string | undefined
  /** What the person said with `steer` and `--note`. */
  readonly notes: readonly string[]
  /** The checks, and how they stand on the code in `cwd`. */
  readonly checks: readonly { readonly name: string; readonly command?: string | undefined; readonly passes: boolean }[]
  /** Whether a test that it writes can be run. That takes a throwaway checkout, a check and a sandbox. */
  readonly runsTests: boolean
  /** With `runsTests`: a shell command that runs the new tests in `cwd` as a claim will, in the sandbox, and prints their results. */
  readonly trial?: string | undefined
  /** The files in `cwd` that an examiner had written when its last call was cut off. */
  readonly begun?: readonly string[] | undefined
}

export interface Question {
  /** The name of an agent, as for `--agent`. */
  readonly agent: string
  readonly model?: string
  readonly prompt: string
  /** Lets the agent write tests in a throwaway `cwd`, and run them with `brief.trial` alone. */
  readonly writesTests?: boolean | undefined
}

export interface CheckContext extends Work, Found {
  /** The working folder, or a scratch checkout at the gate. */
  readonly cwd: string
  /** Set in a sandbox that shows `cwd` to commands at another path. The reports that they write name that one. */
  readonly shownAt?: string
  /** Sources that ask for the same command in one round share one run of it. */
  readonly exec: Exec
  readonly spawn: Spawn
  /** Aborts on a timeout and when the loop is stopped. */
  readonly signal: AbortSignal
  /** A folder outside the project, shared by the round's sources and removed after it. Made on first use. */
  readonly tmp: string
  /** Files added, changed or deleted since the start, relative to `cwd`. */
  readonly changedFiles: readonly string[]
  /** This source's evidence at the start of the loop. Undefined while that is being gathered, and with no loop. */
  readonly baseline: Evidence | undefined
  /** What this source said in earlier iterations, oldest first. */
  readonly earlier: readonly CheckView[]
  /** Only for an examiner, and a source with `reviews`. */
  readonly brief?: Brief
  /** Calls an agent in `cwd`, which by default may only read. Its spending counts toward the budgets. */
  readonly ask: (question: Question) => Promise<Pick<AgentResult, "message" | "failure">>
  /** Reports what else this check has spent so far, as a running total. It counts toward the budgets. */
  readonly spent: (usage: Usage) => void
  /** The report formats and the runners that the loaded plugins add. The built-in sources try these first. */
  readonly formats: readonly Format[]
  readonly runners: readonly Runner[]
}
