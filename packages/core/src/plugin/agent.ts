import type { Awaitable, Exec, Lang, Spawn } from "./exec.ts"

/** What the agent says of its iteration. Only evidence ends a loop as `goal-met`. */
export interface Claim {
  readonly action: string
  readonly verdict: "continue" | "goal-met" | "blocked"
  readonly next?: string
  /** Why starting tests had to change. With it, a person is asked to approve the changes. */
  readonly testChanges?: string
  /** Why the exam's tests that the agent was shown are wrong. With it, a person is asked about those that still fail. */
  readonly dispute?: string
  /** The subject of the commit and the title of the pull request, for the whole work. */
  readonly title?: string
  /** The pull request's description, in Markdown. */
  readonly summary?: string
}

export interface Usage {
  /** Input, output and cache tokens together. */
  readonly tokens?: number
  /** An estimate, in US dollars. */
  readonly costUsd?: number
  /** The agent did not give these figures in full, so they were worked out from what it did give. */
  readonly estimated?: boolean
}

export interface AgentFailure {
  /**
   * `limit` waits for the reset and `overload` retries: neither uses an iteration. `fatal` (login, billing, a missing
   * program) stops the loop at once. `budget` is a passed-down cap. Three `other` failures in a row stop the loop.
   */
  readonly kind: "limit" | "overload" | "fatal" | "budget" | "other"
  readonly message: string
  readonly remedy?: string
  /** For `limit` and `overload`: when to try again, in Unix milliseconds. */
  readonly resetsAt?: number
}

export interface AgentResult {
  /** A structured claim. Without one, the last report block in `message` is the claim. */
  readonly claim?: Claim
  readonly message?: string
  readonly failure?: AgentFailure
  /** Shell commands that the agent was not allowed to run, and that an `--allow` would let it. */
  readonly denied?: readonly string[]
  /** All else that it was not allowed to do, each in a few words: `Edit .npmrc`. */
  readonly forbidden?: readonly string[]
}

export interface AgentContext {
  readonly prompt: string
  readonly cwd: string
  /** GOAL.md, which the agent must be able to edit. With `--worktree` it lies outside `cwd`. */
  readonly goalFile: string
  /** The agent's notes to its next call, which it must be able to write. It lies beside GOAL.md. */
  readonly notesFile: string
  readonly lang: Lang
  readonly model: string | undefined
  /** What `--agent-cmd` or `--acp` gave. */
  readonly command: string | undefined
  /**
   * `developer` is ordinary work inside the project, and `narrow` is edits and `allow` alone. `read-only` is for a
   * reviewer: it changes nothing, makes no claim, and has no `goalFile` or `notesFile`.
   */
  readonly permissions: "developer" | "narrow" | "read-only"
  /** With `developer`, this project's commands for ordinary work. A `*` at the end stands for anything. */
  readonly grants: readonly string[]
  /** Command lines that the agent may run, with any further arguments: the loop's checks and each `--allow`. */
  readonly allow: readonly string[]
  /** Further folders that it may write, from `--writable`. */
  readonly writable: readonly string[]
  /** Set if its commands run in a sandbox. There `TMPDIR` is `tmp`, and `ctx.tmp` is read-only. */
  readonly sandbox: { readonly tmp: string; readonly protectsHistory: boolean } | undefined
  /** What is left of the loop's caps. */
  readonly budget: Usage
  /** Sets `HERMES_LOOP_ID`, `HERMES_GOAL_MD`, `HERMES_NOTES_MD` and `HERMES_ITERATION`. */
  readonly exec: Exec
  readonly spawn: Spawn
  readonly signal: AbortSignal
  /** A folder outside the project, removed after the call. Made on first use. */
  readonly tmp: string
  /** Adds what the agent said or printed to the loop's log, masked. Without it, the log gets the result's `message`. */
  readonly log: (text: string) => void
  /** What to keep of the call if the loop ends it. Each key holds until it is given again. */
  readonly soFar: (result: Pick<AgentResult, "message" | "denied" | "forbidden">) => void
  /** Says in a line what the agent is doing now. */
  readonly activity: (text: string) => void
  /** Reports this call's usage so far, as a running total, so that it counts even if the call is cut short. */
  readonly spent: (usage: Usage) => void
}

export interface Agent {
  readonly name: string
  readonly run: (ctx: AgentContext) => Awaitable<AgentResult>
  /** The program that must be on PATH. With no `--agent`, the first agent whose program is installed is used. */
  readonly program?: string
  /** What it must write outside its folder: its state, its login, caches. An agent that says so runs in the sandbox. */
  readonly writes?: (call: Pick<AgentContext, "cwd" | "command">) => readonly string[]
  /** It confines its commands itself, and keeps git's history from them. Git's settings still refuse them a push. */
  readonly ownSandbox?: boolean
  /** What it passes to `spent`. A cap on anything else is refused. */
  readonly measures?: readonly ("tokens" | "costUsd")[]
  /** It gets the claim as structured output, so the prompt asks for that and not for the report block. */
  readonly structuredClaim?: boolean
  /** For `doctor`. `ok` is absent when that cannot be told without calling the model. */
  readonly login?: (exec: Exec, lang?: Lang) => Awaitable<{ readonly ok?: boolean; readonly remedy: string }>
}
