/** One iteration, the same for `step` and `run`: claim → checkpoint → evidence → gate → decide → events → views. */
import * as Effect from "effect/Effect"
import { holds } from "../domain/check.ts"
import type { Condition } from "../domain/contract.ts"
import { decide } from "../domain/decide.ts"
import type { Event } from "../domain/events.ts"
import type { Reading } from "../domain/goal-file/reconcile.ts"
import { branchOf, flakyOf, type Loop, preview } from "../domain/loop.ts"
import { iterationView } from "../domain/view.ts"
import { Registry } from "../plugin/Registry.ts"
import { Git } from "../services/Git.ts"
import { Storage } from "../services/Storage.ts"
import { publish } from "./finish.ts"
import { allHold, type Exam, type Run } from "./gate/exam.ts"
import { gate } from "./gate/gate.ts"
import { changesToAllow } from "./gate/starting-tests.ts"
import { bareIteration, judgedIteration, type Turn } from "./iteration.ts"
import { newlyFlaky, verify } from "./verify.ts"

const judge = Effect.fnUntraced(function* (loop: Loop, turn: Turn, reading: Reading) {
  const git = yield* Git
  const bare = bareIteration(loop, turn)
  const seen = yield* git.look(loop)
  if (loop.origin.git && seen.head.branch !== branchOf(loop)) {
    return { conditions: reading.conditions, iteration: { ...bare, leftFor: seen.head.branch ?? "a detached HEAD" } }
  }

  const claimed = bare.verdict === "goal-met"
  const checkedOnly = reading.conditions.length > 0 && reading.conditions.every(({ check }) => check)
  const atGate = (exam: Exam, run: Run): boolean => (claimed || checkedOnly) && allHold(exam, run)
  const verified = yield* verify(loop, seen, bare.action, atGate, claimed)
  const { exam, now, checks } = verified

  const conditions = reading.conditions.map((condition): Condition => {
    const own = checks.find(({ name }) => name === condition.check?.name)
    return own ? { ...condition, done: holds(own) } : condition
  })
  const flaky = new Set([...flakyOf(loop), ...(yield* newlyFlaky(loop, verified))])
  const judgement = claimed || atGate(exam, now) ? yield* gate({ exam, now, flaky }, conditions) : undefined
  const asks = bare.verdict === "blocked" ? changesToAllow(exam) : []
  const { iteration, worse } = judgedIteration(loop, bare, {
    verified,
    conditions,
    flaky,
    judgement,
    asks,
    putBack: reading.putBack,
  })

  if (!worse || !turn.rollbackTo || iteration.grade) return { conditions, iteration }
  const setAside = yield* git.setAside(
    loop,
    `set-aside/${bare.n}-${verified.content.tree.slice(0, 7)}`,
    verified.content,
    turn.rollbackTo,
  )
  return {
    conditions: loop.conditions,
    iteration: {
      ...iteration,
      setAside,
      ticked: [],
      movement: iteration.movement === "idle" ? "idle" : "busy",
    } as const,
  }
}, Effect.scoped)

export const advance = Effect.fnUntraced(function* (known: Loop, turn: Turn, reading: Reading) {
  const [storage, registry] = [yield* Storage, yield* Registry]
  const judged = yield* judge(known, turn, reading)
  const loop = yield* storage.refresh(known)
  const [now, at] = [Date.now(), new Date().toISOString()]
  const iteration = {
    ...judged.iteration,
    at,
    seconds: (now - turn.startedAt) / 1000,
    heard: turn.heard ?? loop.notes.length,
  }

  const events: Event[] = [{ type: "iterated", iteration }]
  if (!Bun.deepEquals(judged.conditions, loop.conditions))
    events.unshift({ type: "conditions-changed", conditions: judged.conditions })
  const ending = decide(preview(loop, events, at), now)
  const next = yield* storage.append(loop, ending ? [...events, { type: "finished", ending }] : events)

  yield* registry.emit(next, { type: "iteration-finished", iteration: iterationView(iteration, next.contract.lang) })
  yield* publish(next)
  return next
})
