/** The checkpoint stage: commits the working folder on the loop's branch, unless something is in the way. */
import * as Effect from "effect/Effect"
import { branchOf, folderOf, type Loop } from "../domain/loop.ts"
import { type Content, Git, type Head } from "../services/Git.ts"
import type { Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { messages } from "../words/messages.ts"

/**
 * Why an iteration cannot be judged: the folder was switched to another branch, a merge is under way, or somebody
 * moved HEAD while the iteration was being assessed.
 */
export type Obstacle = { readonly leftFor: string } | "unfinishedMerge" | "disturbed"

export interface Checkpoint {
  /** With HEAD at the checkpoint. */
  readonly content: Content
  /** HEAD as the checkpoint found it. */
  readonly before: Head
}

export const isObstacle = (result: object | Obstacle): result is Obstacle =>
  typeof result === "string" || "leftFor" in result

export const findObstacle = Effect.fnUntraced(function* (loop: Loop): Steps<Obstacle | undefined, Git> {
  const git = yield* Git
  const { branch, merging } = yield* git.position(loop)
  // A rebase detaches HEAD until it is done.
  if (merging && (branch === null || branch === branchOf(loop))) return "unfinishedMerge"
  if (!loop.origin.git || branch === branchOf(loop)) return undefined
  return { leftFor: branch ?? messages(loop.contract.lang).detachedHead }
})

/** From now on, the values in the loop's credential files are masked. True if one of those files is new. */
export const watchCredentials = Effect.fnUntraced(function* (loop: Loop): Steps<boolean, Git | Redaction> {
  const git = yield* Git
  const redaction = yield* Redaction
  return redaction.watch(folderOf(loop), yield* git.credentials(loop))
})

export const checkpoint = Effect.fnUntraced(function* (
  loop: Loop,
  subject: string,
): Steps<Checkpoint | Obstacle, Git | Redaction> {
  const git = yield* Git
  const { mask } = yield* Redaction
  const obstacle = yield* findObstacle(loop)
  if (obstacle) return obstacle
  const seen = yield* git.look(loop)
  if (seen.conflicted) return "unfinishedMerge"
  if (!(yield* git.isUndisturbed(loop, seen))) return "disturbed"
  yield* watchCredentials(loop)
  return { content: yield* git.commit(loop, seen, mask(subject)), before: seen.head }
})
