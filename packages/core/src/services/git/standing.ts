/** A git that stands by for one request after another, so that a checkpoint does not wait for it to start. */
import type * as Effect from "effect/Effect"
import type { GitError } from "../../domain/errors.ts"
import { attemptGit, type GitCall, gitFailure, spawnGit } from "./run.ts"

/** Git reads the clock for its reflog once, so a used one is soon replaced. Before 2.34 it answers only then. */
const REPLACED_AFTER_MS = 1000

export interface StandingGit {
  /** Gives what git prints, up to `end`. Ask one thing at a time. */
  readonly ask: (request: string, end: string) => Effect.Effect<string, GitError>
  readonly close: () => Promise<void>
}

interface Started {
  readonly child: Bun.Subprocess<"pipe", "pipe", "pipe">
  readonly answers: AsyncIterator<Uint8Array>
}

export const standingGit = (args: readonly string[], call: GitCall): StandingGit => {
  let current: Started | undefined
  let timer: Timer | undefined

  const close = async (): Promise<void> => {
    const child = current?.child
    clearTimeout(timer)
    current = timer = undefined
    // Git exits at the end of its input, which also comes if this process dies.
    await Promise.allSettled([Promise.try(() => child?.stdin.end()), child?.exited])
  }

  const start = (): Started => {
    void close()
    const child = spawnGit(args, call, "pipe")
    current = { child, answers: child.stdout.values() }
    return current
  }

  const replace = (): void => {
    try {
      start()
    } catch {
      // The folder is gone, which the next request will say.
    }
  }

  const ask = async (request: string, end: string): Promise<string> => {
    const { child, answers } = current?.child.exitCode === null && !current.child.signalCode ? current : start()
    timer ??= setTimeout(replace, REPLACED_AFTER_MS)
    child.stdin.write(request)
    await child.stdin.flush()
    let said = ""
    while (!said.endsWith(end)) {
      const { done, value } = await answers.next()
      if (done) throw gitFailure(args, (await Promise.all([child.stderr.text(), child.exited]))[0] || "it was ended")
      said += Buffer.from(value)
    }
    return said
  }

  return { ask: (request, end) => attemptGit(args, call, () => ask(request, end)), close }
}
