/** Tells the person what happened to the repository around an iteration. */

import * as Effect from "effect/Effect"
import type { Iteration } from "../domain/events.ts"
import type { Loop } from "../domain/loop.ts"
import { type Remark, sentencesOf } from "../domain/remark.ts"
import { unique } from "../domain/text.ts"
import { Registry } from "../plugin/Registry.ts"
import { Git } from "../services/Git.ts"
import type { Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"

export const tellRemarks = Effect.fnUntraced(function* (loop: Loop, remarks: readonly Remark[]): Steps<void, Registry> {
  const registry = yield* Registry
  for (const text of sentencesOf(remarks, loop.contract.lang)) yield* registry.tell(loop, "warning", text)
})

/** Adds them to the iteration's notes. What an earlier iteration or this one's attention says is not said again. */
export const withRemarks = Effect.fnUntraced(function* (
  loop: Loop,
  iteration: Iteration,
  remarks: readonly Remark[],
): Steps<Iteration, Redaction> {
  const { mask } = yield* Redaction
  const raised = iteration.findings.filter(({ kind }) => kind === "remark").map(({ data }) => (data as Remark).kind)
  const others = remarks.filter(({ kind }) => !raised.includes(kind))
  const texts = unique(sentencesOf(others, loop.contract.lang)).map(mask)
  const fresh = texts.filter((text) => !loop.iterations.some(({ notes }) => notes.includes(text)))
  return { ...iteration, notes: [...iteration.notes, ...fresh], remarks: [...iteration.remarks, ...fresh] }
})

/**
 * Files that changed in the person's own checkout, which an agent in a worktree should not touch. The person works there
 * too, so they are named only when a claim is accepted, or when the agent's turn changed nothing in the worktree.
 */
export const outsideWorktree = Effect.fnUntraced(function* (
  loop: Loop,
  iteration: Iteration,
  turnBegan: number,
): Steps<Remark, Git> {
  const git = yield* Git
  const isWorthALook = loop.worktree !== null && (iteration.grade !== null || iteration.tree === loop.tree)
  const since = iteration.grade ? Date.parse(loop.startedAt) : turnBegan
  const about = isWorthALook ? yield* git.worktrees.editedInProject(loop, since) : []
  return { kind: "outsideWorktree", about }
})

/** Names what a person changed since the last iteration, which would pass for the agent's work, and keeps a copy of it. */
export const tellOfChangesBetween = Effect.fnUntraced(function* (loop: Loop): Steps<void, Git | Registry> {
  if (!loop.origin.git) return
  const git = yield* Git
  yield* tellRemarks(loop, yield* git.keepSaved(loop, yield* git.look(loop)))
})
