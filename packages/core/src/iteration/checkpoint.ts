/** The checkpoint stage: commits the working folder on the loop's branch, unless something is in the way. */
import * as Effect from "effect/Effect"
import { branchOf, folderOf, type Loop } from "../domain/loop.ts"
import { type Content, Git, type Head } from "../services/Git.ts"
import type { Program } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { messages } from "../words/messages.ts"

/** Why an iteration cannot be judged. */
export type Obstacle = { readonly leftFor: string } | "unfinishedMerge" | "disturbed"

export interface Checkpoint {
  /** With HEAD at the checkpoint. */
  readonly content: Content
  /** HEAD as the checkpoint found it. */
  readonly before: Head
}

export const isObstacle = (result: object | Obstacle): result is Obstacle =>
  typeof result === "string" || "leftFor" in result

export const findObstacle = Effect.fnUntraced(function* (loop: Loop): Program<Obstacle | undefined> {
  const { branch, merging } = yield* (yield* Git).position(loop)
  // A rebase detaches HEAD until it is done.
  if (merging && (branch === null || branch === branchOf(loop))) return "unfinishedMerge"
  if (!loop.origin.git || branch === branchOf(loop)) return undefined
  return { leftFor: branch ?? messages(loop.contract.lang).detachedHead }
})

/** Has the values of the loop's credential files masked from now on. True if one of those files is new. */
export const watchCredentials = Effect.fnUntraced(function* (loop: Loop): Program<boolean> {
  return (yield* Redaction).watch(folderOf(loop), yield* (yield* Git).credentials(loop))
})

export const checkpoint = Effect.fnUntraced(function* (loop: Loop, subject: string): Program<Checkpoint | Obstacle> {
  const [git, { mask }] = [yield* Git, yield* Redaction]
  const obstacle = yield* findObstacle(loop)
  if (obstacle) return obstacle
  const seen = yield* git.look(loop)
  if (seen.conflicted) return "unfinishedMerge"
  if (!(yield* git.isUndisturbed(loop, seen))) return "disturbed"
  yield* watchCredentials(loop)
  return { content: yield* git.commit(loop, seen, mask(subject)), before: seen.head }
})
