/** A git that stands by for one request after another, so that a checkpoint does not wait for it to start. */

import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import { GitError } from "../../domain/errors.ts"
import { gitWasEnded } from "../../words/errors/git.ts"
import { attemptGit, type GitCall, git, gitFailure, spawnGit } from "./run.ts"

export interface StandingGit {
  /** Gives what git prints, up to `end`. Requests queue. */
  readonly ask: (request: string, end: string) => Effect.Effect<string, GitError>
  readonly close: () => Promise<void>
}

interface Started {
  readonly child: Bun.Subprocess<"pipe", "pipe", "pipe">
  readonly answers: AsyncIterator<Uint8Array>
}

/** A child's input is a socket, and a sandbox with no network, such as Codex's, forbids sending on any. */
const sends = async (input: Bun.FileSink, text: string): Promise<boolean> => {
  try {
    await input.write(text)
    await input.flush()
    return true
  } catch (cause) {
    if (Predicate.hasProperty(cause, "code") && cause.code === "EPERM") return false
    throw cause
  }
}

/** With `replacedAfterMs`, a process that has been used gives way to a fresh one after that time. */
export const standingGit = (args: readonly string[], call: GitCall, replacedAfterMs?: number): StandingGit => {
  let queue: Promise<unknown> = Promise.resolve()
  let current: Started | undefined
  let timer: Timer | undefined

  const close = async (): Promise<void> => {
    const child = current?.child
    clearTimeout(timer)
    current = undefined
    timer = undefined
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
    if (replacedAfterMs) timer ??= setTimeout(replace, replacedAfterMs)
    if (!(await sends(child.stdin, request))) {
      await close()
      return Effect.runPromise(git(args, { ...call, stdin: request }))
    }
    const decoder = new TextDecoder()
    let said = ""
    while (!said.endsWith(end)) {
      const { done, value } = await answers.next()
      if (done) {
        const [complaint] = await Promise.all([child.stderr.text(), child.exited])
        throw complaint ? gitFailure(args, complaint) : new GitError(gitWasEnded(args[0] ?? ""))
      }
      said += decoder.decode(value, { stream: true })
    }
    return said
  }

  const inTurn = (request: string, end: string): Promise<string> => {
    const answer = queue.then(() => ask(request, end))
    queue = Promise.allSettled([answer])
    return answer
  }

  return { ask: (request, end) => attemptGit(args, call, () => inTurn(request, end)), close }
}
