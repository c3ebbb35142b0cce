/** The flags that a plan cannot obey. */

import type { Explained } from "../../domain/errors.ts"
import {
  cannotMove,
  folderNeedsWorktrees,
  hasItsStart,
  jobsInAFile,
  needsWorktree,
  noteWithoutTask,
} from "../../words/errors/plan.ts"
import type { Plan } from "./plan.ts"
import type { PlanOptions, PlanSettings } from "./request.ts"

/** `plan` is as it was before this call, and `settings` as they would be after it. */
export const whyUnfit = (
  plan: Plan,
  { kind, isOpen }: { readonly kind: Plan["kind"]; readonly isOpen: boolean },
  given: PlanOptions,
  settings: PlanSettings,
): Explained | undefined => {
  const hasBegun = plan.loops.length > 0
  if (given.note !== undefined && !isOpen) return noteWithoutTask()
  if (kind === "file" && (given.jobs ?? 1) > 1) return jobsInAFile()
  if (kind === "folder" && given.worktree === false) return folderNeedsWorktrees()
  if (hasBegun && Boolean(settings.worktree) !== Boolean(plan.settings.worktree))
    return cannotMove(plan.id, settings.worktree ? "--worktree" : "--no-worktree")
  if (hasBegun && given.from !== undefined && given.from !== plan.settings.from) return hasItsStart(plan.id)
  if (given.setup && !settings.worktree) return needsWorktree("--setup")
  if (given.from && !settings.worktree) return needsWorktree("--from")
  return undefined
}
