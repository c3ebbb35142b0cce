/** Whether there is something to propose, and under which name. */

import * as Effect from "effect/Effect"
import { LoopError, UsageError } from "../domain/errors.ts"
import type { Loop } from "../domain/loop.ts"
import { awaitsApproval } from "../domain/result.ts"
import { openTasks } from "../plan/state/standing.ts"
import type { Subject } from "../plan/subject.ts"
import { branchNames, commitAt, isBranchName, keptAs, tipOf } from "../services/branches.ts"
import type { Steps } from "../services/program.ts"
import {
  badBranchName,
  baseIsGone,
  branchNameTaken,
  goalNotMet,
  noBranchOutsideGit,
  notApprovedYet,
  nothingToPropose,
} from "../words/errors/propose.ts"
import { branchNameFor, clashes } from "./message.ts"

/** What is proposed, and on top of what. */
export interface Proposing extends Omit<Subject, "loops"> {
  readonly loops: readonly [Loop, ...Loop[]]
  readonly base: { readonly name: string; readonly tip: string }
}

/** The loops whose work is proposed, in the order in which they built on each other. */
export const finishedLoops = ({ id, plan, loops }: Subject): Effect.Effect<readonly [Loop, ...Loop[]], LoopError> => {
  const current = new Set(plan?.tasks.map((task) => plan.links.get(task.id)?.loop))
  const ownWork = (loop: Loop): boolean =>
    !plan || plan.passed.includes(loop.id) || (current.has(loop.id) && loop.ending?.reason === "goal-met")
  const finished = [...loops.values()].filter(ownWork)
  const unmet = finished.filter((loop) => loop.ending?.reason !== "goal-met")
  const hasOpenTasks = plan !== undefined && openTasks(plan, loops).length > 0
  if (hasOpenTasks || !unmet.every(awaitsApproval)) return new LoopError(goalNotMet(id))
  if (unmet.length > 0) return new LoopError(notApprovedYet(id))
  const [first, ...others] = finished
  if (!first) return new LoopError(nothingToPropose(id, "HEAD"))
  return first.origin.git ? Effect.succeed([first, ...others]) : new LoopError(noBranchOutsideGit(id))
}

/** The base's present tip. A loop that began on a detached HEAD has only that commit. */
export const baseOf = Effect.fnUntraced(function* ({ id, project, origin }: Loop): Steps<Proposing["base"], never> {
  const name = origin.branch ?? origin.commit?.slice(0, 12) ?? "HEAD"
  const tip = (yield* tipOf(project, name)) || (yield* commitAt(project, name))
  if (tip) return { name, tip }
  return yield* new LoopError(baseIsGone(id, name))
})

export const PROPOSED = "proposed"

/** A branch that an earlier `propose` made, and that nobody has moved since, is made again. No other is ever replaced. */
export const branchFor = Effect.fnUntraced(function* (
  { id, project }: Subject,
  asked: string | undefined,
  title: string,
  base: string,
): Steps<{ name: string; replaces: boolean }, never> {
  if (asked !== undefined && !(yield* isBranchName(project, asked))) return yield* new UsageError(badBranchName(asked))
  const { commit } = yield* keptAs(project, id, PROPOSED)
  const own = commit ? (yield* branchNames(project, commit)).filter((name) => name !== base) : []
  const others = (yield* branchNames(project)).filter((name) => !own.includes(name))
  const name = asked ?? branchNameFor(title, others)
  if (!clashes(name, others)) return { name, replaces: own.includes(name) }
  return yield* new LoopError(branchNameTaken(name))
})
