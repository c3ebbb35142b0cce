/** A person changes the contract, answers a question, or reopens a stopped loop. */

import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { conditionKey } from "../domain/contract.ts"
import type { Event } from "../domain/events.ts"
import { type Loop, maxIterOf } from "../domain/loop.ts"
import type { Terms } from "../domain/requests.ts"
import { type Agreement, agree, differences } from "../domain/terms.ts"
import { oneLine } from "../domain/text.ts"
import { candidateOf } from "../gate/candidate.ts"
import { refuseUnfitExam } from "../gate/goal/examiners.ts"
import { changeState } from "../iteration/record.ts"
import { Registry } from "../plugin/Registry.ts"
import type { Source } from "../plugin/source.ts"
import { Git } from "../services/Git.ts"
import { GoalFile } from "../services/GoalFile.ts"
import type { Services, Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import type { Shell } from "../services/Shell.ts"
import { Storage } from "../services/Storage.ts"
import type { Toolchain } from "../services/Toolchain.ts"
import { Verification } from "../services/Verification.ts"
import type { Workspace } from "../services/Workspace.ts"
import { type Baseline, baselineOf, refuseUnstartable } from "./baseline.ts"
import { refuseUnfitWriters } from "./draft.ts"
import { endOthers, takeUpGoalFile } from "./hold.ts"
import { tryMeasure } from "./measure.ts"
import { noteEvent } from "./note.ts"
import { commandsIn, warnOfSecrets } from "./start.ts"

/** A check that joins later gets its baseline from the starting code, like the others. A new `--prepare` renews all. */
const remeasure = Effect.fnUntraced(function* (
  before: Loop,
  after: Agreement,
): Steps<Baseline, Git | Registry | Shell | Storage | Toolchain | Verification | Workspace | Scope.Scope> {
  const git = yield* Git
  const registry = yield* Registry
  const verification = yield* Verification
  const storage = yield* Storage
  const loop: Loop = { ...before, ...after, sources: [] }
  const old = yield* storage.ledger(loop.id)
  const sources = yield* verification.sources(loop)
  const reloaded = !Bun.deepEquals(before.contract.pinned, after.contract.pinned)
  const registered = registry.sources
  const isKnown = (source: Source): boolean =>
    before.sources.some(({ name, command }) => name === source.name && command === (source.command ?? null)) &&
    !(reloaded && registered.includes(source))
  const fresh = sources.filter((source) => !isKnown(source) || before.contract.prepare !== after.contract.prepare)
  const candidate = yield* candidateOf(loop, {}, loop.origin.tree)
  const { outcomes } = fresh.length > 0 ? yield* candidate.lab.run({ sources: fresh }) : { outcomes: [] }
  // What a command needs may have come with the loop's work, so only a loop that has changed nothing can tell.
  if ((yield* git.look(loop)).tree === loop.origin.tree) yield* refuseUnstartable(loop, outcomes)
  const { measure, target } = before.contract
  if (measure !== loop.contract.measure || target !== loop.contract.target) yield* tryMeasure(loop)
  const kept = sources.flatMap((source) => {
    const now = outcomes.find((outcome) => outcome.source === source)?.evidence
    // That the starting code lacks what the new --prepare runs is no failure of its checks.
    const evidence = now && !(now.unstartable && isKnown(source)) ? now : old[source.name]
    return evidence ? [{ source, evidence }] : []
  })
  return baselineOf(loop, kept)
}, Effect.scoped)

/** A note on a finished loop asks for more work, so a claim that changes nothing must not end the loop again. */
const withOpenCondition = ({ contract, conditions }: Agreement, note: string): Agreement => {
  // GOAL.md would read what follows ` :: ` as a command.
  const text = oneLine(note).replace(/\s::(?=\s|$)/g, ":")
  const others = conditions.filter((old) => old.check || conditionKey(old.text) !== conditionKey(text))
  return { contract, conditions: [...others, { text, check: null, author: "person", done: false }] }
}

/** Call it with the folder held. */
export const amend = Effect.fnUntraced(function* (
  held: Loop,
  terms: Terms,
  note: string | undefined,
  driver: Loop["driver"] = held.driver,
): Steps<Loop, Services> {
  const goalFile = yield* GoalFile
  const storage = yield* Storage
  const { mask } = yield* Redaction
  const registry = yield* Registry
  const loop = yield* takeUpGoalFile(held)
  // A question that was asked in the last iteration still deserves one for its answer.
  const needsOneMore = loop.ending?.reason === "blocked" && loop.iterations.length >= maxIterOf(loop)
  const maxIter = terms.maxIter ?? (needsOneMore ? loop.iterations.length + 1 : undefined)
  const asked = yield* Effect.fromResult(agree(loop, { ...terms, maxIter }, mask))
  const noted = note === undefined ? undefined : yield* noteEvent(note)
  const agreed = noted && loop.ending?.reason === "goal-met" ? withOpenCondition(asked, noted.text) : asked
  const namesWriter = [terms.review, terms.reviewCmd, terms.reviewModel, terms.exam, terms.examCmd, terms.examModel]
  if (namesWriter.some(Boolean)) yield* refuseUnfitWriters(agreed.contract, driver)
  if (terms.exam || terms.examCmd) yield* refuseUnfitExam({ ...loop, ...agreed }, yield* storage.ledger(loop.id))
  const changes = differences(loop, agreed).map(mask)
  const retriesReview = Boolean(terms.review) && loop.iterations.at(-1)?.review?.result === "failed"
  if (loop.ending?.reason === "goal-met" && changes.length === 0 && note === undefined && !retriesReview) return loop

  const measurement = changes.length > 0 ? yield* remeasure(loop, agreed) : undefined
  const events: Event[] = [
    ...(measurement ? [{ type: "amended", ...agreed, changes } as const, measurement.event] : []),
    ...(noted ? [noted] : []),
    ...(loop.ending ? [{ type: "reopened" } as const] : []),
  ]
  const amended = yield* changeState(loop, events, measurement?.ledger)
  for (const change of changes) yield* registry.tell(amended, "info", change)
  if (measurement) yield* warnOfSecrets(amended, commandsIn(amended))
  yield* endOthers(amended)
  yield* goalFile.write(amended)
  return amended
})
