/** Waits for the work, but no longer than this. */
export const within = (milliseconds: number, work: Promise<unknown>): Promise<unknown> => {
  const { promise, resolve } = Promise.withResolvers<void>()
  const timer = setTimeout(resolve, milliseconds)
  return Promise.race([work, promise]).finally(() => clearTimeout(timer))
}

const QUICK_MS = 20

/** Call before reading a process's output: while it still runs, that takes a large buffer for each stream. */
export const letEndIfQuick = (child: Pick<Bun.Subprocess, "exited">): Promise<unknown> => within(QUICK_MS, child.exited)
