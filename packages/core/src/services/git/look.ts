/** One look at the working folder, and the checkpoint that is made of it. */

import { join } from "node:path"
import * as Effect from "effect/Effect"
import { disarmed } from "../../domain/directives.ts"
import { GitError } from "../../domain/errors.ts"
import { branchOf, type Loop } from "../../domain/loop.ts"
import { clip } from "../../domain/text.ts"
import { headMoved, mergeUnderWay } from "../../words/errors/checkout.ts"
import { stampOf } from "../small-file.ts"
import { keepTree } from "./branch.ts"
import { commitContent, sharesIndex } from "./checkpoint.ts"
import { snapshot } from "./content.ts"
import { type Head, headOf, switchStamp } from "./head.ts"
import { atStart, pathsLeftOut, readLeftOut } from "./left-out.ts"
import { applyStagedModes } from "./modes.ts"
import type { Change, GitEffect, GitSteps, Repo } from "./repo.ts"
import { isOnDisk } from "./sparse.ts"
import { followStaged, hasConflict, isMerging, stagedChanges } from "./staged.ts"
import { damaged } from "./state.ts"

export interface Content {
  readonly tree: string
  readonly head: Head
  /** A merge is unfinished, so this cannot be committed. */
  readonly conflicted: boolean
  /** Edited output is held back until the checks have run. */
  readonly awaitsChecks: boolean
  readonly switchStamp: string
}

/** The person's index as the last checkpoint left it. While it is still so, it has nothing new to tell. */
const indexLeft = new WeakMap<Repo, string>()
const indexStamp = (repo: Repo): string => stampOf(repo.gitPath("index"))

const BAD_INDEX = /index file|bad index|index uses|unknown index entry/

export const look = Effect.fnUntraced(function* (repo: Repo, loop: Loop): GitSteps<Content> {
  const stamp = switchStamp(repo)
  const head = yield* headOf(repo)
  const isTouched = repo.real && indexStamp(repo) !== indexLeft.get(repo) && !sharesIndex(repo)
  const staged = isTouched ? yield* stagedChanges(repo, loop.tree) : []
  const conflicted = isMerging(repo) || hasConflict(repo, staged)
  if (!conflicted && staged.length > 0) {
    // The person's own uncommitted modes stay as they are, on the disk and in their index.
    const { uncommitted } = yield* atStart.read(repo)
    const isLoops = ({ path }: Change): boolean => head.branch === branchOf(loop) && !Object.hasOwn(uncommitted, path)
    yield* applyStagedModes(repo, staged.filter(isLoops))
    yield* followStaged(repo, staged, loop.origin.dirty)
  }
  const tree = yield* Effect.mapError(snapshot(repo, loop.origin.tree), (error) =>
    BAD_INDEX.test(error.message) ? damaged(join(repo.state, "index"), error) : error,
  )
  const awaitsChecks = pathsLeftOut(yield* readLeftOut(repo), "edited").some((path) => isOnDisk(repo, path))
  return { tree, head, conflicted, awaitsChecks, switchStamp: stamp }
})

/** False once somebody has switched branch, committed or begun a merge since the look. */
export const isUndisturbed = (repo: Repo, seen: Content): GitEffect<boolean> =>
  Effect.map(headOf(repo), ({ branch, commit }) => {
    const isSame = branch === seen.head.branch && commit === seen.head.commit
    return isSame && switchStamp(repo) === seen.switchStamp && !isMerging(repo)
  })

export const commit = Effect.fnUntraced(function* (
  repo: Repo,
  loop: Loop,
  seen: Content,
  subject: string,
): GitSteps<Content> {
  if (!repo.real) return seen
  if (seen.conflicted) return yield* new GitError(mergeUnderWay())
  if (seen.head.branch !== branchOf(loop) || !(yield* isUndisturbed(repo, seen))) {
    return yield* new GitError(headMoved(branchOf(loop), repo.dir))
  }
  const message = `${clip(disarmed(subject, loop.contract.goal), 200)}\n\nHermes-Loop: ${loop.id}`
  const head = yield* commitContent(repo, loop.origin, seen.head, seen.tree, message)
  // With uncommitted work in it, the content is no commit's tree, and garbage collection would take it.
  if (head.tree !== seen.tree && seen.tree !== loop.tree) yield* keepTree(repo, "end", seen.tree, [])
  indexLeft.set(repo, indexStamp(repo))
  return { ...seen, head }
})
