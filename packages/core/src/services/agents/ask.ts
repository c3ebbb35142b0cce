/** What a check gets of the agents: `ask`, which calls one as a reviewer, and `spent`, for its other spending. */
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import type * as Scope from "effect/Scope"
import type { Usage } from "../../plugin/agent.ts"
import type { CheckContext } from "../../plugin/check-context.ts"
import { messages } from "../../words/messages.ts"
import { type Place, Shell } from "../Shell.ts"
import { type Caller, callAgent } from "./call.ts"
import { ROLES } from "./roles.ts"
import { exhausts, minus, newMeter, sum } from "./spending.ts"

/** The scope is the check's. When it ends, so do the calls, and all that the check spent has been counted. */
export const agentsForCheck = Effect.fnUntraced(function* (
  caller: Caller,
  place: Place,
): Effect.fn.Return<Pick<CheckContext, "ask" | "spent">, never, Shell | Scope.Scope> {
  const shell = yield* Shell
  const scope = yield* Effect.scope
  const own = newMeter()
  const totals = [own.total]
  const spentSoFar = (): Usage => sum(totals.map((total) => total()))
  yield* caller.count(spentSoFar)

  const ask: CheckContext["ask"] = async ({ agent: name, model, prompt }) => {
    const say = messages(caller.lang).source
    const agent = caller.agents.find((one) => one.name === name)
    if (!agent) return { failure: { kind: "fatal", message: say.noAgent(name) } }
    const budget = minus(caller.budget, spentSoFar())
    if (exhausts({}, budget)) return { failure: { kind: "budget", message: say.noBudget } }

    const check: Caller = { ...caller, budget, count: (total) => Effect.sync(() => void totals.push(total)) }
    const { result } = await callAgent(check, { role: ROLES.reviewer(), agent, model, place, prompt }).pipe(
      Effect.provideService(Shell, shell),
      Effect.forkIn(scope),
      Effect.flatMap(Fiber.join),
      Effect.runPromise,
    )
    return { message: result.message, failure: result.failure }
  }
  return { ask, spent: own.report }
})
