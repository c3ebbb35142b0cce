/** Turns a request into a loop's contract. Nothing is run or stored yet. */

import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { suppliesTests } from "../domain/check.ts"
import type { Contract, Driver } from "../domain/contract.ts"
import { UsageError } from "../domain/errors.ts"
import { type Loop, newLoop } from "../domain/loop.ts"
import type { Request } from "../domain/requests.ts"
import { reviewerOf } from "../domain/reviewer.ts"
import { agree, blankAgreement } from "../domain/terms.ts"
import { Registry } from "../plugin/Registry.ts"
import { Agents } from "../services/Agents.ts"
import { detectFrom, namedPackage } from "../services/package.ts"
import type { Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import { Toolchain } from "../services/Toolchain.ts"
import { modelWithoutAgent, twoWriters } from "../words/errors/start.ts"
import { languageOf } from "../words/language.ts"
import { messages } from "../words/messages.ts"

export const newId = (kind: "loop" | "plan", now: Date): string => {
  const [date = "", time = ""] = now.toISOString().replace(/[-:]/g, "").split(/[T.]/)
  return `${kind}-${date}-${time}-${crypto.randomUUID().slice(0, 6)}`
}

/** Beside what a person asks for: what a plan, or a goal file, adds to it. */
export interface Start
  extends Omit<Request, "goal" | "goalFile">,
    Pick<Contract, "goal">,
    Partial<Pick<Contract, "goalFile" | "plan">> {
  /** The title comes from a goal file, not from `--title`. */
  readonly titleIsRead?: boolean
  /** A worktree that exists already, which a plan's tasks share. */
  readonly inWorktree?: string
  /** The branch that its plan started from. */
  readonly base?: string | null
  /** Absent for a loop that goes on by `step`. */
  readonly driver?: Driver
}

/** A loop that has no baseline yet, and is not stored. */
export const draft = Effect.fnUntraced(function* (
  request: Start,
): Steps<Loop, Agents | Redaction | Registry | Storage | Toolchain> {
  const { site } = yield* Storage
  const { mask } = yield* Redaction
  const registry = yield* Registry
  const toolchain = yield* Toolchain
  const blank = yield* Effect.fromResult(blankAgreement(request.goal, languageOf(request.goal, process.env), mask))
  const named = request.package && (yield* namedPackage(site.project, request.package))
  const undecided = !request.verify && !registry.sources.some(suppliesTests) && request.detect !== false
  const found = undecided ? detectFrom(toolchain, site.project, named ?? site.within ?? "") : undefined
  const agreed = yield* Effect.fromResult(agree(blank, found ? { ...request, verify: [found.command] } : request, mask))
  const contract: Contract = {
    ...agreed.contract,
    titleIsOwn: request.title !== undefined && !request.titleIsRead && !request.plan,
    detected: found !== undefined && request.allowFailing !== false,
    awaitsTests: undecided && !found,
    package: (found?.package ?? named) || null,
    goalFile: request.goalFile ?? null,
    plan: request.plan ?? null,
  }
  yield* refuseUnfitWriters(contract, request.driver ?? null)
  const now = new Date(yield* Clock.currentTimeMillis)
  const loop = newLoop(newId("loop", now), now.toISOString(), site.project, contract, agreed.conditions)
  if (found && !contract.detected)
    yield* registry.tell(loop, "info", messages(contract.lang).detectedStrict(found.command))
  return {
    ...loop,
    worktree: request.inWorktree ?? null,
    origin: { ...loop.origin, git: site.git, ...(request.base && { base: request.base }) },
  } satisfies Loop
})

/** A wrong reviewer or examiner is refused at the start, since later it would waste the whole run. */
export const refuseUnfitWriters = Effect.fnUntraced(function* (
  contract: Contract,
  driver: Driver | null,
): Steps<void, Agents> {
  const agents = yield* Agents
  const takesModel = { review: "agent" in (reviewerOf({ contract, driver }) ?? {}), exam: Boolean(contract.exam) }
  for (const key of ["review", "exam"] as const) {
    const agent = contract[key]
    if (agent && contract[`${key}Cmd`]) return yield* new UsageError(twoWriters(`--${key}`))
    if (!takesModel[key] && contract[`${key}Model`]) return yield* new UsageError(modelWithoutAgent(`--${key}`))
    if (agent) yield* agents.find(agent)
  }
})
