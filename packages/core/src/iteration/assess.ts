/** Finds out what an iteration really did: checkpoint → evidence → gate. */
import * as Effect from "effect/Effect"
import { holds } from "../domain/check.ts"
import type { Condition } from "../domain/contract.ts"
import type { Iteration } from "../domain/events.ts"
import type { Reading } from "../domain/goal-file/reconcile.ts"
import { branchOf, flakyOf, type Loop } from "../domain/loop.ts"
import { allHold, type Candidate, type Run } from "../gate/candidate.ts"
import { gate } from "../gate/gate.ts"
import { changesToAllow } from "../gate/rules/starting-tests.ts"
import { type Content, Git } from "../services/Git.ts"
import { withLookUps } from "../services/git/repo.ts"
import type { Program, ScopedProgram } from "../services/program.ts"
import { gatherEvidence, newlyFlaky } from "./evidence.ts"
import { assessedIteration, bareIteration, type Turn } from "./outcome.ts"

export interface Assessed {
  readonly iteration: Iteration
  readonly conditions: readonly Condition[]
}

/** `--rollback`: the iteration's ticks go back with its content. */
const setAside = Effect.fnUntraced(function* (
  loop: Loop,
  iteration: Iteration,
  now: Content,
  back: Content,
): Program<Assessed> {
  const ref = yield* (yield* Git).setAside(loop, `set-aside/${iteration.n}-${now.tree.slice(0, 7)}`, now, back)
  const movement = iteration.movement === "idle" ? "idle" : "busy"
  return { conditions: loop.conditions, iteration: { ...iteration, setAside: ref, ticked: [], movement } }
})

export const assess = Effect.fnUntraced(
  function* (loop: Loop, turn: Turn, reading: Reading): ScopedProgram<Assessed> {
    const bare = bareIteration(loop, turn)
    const seen = yield* (yield* Git).look(loop)
    if (loop.origin.git && seen.head.branch !== branchOf(loop)) {
      return { conditions: reading.conditions, iteration: { ...bare, leftFor: seen.head.branch ?? "a detached HEAD" } }
    }

    const claimed = bare.verdict === "goal-met"
    const needsNoClaim = reading.conditions.length > 0 && reading.conditions.every(({ check }) => check)
    const atGate = (candidate: Candidate, run: Run): boolean => (claimed || needsNoClaim) && allHold(candidate, run)
    const gathered = yield* gatherEvidence(loop, seen, bare.action, atGate, claimed)
    const { candidate, now, checks, content } = gathered

    const conditions = reading.conditions.map((condition): Condition => {
      const own = checks.find(({ name }) => name === condition.check?.name)
      return own ? { ...condition, done: holds(own) } : condition
    })
    const flaky = new Set([...flakyOf(loop), ...(yield* newlyFlaky(loop, gathered))])
    const gateResult =
      claimed || atGate(candidate, now)
        ? yield* gate({ candidate, now, flaky, testChanges: bare.testChanges }, conditions)
        : undefined
    const asks = bare.verdict === "blocked" ? changesToAllow(candidate) : []
    const found = {
      gathered,
      conditions,
      flaky: flaky.union(new Set(gateResult?.flaky)),
      gateResult,
      asks,
      putBack: reading.putBack,
    }
    const { iteration, worse } = assessedIteration(loop, bare, found)

    const back = worse && !iteration.grade && bare.verdict !== "blocked" ? turn.rollbackTo : undefined
    return back && back.tree !== content.tree
      ? yield* setAside(loop, iteration, content, back)
      : { conditions, iteration }
  },
  withLookUps,
  Effect.scoped,
)
