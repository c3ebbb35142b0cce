/** Tells the person what happened to the repository around an iteration. */

import * as Effect from "effect/Effect"
import type { Iteration } from "../domain/events.ts"
import { attentionIn } from "../domain/findings/show.ts"
import type { Loop } from "../domain/loop.ts"
import { type Remark, sentencesOf } from "../domain/remark.ts"
import { unique } from "../domain/text.ts"
import { Registry } from "../plugin/Registry.ts"
import { Git } from "../services/Git.ts"
import type { Program } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { Workspace } from "../services/Workspace.ts"

export const tellRemarks = Effect.fnUntraced(function* (loop: Loop, remarks: readonly Remark[]): Program<void> {
  for (const text of sentencesOf(remarks, loop.contract.lang)) yield* (yield* Registry).tell(loop, "warning", text)
})

/** Adds them to the iteration's notes. What an earlier iteration or this one's attention says is not said again. */
export const withRemarks = Effect.fnUntraced(function* (
  loop: Loop,
  iteration: Iteration,
  remarks: readonly Remark[],
): Program<Iteration> {
  const attention = attentionIn(iteration.findings, loop.contract.lang)
  const isSaid = (text: string): boolean =>
    attention.some((item) => item.text === text) || loop.iterations.some(({ notes }) => notes.includes(text))
  const texts = unique(sentencesOf(remarks, loop.contract.lang)).map((yield* Redaction).mask)
  return { ...iteration, notes: [...iteration.notes, ...texts.filter((text) => !isSaid(text))] }
})

/** The person works in their checkout too, so this looks only where the worktree is as it was, and at a claim. */
export const outsideWorktree = Effect.fnUntraced(function* (
  loop: Loop,
  iteration: Iteration,
  turnBegan: number,
): Program<Remark> {
  const since = iteration.grade ? Date.parse(loop.startedAt) : iteration.tree === loop.tree ? turnBegan : undefined
  const about = loop.worktree && since ? yield* (yield* Git).worktrees.editedInProject(loop, since) : []
  return { kind: "outsideWorktree", about } satisfies Remark
})

/** What a person saved since the last iteration would otherwise pass for the agent's work unsaid, or be wiped by it. */
export const tellOfChangesBetween = Effect.fnUntraced(function* (loop: Loop): Program<void> {
  if (!loop.origin.git || loop.iterations.length === 0) return
  const git = yield* Git
  const content = yield* git.look(loop)
  const changes = yield* (yield* Workspace).changes(loop, loop.tree, content.tree)
  const saved = changes.flatMap(({ kind, path }) => (kind === "deleted" ? [] : path))
  yield* tellRemarks(loop, [
    { kind: "changedBetween", about: changes.map(({ path }) => path) },
    { kind: "keptBetween", about: saved, ref: saved.length > 0 ? yield* git.keepContent(loop, content) : undefined },
  ])
})
