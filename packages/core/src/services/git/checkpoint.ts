/** Turns content into commits on the loop's branch, and keeps the user's index in step with them. */
import { linkSync, renameSync, rmSync, statSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import type { Origin } from "../../domain/events.ts"
import { type Head, headOf } from "./branch.ts"
import { commitTree } from "./commits.ts"
import { locking } from "./locks.ts"
import {
  branchRef,
  changesBetween,
  type GitEffect,
  type GitSteps,
  indexInfo,
  onDisk,
  type Repo,
  trimmed,
  UPDATE_INDEX,
} from "./repo.ts"

const emptyTree = (repo: Repo): GitEffect<string> => trimmed(repo.run(["mktree"]))

/** The base with the loop's changes alone, so that what was uncommitted before the loop stays uncommitted. */
const withoutUncommitted = Effect.fnUntraced(function* (
  repo: Repo,
  origin: Origin,
  head: Head,
  tree: string,
): GitSteps<string> {
  const fork =
    origin.branch && head.commit && repo.lookUp(["merge-base", head.commit, `refs/heads/${origin.branch}`])?.trim()
  const changes = yield* changesBetween(repo, origin.tree, tree)
  const env = { GIT_INDEX_FILE: join(repo.state, "commit-index") }
  yield* repo.run(["read-tree", fork || origin.commit || "--empty"], { env })
  yield* repo.run(UPDATE_INDEX, { env, stdin: indexInfo(changes.map((change) => [change.path, change.after])) })
  return yield* trimmed(repo.run(["write-tree"], { env }))
})

/** Brings the user's index along, entry by entry where it may hold staged work of theirs. */
const followInIndex = Effect.fnUntraced(function* (
  repo: Repo,
  origin: Origin,
  from: string | null,
  to: string,
): GitSteps<unknown> {
  if (!origin.dirty) return yield* repo.run(["read-tree", "--reset", "-i", to])
  const changes = yield* changesBetween(repo, from ?? (yield* emptyTree(repo)), to)
  return yield* repo.run(UPDATE_INDEX, { stdin: indexInfo(changes.map((change) => [change.path, change.after])) })
})

/** Whether nobody has written either index since a checkpoint made them one. */
export const sharesIndex = (repo: Repo): boolean => {
  const files = [join(repo.state, "index"), repo.gitPath("index")]
  const [own, users] = files.map((file) => statSync(file, { throwIfNoEntry: false }))
  return own !== undefined && own.ino === users?.ino
}

/**
 * Makes the private index the user's too, under git's own lock. Git never writes an index in place, so a hard link
 * is safe, and unlike `read-tree` it costs the same in any repository. False if it cannot be done now.
 */
const shareIndex = (repo: Repo): boolean => {
  try {
    linkSync(join(repo.state, "index"), repo.gitPath("index.lock"))
  } catch {
    return false
  }
  // Renaming a link onto its twin does nothing, and would leave the lock.
  if (sharesIndex(repo)) rmSync(repo.gitPath("index.lock"))
  else renameSync(repo.gitPath("index.lock"), repo.gitPath("index"))
  return true
}

const moveBranch = (repo: Repo, from: string | null, to: string | null): GitEffect<unknown> => {
  const change = [to ? (from ? "update" : "create") : "delete", branchRef(repo), to, from].filter(Boolean).join(" ")
  return repo.refUpdater.ask(`start\n${change}\ncommit\n`, "commit: ok\n")
}

/** Commits `tree` on the loop's branch and gives the new HEAD. The index goes first, so a crash can be redone. */
export const commitContent = Effect.fnUntraced(function* (
  repo: Repo,
  origin: Origin,
  head: Head,
  tree: string,
  message: string,
): GitSteps<Head> {
  const content = origin.dirty ? yield* withoutUncommitted(repo, origin, head, tree) : tree
  if (content === (head.tree ?? (yield* emptyTree(repo)))) return head
  const commit = yield* commitTree(repo, content, [head.commit], message)
  const follow = Effect.flatMap(
    onDisk(() => !origin.dirty && shareIndex(repo)),
    (shared) => (shared ? Effect.void : followInIndex(repo, origin, head.tree, content)),
  )
  yield* locking(repo, Effect.andThen(follow, moveBranch(repo, head.commit, commit)))
  return { ...head, commit, tree: content }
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
