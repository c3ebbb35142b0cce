/** A task that only asks that the checks pass. Its agent is called only if they do not. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Loop } from "../domain/loop.ts"
import { advance } from "../iteration/advance.ts"
import { enterBranch } from "../loop/hold.ts"
import type { Services, Steps } from "../services/program.ts"
import { planWords } from "../words/plan.ts"
import type { Opened } from "./open.ts"
import type { PlanTask } from "./state/events.ts"

/** The person's own conditions hold for every task, and then there is more to do than to run the checks. */
export const isCheckpoint = ({ settings }: Opened, { kind }: PlanTask): boolean =>
  kind === "checkpoint" && !settings.conditions?.length

/** Makes the claim in the agent's place. The gate judges it as any other. */
export const tryWithoutAgent = Effect.fnUntraced(function* (loop: Loop): Steps<Loop, Services> {
  const startsGreen = loop.baseline.length > 0 && loop.baseline.every(({ status }) => status === "pass")
  if (loop.iterations.length > 0 || !startsGreen) return loop
  yield* enterBranch(loop)
  const claim = { verdict: "goal-met", action: planWords(loop.contract.lang).ranChecks } as const
  const conditions = loop.conditions.map((condition) => ({ ...condition, done: true }))
  return yield* advance(loop, { claim, startedAt: yield* Clock.currentTimeMillis }, { conditions, putBack: [] })
})
