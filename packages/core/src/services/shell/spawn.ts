/** A supervised command whose streams stay open, for a plugin to talk to. */
import type { RunningProcess } from "../../plugin/exec.ts"
import type { Run, Supervision } from "./supervise.ts"

/** How much output waits for a reader that has not come yet. */
const BACKLOG_BYTES = 8 * 1024 * 1024

export const spawn = (run: Run, command: string | readonly string[], options: Supervision): RunningProcess => {
  options.signal.throwIfAborted()
  const stopping = new AbortController()
  let pipe: Bun.FileSink | undefined
  let output: ReadableStreamDefaultController<Uint8Array> | undefined
  const stdout = new ReadableStream<Uint8Array>(
    {
      start: (controller) => {
        output = controller
      },
      cancel: () => {
        output = undefined
      },
    },
    { highWaterMark: BACKLOG_BYTES, size: (chunk) => chunk?.length ?? 0 },
  )
  const exited = run(command, {
    ...options,
    signal: AbortSignal.any([options.signal, stopping.signal]),
    stdin: (opened) => {
      pipe = opened
    },
    onOutput: (chunk, stream) => {
      options.onOutput?.(chunk, stream)
      // Nobody reads a server's log, and it must not fill the memory.
      if (stream === "stdout" && (stdout.locked || (output?.desiredSize ?? 0) > 0)) output?.enqueue(chunk)
    },
  }).finally(() => {
    pipe = undefined
    output?.close()
  })
  const stdin = new WritableStream<Uint8Array>({
    write: async (chunk) => {
      if (!pipe) throw new Error("The process has ended.")
      await pipe.write(chunk)
      await pipe?.flush()
    },
    close: async () => void (await pipe?.end()),
  })
  const stop: RunningProcess["stop"] = () => {
    stopping.abort()
    return exited
  }
  return { stdin, stdout, exited, stop }
}
