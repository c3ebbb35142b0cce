/** What git does as a loop begins, is taken up again, and ends. */

import * as Effect from "effect/Effect"
import { lastCommit } from "../../domain/branch.ts"
import { GitError } from "../../domain/errors.ts"
import { branchOf, type Loop } from "../../domain/loop.ts"
import { branchIsGone } from "../../words/errors/checkout.ts"
import { createBranch, keepHistory, keepTree, resolveCommit } from "./branch.ts"
import { commitsIn } from "./driving.ts"
import { type Head, headOf } from "./head.ts"
import { look } from "./look.ts"
import { forgetOutput } from "./output.ts"
import { branchRef, type GitSteps, type Repo, trimmed } from "./repo.ts"
import { finishRollback } from "./rollback.ts"
import { isMerging } from "./staged.ts"
import { beginTracking, keepStart } from "./start.ts"
import { emptyTree } from "./trees.ts"

/** Starts the private index, and gives the loop with what the folder holds now as its origin. */
export const track = Effect.fnUntraced(function* (repo: Repo, loop: Loop): GitSteps<{ loop: Loop; head: Head }> {
  const head = yield* headOf(repo)
  yield* beginTracking(repo, head.commit)
  const origin = { ...loop.origin, branch: loop.origin.branch ?? head.branch, commit: head.commit, dirty: false }
  const startingFrom = (tree: string): Loop => ({ ...loop, tree, origin: { ...origin, tree } })
  const committed = head.tree ?? (yield* emptyTree(repo))
  const content = yield* look(repo, startingFrom(committed))
  return { loop: startingFrom(content.tree), head }
})

/** Makes what the baseline's checks rewrote part of the origin, and keeps the origin under a ref. */
export const fixOrigin = Effect.fnUntraced(function* (
  repo: Repo,
  loop: Loop,
  head: Head,
  rewrote: readonly string[],
): GitSteps<Loop> {
  yield* forgetOutput(repo, rewrote)
  const { tree } = rewrote.length > 0 ? yield* look(repo, { ...loop, origin: { ...loop.origin, dirty: true } }) : loop
  const dirty = repo.real && (yield* keepStart(repo, head, tree))
  return { ...loop, tree, origin: { ...loop.origin, tree, dirty } } satisfies Loop
})

/** A deleted branch is made again only from a commit that has the loop's work so far. */
const refuseWithoutItsWork = Effect.fnUntraced(function* (repo: Repo, loop: Loop, from: Head): GitSteps<void> {
  const last = lastCommit(loop)
  if (!last || last === loop.origin.commit || (yield* resolveCommit(repo, branchRef(repo)))) return
  if ((yield* commitsIn(repo, [last], from.commit ? [from.commit] : [])).length === 0) return
  const command = `git switch -c ${branchOf(loop)} ${last.slice(0, 12)}`
  return yield* new GitError(branchIsGone(branchOf(loop), repo.dir, command))
})

/** Puts the folder on the loop's branch, and finishes a rollback that was cut off. Gives the refs that this made. */
export const enter = Effect.fnUntraced(function* (repo: Repo, loop: Loop): GitSteps<string[]> {
  const now = yield* headOf(repo)
  const isOnBranch = now.branch === branchOf(loop)
  // A crash between moving HEAD and making the branch leaves it unborn.
  if (repo.real && !(isOnBranch && now.commit) && !isMerging(repo)) {
    const from = isOnBranch ? { ...now, commit: loop.origin.commit } : now
    yield* refuseWithoutItsWork(repo, loop, from)
    yield* createBranch(repo, from)
  }
  return isOnBranch || !repo.real ? yield* finishRollback(repo, loop) : []
})

export const keepEnd = Effect.fnUntraced(function* (repo: Repo, loop: Loop): GitSteps<void> {
  // With uncommitted work in it, the last content is no commit's tree.
  if (loop.origin.dirty) yield* keepTree(repo, "end", loop.tree, [])
  const tip = lastCommit(loop)
  if (tip && tip !== loop.origin.commit) yield* keepHistory(repo, "judged", loop.origin.commit, tip, loop.tree)
})

export const keepBranch = Effect.fnUntraced(function* (repo: Repo, loop: Loop, name: string): GitSteps<void> {
  const tip = yield* resolveCommit(repo, branchRef(repo))
  if (!tip) return
  const tree = yield* trimmed(repo.run(["rev-parse", `${tip}^{tree}`]))
  yield* keepHistory(repo, name, loop.origin.commit, tip, tree)
})
