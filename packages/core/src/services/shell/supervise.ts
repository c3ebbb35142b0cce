import { messageOf } from "../../domain/errors.ts"
import type { ExecOptions, ExecResult } from "../../plugin/exec.ts"
import { Capture, lineSplitter } from "./capture.ts"
import { backgroundJobs, endTree, survivors } from "./tree.ts"
import { letEndIfQuick, within } from "./within.ts"

export interface Supervision extends Pick<ExecOptions, "env" | "onLine" | "onErrorLine"> {
  readonly cwd: string
  /** The whole input, or what takes the open pipe. */
  readonly stdin?: string | ((pipe: Bun.FileSink) => void)
  readonly onOutput?: (chunk: Uint8Array, stream: "stdout" | "stderr") => void
  /** Gets the command lines of the jobs that a command left in the background, before they are ended. */
  readonly onLeftRunning?: (jobs: readonly string[]) => void
  readonly signal: AbortSignal
  /** `NAME=value` text that `env` holds and no other command's does. */
  readonly mark: string
  readonly spoolPath?: () => string
  /** Returns what to call once the process group is gone. */
  readonly onStart: (pid: number) => () => void
}

export type Run = (command: string | readonly string[], options: Supervision) => Promise<ExecResult>

type Input = "ignore" | "pipe" | Blob

const inputOf = ({ stdin }: Supervision): Input => {
  if (stdin === undefined) return "ignore"
  return typeof stdin === "string" ? new Blob([stdin]) : "pipe"
}

const start = (argv: readonly string[], options: Supervision): Bun.Subprocess<Input, "pipe", "pipe"> =>
  Bun.spawn([...argv], {
    cwd: options.cwd,
    env: { ...process.env, PWD: options.cwd, ...options.env },
    stdin: inputOf(options),
    stdout: "pipe",
    stderr: "pipe",
    // Until it is read, the output waits in the pipe, so a flood cannot fill the memory.
    lazy: true,
    detached: true,
  })

/** Runs one command in a session of its own. When it returns, nothing that the command started is left. */
export const supervise: Run = async (command, options) => {
  options.signal.throwIfAborted()
  const startedAt = Date.now()
  let child: ReturnType<typeof start>
  try {
    child = start(typeof command === "string" ? ["/bin/sh", "-c", command] : command, options)
  } catch (cause) {
    return { exitCode: 127, stdout: "", stderr: messageOf(cause), truncated: false, startedAt }
  }
  const forget = options.onStart(child.pid)
  if (typeof options.stdin === "function" && typeof child.stdin === "object") options.stdin(child.stdin)
  const tree = { mark: options.mark, leader: { pid: child.pid, startedAt } }
  const [stdout, stderr] = [new Capture(options.spoolPath), new Capture()]
  const lines = options.onLine && lineSplitter(options.onLine)
  const errorLines = options.onErrorLine && lineSplitter(options.onErrorLine)
  const stopped = Promise.withResolvers<void>()
  const stop = (): void => stopped.resolve()
  options.signal.addEventListener("abort", stop)
  await letEndIfQuick(child)
  const readers = [child.stdout.getReader(), child.stderr.getReader()] as const
  const drain = async (reader: (typeof readers)[number], take: (chunk: Uint8Array) => void): Promise<void> => {
    for (let next = await reader.read(); !next.done; next = await reader.read()) take(next.value)
  }
  const drained = Promise.all([
    drain(readers[0], (chunk) => {
      stdout.push(chunk)
      options.onOutput?.(chunk, "stdout")
      lines?.(chunk)
    }),
    drain(readers[1], (chunk) => {
      stderr.push(chunk)
      options.onOutput?.(chunk, "stderr")
      errorLines?.(chunk)
    }),
  ])
  drained.catch(stop)

  await Promise.race([child.exited, stopped.promise])
  options.signal.removeEventListener("abort", stop)
  try {
    if (survivors(tree).length > 0) {
      options.onLeftRunning?.(await backgroundJobs(tree))
      // A `tee` may still be writing, while a server would hold the pipes for ever.
      if (!options.signal.aborted) await within(200, drained).finally(() => endTree(tree))
      else await endTree(tree)
    }
    await within(2000, drained)
  } finally {
    forget()
    for (const reader of readers) reader.cancel().catch(() => {})
  }
  lines?.()
  errorLines?.()
  const { text, truncated, file } = stdout.finish()
  const exitCode = await child.exited
  return {
    exitCode,
    stdout: text,
    stderr: stderr.finish().text,
    truncated,
    startedAt,
    ...(file && { stdoutFile: file }),
  }
}
