/** Turns content into commits on the loop's branch, and keeps the person's index in step with them. */
import { linkSync, renameSync, rmSync, statSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import type { Origin } from "../../domain/events.ts"
import { commitTree } from "./commits.ts"
import { type Head, headOf, noteHead } from "./head.ts"
import { locking } from "./locks.ts"
import { replacing } from "./replacing.ts"
import { branchRef, type GitEffect, type GitSteps, onDisk, type Repo } from "./repo.ts"
import { applyChanges, emptyTree, withChanges } from "./trees.ts"

/** Whether the person's index may hold staged work or flags, which replacing it would lose. */
const indexHoldsWork = (repo: Repo, origin: Origin): boolean => origin.dirty || repo.isSparse()

/** Moves the person's index from one tree to the next, as a commit of their own would. */
const followInIndex = Effect.fnUntraced(function* (
  repo: Repo,
  origin: Origin,
  from: string | null,
  to: string,
): GitSteps<unknown> {
  if (!indexHoldsWork(repo, origin)) return yield* repo.run(["read-tree", "--reset", "-i", to])
  return yield* applyChanges(repo, from ?? (yield* emptyTree(repo)), to)
})

/** Whether nobody has written either index since a checkpoint made them one. */
export const sharesIndex = (repo: Repo): boolean => {
  const files = [join(repo.state, "index"), repo.gitPath("index")]
  const [own, users] = files.map((file) => statSync(file, { throwIfNoEntry: false }))
  return own !== undefined && own.ino === users?.ino
}

/**
 * Makes the private index the person's too, under git's own lock. Git never writes an index in place, so a hard link
 * is safe, and unlike `read-tree` it costs the same in any repository. False if it cannot be done now.
 */
export const shareIndex = (repo: Repo): boolean => {
  try {
    linkSync(join(repo.state, "index"), repo.gitPath("index.lock"))
  } catch {
    return false
  }
  // Renaming a link onto another link to the same file does nothing, and would leave the lock.
  if (sharesIndex(repo)) rmSync(repo.gitPath("index.lock"))
  else renameSync(repo.gitPath("index.lock"), repo.gitPath("index"))
  return true
}

/** The line for `git update-ref --stdin`. Null stands for no branch, and git refuses if the branch is not at `from`. */
const refChange = (ref: string, from: string | null, to: string | null): string => {
  if (to === null) return from === null ? `delete ${ref}` : `delete ${ref} ${from}`
  return from === null ? `create ${ref} ${to}` : `update ${ref} ${to} ${from}`
}

const moveBranch = (repo: Repo, from: string | null, to: string | null): GitEffect<unknown> =>
  repo.refUpdater.ask(`start\n${refChange(branchRef(repo), from, to)}\ncommit\n`, "commit: ok\n")

/** Commits `tree` on the loop's branch and gives the new HEAD. The index goes first, so a crash can be redone. */
export const commitContent = Effect.fnUntraced(function* (
  repo: Repo,
  origin: Origin,
  head: Head,
  tree: string,
  message: string,
): GitSteps<Head> {
  // The base with the loop's changes alone, so that what was uncommitted before the loop stays uncommitted.
  const content = origin.dirty ? yield* withChanges(repo, origin.commit, origin.tree, tree) : tree
  if (content === (head.tree ?? (yield* emptyTree(repo)))) return head
  const commit = yield* commitTree(repo, content, [head.commit], message)
  const follow = Effect.flatMap(
    onDisk(() => !indexHoldsWork(repo, origin) && shareIndex(repo)),
    (shared) => (shared ? Effect.void : followInIndex(repo, origin, head.tree, content)),
  )
  const replaced = ["index", branchRef(repo)].map(repo.gitPath)
  yield* replacing(replaced, locking(repo, Effect.andThen(follow, moveBranch(repo, head.commit, commit))))
  const tip = { ...head, commit, tree: content }
  noteHead(repo, tip)
  return tip
})

export const rewindBranch = Effect.fnUntraced(function* (repo: Repo, origin: Origin, to: Head): GitSteps<void> {
  const head = yield* headOf(repo)
  if (head.commit === to.commit) return
  const tree = to.tree ?? (yield* emptyTree(repo))
  yield* locking(
    repo,
    Effect.andThen(followInIndex(repo, origin, head.tree, tree), moveBranch(repo, head.commit, to.commit)),
  )
})
