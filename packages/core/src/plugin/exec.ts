import type { Effect } from "effect/Effect"

/** Every plugin function may return a value, a Promise or an Effect. */
export type Awaitable<A> = A | PromiseLike<A> | Effect<A, unknown>

export type Lang = "en" | "ko"

export interface SpawnOptions {
  /** Relative to the working folder. */
  readonly cwd?: string
  /** Added to the environment. */
  readonly env?: Readonly<Record<string, string>>
  /** Gets each line of stdout as it is printed. A line is cut at 8 MiB. */
  readonly onLine?: (line: string) => void
  /** The same for stderr. */
  readonly onErrorLine?: (line: string) => void
}

export interface ExecOptions extends SpawnOptions {
  /** Without it, standard input is empty. */
  readonly stdin?: string
  /** The command as the user typed it, when the one that runs has had reporter flags added. */
  readonly shareAs?: string
}

export interface ExecResult {
  /** 128 plus the signal's number when a signal ended the command. */
  readonly exitCode: number
  /** Past 1 MiB, the head and the tail. */
  readonly stdout: string
  readonly stderr: string
  /** Whether the middle of `stdout` was left out. */
  readonly truncated: boolean
  /** In a check: a file with all of a truncated stdout, if that is at most 256 MiB. */
  readonly stdoutFile?: string
  /** Unix milliseconds. A shared command may have started before it was asked for. */
  readonly startedAt: number
}

/**
 * Runs a `sh` command line, or a program with its arguments, in the working folder. A non-zero exit is a result,
 * not an error, and a missing program exits 127. Whatever the command leaves running is ended.
 */
export type Exec = (command: string | readonly string[], options?: ExecOptions) => Promise<ExecResult>

export interface RunningProcess {
  readonly stdin: WritableStream<Uint8Array>
  /** It need not be read: the process never waits for a reader. */
  readonly stdout: ReadableStream<Uint8Array>
  /** Settles when the process, and all that it started, has ended. */
  readonly exited: Promise<ExecResult>
  /** Ends the process and all that it started. */
  readonly stop: () => Promise<ExecResult>
}

/** Starts a command as `exec` does, and does not wait for it. It is ended at the latest when the check or call ends. */
export type Spawn = (command: string | readonly string[], options?: SpawnOptions) => RunningProcess
