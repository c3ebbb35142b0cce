/** Calls a reviewer or an examiner, and lets it ask an agent within the loop's caps. */
import { existsSync, readFileSync } from "node:fs"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import type * as Scope from "effect/Scope"
import type { StorageError } from "../../domain/errors.ts"
import type { Event, StateChange } from "../../domain/events.ts"
import { type Loop, preview, secondsAt, viewsOf } from "../../domain/loop.ts"
import type { Brief, CheckContext, Found, Question } from "../../plugin/check-context.ts"
import type { Source } from "../../plugin/source.ts"
import { Agents, type Request } from "../../services/Agents.ts"
import { budgetLeft, exhausts } from "../../services/agents/spending.ts"
import type { Steps } from "../../services/program.ts"
import { Redaction } from "../../services/Redaction.ts"
import type { Shell } from "../../services/Shell.ts"
import { Storage } from "../../services/Storage.ts"
import type { Toolchain } from "../../services/Toolchain.ts"
import { Verification } from "../../services/Verification.ts"
import type { CheckRun } from "../../services/verification/round.ts"
import type { Workspace } from "../../services/Workspace.ts"
import { messages } from "../../words/messages.ts"
import { isAllDisposable } from "../lab/disposable.ts"
import type { Examinee } from "./run.ts"
import type { Desk } from "./test-files.ts"
import { offerTrial } from "./trial.ts"

type Reply = Awaited<ReturnType<CheckContext["ask"]>>

export type ConsultNeeds = Agents | Redaction | Shell | Storage | Toolchain | Verification | Workspace

/** A loop that is not stored, as in `check --base`, keeps the event in memory. */
export const remember = (loop: Loop, event: Exclude<Event, StateChange>): Effect.Effect<Loop, StorageError, Storage> =>
  loop.seq === 0
    ? Effect.succeed(preview(loop, [event], loop.updatedAt))
    : Effect.flatMap(Storage, (storage) => storage.append(loop, [event]))

export const canExperiment = Effect.fnUntraced(function* (loop: Loop): Steps<boolean, Verification> {
  return isAllDisposable(loop) || (yield* (yield* Verification).backEnd).kind !== "none"
})

const askAgent = Effect.fnUntraced(function* (
  known: Loop,
  { agent: name, model, prompt }: Question,
  call: Pick<Request<never, never>, "role" | "place" | "trial">,
): Steps<Reply, Agents | Storage> {
  const agents = yield* Agents
  const loop = yield* (yield* Storage).refresh(known)
  const say = messages(loop.contract.lang)
  if (exhausts({}, budgetLeft(loop))) return { failure: { kind: "budget", message: say.source.noBudget } }
  const { driver } = loop
  const reply = yield* agents.call(loop, {
    ...call,
    agent: yield* agents.find(name),
    model,
    command: (driver?.agent === name && (driver.acp ?? driver.agentCmd)) || undefined,
    prompt: () => Effect.succeed(prompt),
  })
  if ("ending" in reply) return { failure: { kind: "fatal", message: reply.ending.detail } }
  const { result, ended } = reply.answered
  if (!ended) return { message: result.message, failure: result.failure }
  const message = ended.by === "overBudget" ? say.source.noBudget : say[ended.by](Math.round(ended.seconds))
  return { failure: { kind: "other", message } }
})

const planOf = (loop: Loop): string | undefined => {
  const file = `${viewsOf(loop)}/PLAN.md`
  return loop.contract.plan && existsSync(file) ? readFileSync(file, "utf8") : undefined
}

/** What is left of `--max-time`. */
const secondsLeft = (loop: Loop): number | undefined =>
  loop.driver?.maxTime ? Math.max(1, loop.driver.maxTime - secondsAt(loop, Date.now())) : undefined

interface Consultation {
  /** With none it runs in the working folder, where an agent may only read. */
  readonly desk: Desk | undefined
  readonly begun?: Brief["begun"]
  /** An examiner has none, and is not announced as a check. */
  readonly found?: Found
  /** It does nothing but ask an agent. That call has the time limits of an iteration, and may wait out a usage limit. */
  readonly isAgent: boolean
}

export const consult = Effect.fnUntraced(function* (
  examinee: Examinee,
  source: Source,
  { desk, begun, found, isAgent }: Consultation,
): Steps<CheckRun, ConsultNeeds | Scope.Scope> {
  const { loop, lab } = examinee.candidate
  const { mask } = yield* Redaction
  const verification = yield* Verification
  const scope = yield* Effect.scope
  const services = yield* Effect.context<Agents | Storage>()
  const checks = examinee.now.outcomes.flatMap(({ source: { name, command, advisory }, evidence }) =>
    advisory ? [] : { name, command: command && mask(command), passes: evidence.status === "pass" },
  )
  const runsTests = desk !== undefined && checks.length > 0 && (yield* canExperiment(loop))
  const trial = runsTests ? yield* offerTrial(examinee, desk) : undefined
  const brief: Brief = { plan: planOf(loop), notes: loop.notes, checks, runsTests, trial: trial?.command, begun }
  const where = desk?.place ?? verification.home(loop)
  // These mark it as a headless agent, which `approve` and `resume` refuse.
  const env = { ...where.env, HERMES_LOOP_ID: loop.id, HERMES_ITERATION: String(loop.iterations.length + 1) }
  const place = { ...where, env }

  const ask = (question: Question): Promise<Reply> =>
    askAgent(loop, question, { place, trial, role: desk && question.writesTests ? "tester" : "reviewer" }).pipe(
      Effect.catch(({ message, remedy }) => Effect.succeed<Reply>({ failure: { kind: "fatal", message, remedy } })),
      Effect.provideContext(services),
      Effect.forkIn(scope),
      Effect.flatMap(Fiber.join),
      Effect.runPromise,
    )
  // A copy would read every lazy member of the context.
  const briefed = (ctx: CheckContext): CheckContext =>
    Object.defineProperties(ctx, Object.getOwnPropertyDescriptors({ ask, brief }))

  const { outcomes } = yield* lab.apart(
    { ...source, check: (ctx) => source.check(briefed(ctx)) },
    { found, quiet: !found, place: desk && place, timeoutSeconds: isAgent ? Infinity : secondsLeft(loop) },
  )
  const [outcome] = outcomes
  return outcome ? { ...outcome, source } : yield* Effect.die("A round gives an outcome for each source")
}, Effect.scoped)
