/** What git does as a loop begins, is taken up again, and ends. */
import * as Effect from "effect/Effect"
import { lastCommit } from "../../domain/branch.ts"
import { branchOf, type Loop } from "../../domain/loop.ts"
import { createBranch, keepHistory, keepTree, resolveCommit } from "./branch.ts"
import { type Head, headOf } from "./head.ts"
import { look } from "./look.ts"
import { forgetOutput } from "./output.ts"
import { branchRef, type GitSteps, type Repo, trimmed } from "./repo.ts"
import { finishRollback } from "./rollback.ts"
import { isMerging } from "./staged.ts"
import { beginTracking, keepStart } from "./start.ts"
import { emptyTree } from "./trees.ts"

export const track = Effect.fnUntraced(function* (repo: Repo, loop: Loop): GitSteps<{ loop: Loop; head: Head }> {
  const head = yield* headOf(repo)
  yield* beginTracking(repo, head.commit)
  const origin = { ...loop.origin, branch: loop.origin.branch ?? head.branch, commit: head.commit, dirty: false }
  const at = (tree: string): Loop => ({ ...loop, tree, origin: { ...origin, tree } })
  return { loop: at((yield* look(repo, at(head.tree ?? (yield* emptyTree(repo))))).tree), head }
})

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

export const enter = Effect.fnUntraced(function* (repo: Repo, loop: Loop): GitSteps<string[]> {
  const now = yield* headOf(repo)
  const isOn = now.branch === branchOf(loop)
  // A crash between moving HEAD and making the branch leaves it unborn.
  if (repo.real && !(isOn && now.commit) && !isMerging(repo))
    yield* createBranch(repo, isOn ? { ...now, commit: loop.origin.commit } : now)
  return isOn || !repo.real ? yield* finishRollback(repo, loop) : []
})

export const keepEnd = Effect.fnUntraced(function* (repo: Repo, loop: Loop): GitSteps<void> {
  // With uncommitted work in it, the last content is no commit's tree.
  if (loop.origin.dirty) yield* keepTree(repo, "end", loop.tree, [])
  const tip = lastCommit(loop)
  if (tip && tip !== loop.origin.commit) yield* keepHistory(repo, "judged", loop.origin.commit, tip, loop.tree)
})

export const keepBranch = Effect.fnUntraced(function* (repo: Repo, loop: Loop, name: string): GitSteps<void> {
  const tip = yield* resolveCommit(repo, branchRef(repo))
  if (tip)
    yield* keepHistory(repo, name, loop.origin.commit, tip, yield* trimmed(repo.run(["rev-parse", `${tip}^{tree}`])))
})
