/** `approve`: a person accepts exactly the items that a loop stopped for. No agent is called, and no check is run. */

import { existsSync } from "node:fs"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { decodeInput } from "../domain/decode.ts"
import { LoopError } from "../domain/errors.ts"
import { branchOf, folderOf, isKept, type Loop } from "../domain/loop.ts"
import { ApproveOptions } from "../domain/requests.ts"
import { approvalOf, awaitsApproval } from "../domain/result.ts"
import { type Recording, record } from "../iteration/record.ts"
import { decisionOf } from "../loop/decision.ts"
import { earlierDecision } from "../loop/earlier-decision.ts"
import { findLoop, type LoopRef } from "../loop/find.ts"
import { refuseHeadlessAgent } from "../loop/headless.ts"
import { hold } from "../loop/hold.ts"
import type { Approval } from "../plugin/approval.ts"
import { tipOf } from "../services/branches.ts"
import { Git } from "../services/Git.ts"
import type { Steps } from "../services/program.ts"
import { currentBranch } from "../services/project.ts"
import { Storage } from "../services/Storage.ts"
import { Workspace } from "../services/Workspace.ts"
import { changedSinceJudged, nothingPending, otherChanges } from "../words/errors/approve.ts"
import { messages } from "../words/messages.ts"
import { refreshPages } from "./refresh.ts"
import type { Decision } from "./results.ts"

/** The folder may have gone on to other work, as in a plan. Then only the branch speaks for the loop. */
const isCheckedOut = Effect.fnUntraced(function* (loop: Loop): Steps<boolean, never> {
  if (!loop.origin.git) return true
  return existsSync(folderOf(loop)) && (yield* currentBranch(folderOf(loop))) === branchOf(loop)
})

const isBranchAsJudged = Effect.fnUntraced(function* (loop: Loop): Steps<boolean, Workspace> {
  if (!loop.origin.git) return true
  const workspace = yield* Workspace
  const checkpoint = loop.iterations.findLast((it) => it.commit && isKept(it))?.commit ?? loop.origin.commit
  const { tree } = yield* workspace.commit(loop, `refs/heads/${branchOf(loop)}`)
  // What was uncommitted at the start is part of the content, and of no commit.
  return tree === loop.tree || (checkpoint !== null && tree === (yield* workspace.commit(loop, checkpoint)).tree)
})

export const approveLoop = Effect.fnUntraced(function* (known: Loop): Steps<Loop, Recording | Workspace | Scope.Scope> {
  const storage = yield* Storage
  yield* refuseHeadlessAgent({ evenIfStopped: true })
  const checkedOut = awaitsApproval(known) && (yield* isCheckedOut(known))
  if (checkedOut) yield* hold(folderOf(known))
  const loop = yield* storage.refresh(known)
  const approval = approvalOf(loop)
  if (approval?.state === "given") return loop
  const isDiscarded = loop.discarded && !(yield* tipOf(loop.project, branchOf(loop)))
  if (!approval || isDiscarded) return yield* new LoopError(nothingPending(loop.id))

  const git = yield* Git
  if (checkedOut) yield* git.recover(loop)
  const isAsJudged =
    approval.digest === approvalOf(known)?.digest &&
    (!checkedOut || (yield* git.look(loop)).tree === loop.tree) &&
    (yield* isBranchAsJudged(loop))
  if (!isAsJudged) return yield* new LoopError(changedSinceJudged(loop.id))
  const digests = approval.items.map(({ digest }) => digest)
  const ending = { reason: "goal-met", detail: messages(loop.contract.lang).goalMet, flags: [] } as const
  return yield* record(loop, [{ type: "approved", digests }], ending)
}, Effect.scoped)

/** With a digest, only the changes that the person was shown may be approved. */
export const refuseOtherChanges = Effect.fnUntraced(function* (
  id: string,
  approval: Approval | null,
  options: typeof ApproveOptions.Encoded,
): Steps<void, never> {
  const { digest } = yield* decodeInput(ApproveOptions, options)
  if (approval && digest !== undefined && digest !== approval.digest) return yield* new LoopError(otherChanges(id))
})

export const approve = Effect.fnUntraced(function* (
  ref?: LoopRef,
  options: typeof ApproveOptions.Encoded = {},
): Steps<Decision, Recording | Workspace> {
  const known = yield* findLoop(ref)
  yield* refreshPages(known)
  yield* refuseOtherChanges(known.id, approvalOf(known), options)
  const loop = yield* approveLoop(known)
  return yield* loop.seq === known.seq ? earlierDecision(loop) : decisionOf(loop)
})
