/** A proposal that cannot be made says why, and how to hand the trouble to an agent. */

import * as Effect from "effect/Effect"
import { lastCommit } from "../domain/branch.ts"
import { branchOf, type Loop } from "../domain/loop.ts"
import { isWithin } from "../services/branches.ts"
import type { Steps } from "../services/program.ts"
import type { Proposing } from "./fit.ts"
import { handOver } from "./hand-over.ts"
import type { RefusedProposal } from "./results.ts"

type Reason = RefusedProposal["refused"]

/** The branches that the agent has to merge in order to see the trouble. A hook needs none. */
const branchesToMerge = Effect.fnUntraced(function* (
  { project, plan, loops, base }: Proposing,
  reason: Reason,
  loop: Loop,
): Steps<string[], never> {
  if (reason === "hook") return []
  const hasBase = yield* isWithin(project, base.tip, lastCommit(loop) ?? base.tip)
  // The goals of a folder do not build on each other. A conflict is with those before, and a check fails on them all.
  const others = reason === "check" ? loops.filter((other) => other !== loop) : loops.slice(0, loops.indexOf(loop))
  return [...(hasBase ? [] : [base.name]), ...(plan?.kind === "folder" ? others.map(branchOf) : [])]
})

export const refuse = Effect.fnUntraced(function* (
  proposing: Proposing,
  refused: Reason,
  loop: Loop,
  detail: string,
): Steps<RefusedProposal, never> {
  const toMerge = yield* branchesToMerge(proposing, refused, loop)
  return { id: proposing.id, refused, detail, handOver: yield* handOver(loop, detail, toMerge) }
})
