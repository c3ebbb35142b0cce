/** The tasks of a file take turns in one folder. This puts that folder where the next one has to begin. */

import { existsSync } from "node:fs"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { branchOf, folderOf, type Loop } from "../domain/loop.ts"
import type { Recording } from "../iteration/record.ts"
import { hold, take } from "../loop/hold.ts"
import { cutShort, userStop } from "../loop/stop.ts"
import { restoreWorktree } from "../loop/worktree.ts"
import { Registry } from "../plugin/Registry.ts"
import { isWithin, switchTo, tipOf } from "../services/branches.ts"
import type { Steps } from "../services/program.ts"
import { currentBranch } from "../services/project.ts"
import type { Storage } from "../services/Storage.ts"
import type { Workspace } from "../services/Workspace.ts"
import { planWords } from "../words/plan.ts"
import type { Opened } from "./open.ts"

/** The person may have gone back to their own branch since, or a later task may have had its turn. */
export const returnTo = Effect.fnUntraced(function* (loop: Loop): Steps<void, Storage | Scope.Scope> {
  const folder = folderOf(loop)
  const branch = branchOf(loop)
  if (!loop.origin.git || !existsSync(folder) || (yield* currentBranch(folder)) === branch) return
  yield* hold(folder)
  if (yield* tipOf(folder, branch)) yield* switchTo(folder, { branch })
}, Effect.scoped)

/** A task that stopped, or that a person has ticked or removed. No gate has passed its work, so nothing builds on it. */
const leaveBehind = Effect.fnUntraced(function* ({ plan }: Opened, loop: Loop): Steps<void, Recording> {
  const registry = yield* Registry
  if (!loop.ending) yield* Effect.scoped(Effect.flatMap(take(loop), (held) => cutShort(held, userStop(held))))
  if (loop.origin.git) yield* registry.tell(plan, "warning", planWords(plan.lang).leftBehind(branchOf(loop)))
})

/** If the person's checkout is on the branch of such a task, it goes back to where that began. */
const leaveUnpassedBranch = Effect.fnUntraced(function* ({ plan, loops }: Opened): Steps<void, never> {
  const unpassed = plan.loops.flatMap((id) => (plan.passed.includes(id) ? [] : (loops.get(id) ?? [])))
  if (unpassed.every(({ worktree, origin }) => worktree || !origin.git)) return
  const current = yield* currentBranch(plan.project)
  const origin = unpassed.find((loop) => branchOf(loop) === current)?.origin
  if (origin?.branch && (yield* tipOf(plan.project, origin.branch)))
    yield* switchTo(plan.project, { branch: origin.branch })
  else if (origin?.commit) yield* switchTo(plan.project, { commit: origin.commit })
})

/** Puts the folder on the last result that passed. Gives the worktree that the next task takes over, if there is one. */
export const afterLastResult = Effect.fnUntraced(function* (
  opened: Opened,
): Steps<string | undefined, Recording | Workspace> {
  const { plan, loops, driver } = opened
  const latest = loops.get(plan.loops.at(-1) ?? "")
  const result = loops.get(plan.passed.at(-1) ?? "")
  if (latest && !plan.passed.includes(latest.id)) yield* leaveBehind(opened, latest)
  yield* leaveUnpassedBranch(opened)
  const tip = result?.origin.git && (yield* tipOf(plan.project, branchOf(result)))
  // With its branch gone, the result has been merged or given up, and the plan goes on from the project as it is.
  if (!result || !tip) return undefined
  if (!result.worktree) {
    const current = yield* currentBranch(plan.project)
    const isMerged = current !== "" && !current.startsWith("loop/") && (yield* isWithin(plan.project, tip, "HEAD"))
    if (isMerged || current === branchOf(result)) return undefined
  }
  yield* restoreWorktree(result, driver.setup)
  yield* returnTo(result)
  return result.worktree ?? undefined
})
