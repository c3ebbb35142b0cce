/** The locks that a loop takes in the user's repository, which must not outlive a crash. */
import { rmSync, statSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import { branchRef, type GitEffect, type GitSteps, onDisk, type Repo } from "./repo.ts"
import { lockIn } from "./run.ts"

/** Runs git calls that take the user's locks. An editor's lock is brief, so it is waited for. */
export const locking = <A>(repo: Repo, work: GitEffect<A>): GitEffect<A> => {
  const marker = join(repo.state, "locking")
  return Effect.acquireUseRelease(
    onDisk(() => writeFileSync(marker, "")),
    () => work,
    () => Effect.sync(() => rmSync(marker, { force: true })),
  ).pipe(Effect.retry({ while: (error) => lockIn(error) !== undefined, times: 20, schedule: Schedule.spaced(100) }))
}

/** After a crash inside `locking`, removes the locks that were taken then, and no others. */
export const removeOwnLocks = Effect.fnUntraced(function* (repo: Repo): GitSteps<void> {
  const marker = join(repo.state, "locking")
  const began = statSync(marker, { throwIfNoEntry: false })?.ctimeMs
  if (began === undefined) return
  const locks = ["index.lock", "HEAD.lock", `${branchRef(repo)}.lock`].map(repo.gitPath)
  const ours = (): string[] =>
    locks.filter((lock) => {
      const age = (statSync(lock, { throwIfNoEntry: false })?.ctimeMs ?? 0) - began
      return age >= 0 && age < 10_000
    })
  // Git outlives a killed driver, and may be about to let go.
  for (let waits = 0; waits < 20 && ours().length > 0; waits++) yield* Effect.sleep(50)
  yield* onDisk(() => [...ours(), marker].map((file) => rmSync(file, { force: true })))
})
