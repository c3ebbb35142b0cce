/** Finds out what an iteration really did: checkpoint → evidence → gate, and with `--rollback` the way back. */

import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { type Check, holds } from "../domain/check.ts"
import type { Condition } from "../domain/contract.ts"
import type { Iteration } from "../domain/events.ts"
import { refusal } from "../domain/findings/finding.ts"
import type { Reading } from "../domain/goal-file/reconcile.ts"
import type { Loop } from "../domain/loop.ts"
import { allHold } from "../gate/candidate.ts"
import { withStages } from "../gate/stages.ts"
import { Registry } from "../plugin/Registry.ts"
import type { Stage } from "../plugin/view.ts"
import { Git } from "../services/Git.ts"
import type { Services, Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { messages } from "../words/messages.ts"
import { stageWords } from "../words/stages.ts"
import { checkpoint, findObstacle, isObstacle, type Obstacle } from "./checkpoint.ts"
import { type Claimed, gatherEvidence } from "./evidence.ts"
import { adoptFirstTests } from "./first-tests.ts"
import { newlyFlaky } from "./flaky.ts"
import { followBase } from "./moved-base.ts"
import { assessedIteration, bareIteration, type Turn } from "./outcome.ts"
import { outsideWorktree, withRemarks } from "./remarks.ts"
import { rollBack } from "./rollback.ts"

/** An iteration that makes no claim loads none of the rules. */
const loadGate = Effect.promise(() => import("../gate/gate.ts"))

export interface Assessed {
  readonly iteration: Iteration
  readonly conditions: readonly Condition[]
}

/** Where every condition has a command, the commands speak for the agent. */
const isClaim = ({ verdict }: Iteration, { conditions }: Reading): boolean =>
  verdict === "goal-met" || (conditions.length > 0 && conditions.every(({ check }) => check))

const claimedIn = (iteration: Iteration, reading: Reading): Claimed => ({
  subject: iteration.action,
  goalMet: iteration.verdict === "goal-met",
  reachesGate: (candidate, run) => isClaim(iteration, reading) && allHold(candidate, run),
})

/** A condition with a command is met when that command holds, whatever its box says. */
const tickedByItsCheck = (condition: Condition, checks: readonly Check[]): Condition => {
  const own = checks.find(({ name }) => name === condition.check?.name)
  return own ? { ...condition, done: holds(own) } : condition
}

const assessOnce = Effect.fnUntraced(function* (
  loop: Loop,
  turn: Turn,
  reading: Reading,
): Steps<Assessed | Obstacle, Services | Scope.Scope> {
  const git = yield* Git
  const bare = bareIteration(loop, turn)
  const claimed = claimedIn(bare, reading)

  const saved = yield* checkpoint(loop, claimed.subject)
  if (isObstacle(saved)) return saved

  const gathered = yield* Effect.withSpan(gatherEvidence(loop, saved, claimed), "checks")
  if (isObstacle(gathered)) return gathered
  const { candidate, now, checks, content } = gathered
  const conditions = reading.conditions.map((condition) => tickedByItsCheck(condition, checks))
  if (!(yield* git.isUndisturbed(loop, content))) return "disturbed"

  const flaky = new Set([...loop.flaky, ...(yield* newlyFlaky(loop, gathered))])
  const judging = Effect.flatMap(loadGate, ({ gate }) =>
    gate({ candidate, now, flaky, testChanges: bare.testChanges, dispute: bare.dispute }, conditions),
  )
  const isJudged = claimed.goalMet || claimed.reachesGate(candidate, now)
  const gateResult = isJudged ? yield* git.worktrees.asRun(loop, judging) : undefined
  if (gateResult && !(yield* git.isUndisturbed(loop, content))) return "disturbed"

  const { iteration, worse } = assessedIteration(loop, bare, {
    gathered,
    conditions,
    flaky: flaky.union(new Set(gateResult?.flaky)),
    gateResult,
    asks: bare.verdict === "blocked" ? yield* Effect.flatMap(loadGate, (gate) => gate.asksOfBlocked(candidate)) : [],
    putBack: reading.putBack,
  })
  const remarks = [...gathered.remarks, yield* outsideWorktree(loop, iteration, turn.startedAt)]
  const assessed = { conditions, iteration: yield* withRemarks(loop, iteration, remarks) }
  return worse ? yield* rollBack(loop, assessed, content) : assessed
}, Effect.scoped)

/** The record of an iteration that met an obstacle. A claim in it is refused. */
const notJudged = (loop: Loop, bare: Iteration, obstacle: Obstacle): Iteration => {
  if (typeof obstacle === "object") return { ...bare, ...obstacle }
  const text = messages(loop.contract.lang)[obstacle]
  return bare.verdict === "goal-met"
    ? { ...bare, findings: [refusal("sentence", { text })] }
    : { ...bare, notes: [...bare.notes, text] }
}

/** Evidence counts only if HEAD stood still while it was gathered. If a person commits or switches branch, it is redone. */
const MOST_TRIES = 3

export const assess = Effect.fnUntraced(function* (
  known: Loop,
  turn: Turn,
  reading: Reading,
): Steps<Assessed, Services> {
  const { mask } = yield* Redaction
  const registry = yield* Registry
  const text = mask(stageWords(known.contract.lang).checks(known.sources.map(({ name }) => name).join(", ")))
  yield* registry.emit(known, { type: "stage", n: known.iterations.length + 1, phase: "checks", text })
  let loop =
    known.contract.awaitsTests && isClaim(bareIteration(known, turn), reading) ? yield* adoptFirstTests(known) : known
  let result: Assessed | Obstacle = "disturbed"
  let stages: readonly Stage[] = []
  for (let tries = 0; result === "disturbed" && tries < MOST_TRIES; tries++) {
    loop = yield* followBase(loop)
    const timed = yield* withStages(assessOnce(loop, turn, reading))
    result = timed.result
    stages = timed.stages
  }
  const { iteration, conditions } = isObstacle(result)
    ? {
        conditions: reading.conditions,
        iteration: notJudged(loop, bareIteration(loop, turn), (yield* findObstacle(loop)) ?? result),
      }
    : result
  // The agent's words were masked before this iteration's credential files were known.
  const { action, next, message } = iteration
  const cameToGate = iteration.grade !== null || iteration.verdict === "goal-met"
  return {
    conditions,
    iteration: {
      ...iteration,
      stages: cameToGate ? stages : [],
      action: mask(action),
      next: next && mask(next),
      message: message && mask(message),
    },
  }
})
