/** What a person is told before the first agent call: who works, what judges it, where, and what it may cost. */
import * as Effect from "effect/Effect"
import type { Driver } from "../domain/contract.ts"
import { testLabel } from "../domain/ledger.ts"
import { branchOf, folderOf, type Loop, maxIterOf } from "../domain/loop.ts"
import { examinerOf, reviewerOf } from "../domain/reviewer.ts"
import { fit, oneLine, someOf, unique } from "../domain/text.ts"
import { isAllDisposable } from "../gate/lab/disposable.ts"
import type { Agent } from "../plugin/agent.ts"
import type { Steps } from "../services/program.ts"
import { type Mask, Redaction } from "../services/Redaction.ts"
import { messages } from "../words/messages.ts"
import { type OpeningWords, openingWords } from "../words/opening.ts"

export interface Chosen {
  readonly driver: Driver
  readonly agent: Agent
}

const withModel = (agent: string, model: string | null | undefined): string => (model ? `${agent} (${model})` : agent)

/** As the flags take it. */
const time = (seconds: number): string =>
  seconds % 3600 === 0 ? `${seconds / 3600}h` : seconds % 60 === 0 ? `${seconds / 60}m` : `${seconds}s`

/** How the checks stood before any work. */
export const baselineNotes = ({ baseline, contract }: Loop): string[] => {
  const say = messages(contract.lang)
  return [
    ...baseline
      .filter(({ status }) => status !== "pass")
      .map(({ name, summary, failing }) => say.atBaseline(name, someOf(failing.map(testLabel), 10) || summary)),
    ...(contract.package ? [say.inPackage(contract.package)] : []),
  ]
}

/** The agent can read the log, so a holdout is only counted. */
const checksLine = ({ sources, contract, baseline }: Loop, say: OpeningWords, mask: Mask): string => {
  const short = (command: string): string => fit(oneLine(mask(command)), 60)
  const [detected] = contract.detected ? contract.verify : []
  const failsNow = baseline.some(({ name, status }) => name === detected?.name && status !== "pass")
  const regular = sources.map(({ name, command }) =>
    command === detected?.command
      ? `${short(command)} (${failsNow ? say.detectedFailing : say.detected})`
      : short(command ?? name),
  )
  const late = [...contract.final, ...(contract.measure ? [contract.measure] : [])]
  return say.checks(
    [
      ...(regular.length > 0 ? [someOf(unique(regular))] : []),
      ...late.map((command) => say.atTheEnd(short(command))),
      ...(contract.holdout.length > 0 ? [say.hidden(contract.holdout.length)] : []),
      ...(examinerOf(contract) ? [say.exam] : []),
    ].join(", "),
  )
}

const reviewerLine = ({ contract }: Loop, { driver }: Chosen, say: OpeningWords): string => {
  const reviewer = reviewerOf({ contract, driver })
  if (!reviewer) return say.noReviewer
  return say.reviewer("agent" in reviewer ? withModel(reviewer.agent, reviewer.model) : say.ownCommand)
}

const placeLines = (loop: Loop, say: OpeningWords): string[] => {
  if (!loop.origin.git) return [say.folder(folderOf(loop))]
  return [(loop.worktree ? say.folder : say.inPlace)(folderOf(loop)), say.branch(branchOf(loop))]
}

const sandboxLine = (loop: Loop, { agent }: Chosen, say: OpeningWords): string[] => {
  if (isAllDisposable(loop)) return [say.allDisposable]
  // A loop from an earlier release has none on record.
  if (!loop.sandbox) return []
  const { kind } = loop.sandbox
  if (kind === "none") return [say.noSandbox]
  return [agent.ownSandbox ? say.besideOwnSandbox(kind) : say.sandbox(kind, agent.writes !== undefined)]
}

const capsLine = (loop: Loop, { driver, agent }: Chosen, say: OpeningWords): string => {
  const { iterTimeout, maxTime, maxTokens, maxCost } = driver
  const caps = [
    say.iterations(maxIterOf(loop)),
    say.perCall(time(iterTimeout)),
    maxTime && say.inAll(time(maxTime)),
    maxTokens && say.tokens(maxTokens.toLocaleString("en")),
    maxCost && say.cost(maxCost),
  ]
  const line = say.caps(caps.filter(Boolean).join(", "))
  if (maxCost) return line
  // Only a cap that this agent can keep is offered.
  const measures = agent.measures ?? []
  const flag = measures.includes("costUsd") ? "--max-cost" : measures.includes("tokens") ? "--max-tokens" : "--max-time"
  return `${line}. ${say.noCostCap(flag)}`
}

export const opening = Effect.fnUntraced(function* (loop: Loop, chosen: Chosen): Steps<string[], Redaction> {
  const { mask } = yield* Redaction
  const say = openingWords(loop.contract.lang)
  const agent = say.agent(withModel(chosen.agent.name, chosen.driver.model))
  // A plan's tasks share its place and its caps.
  if (loop.contract.plan) return [agent, reviewerLine(loop, chosen, say)]
  return [
    agent,
    checksLine(loop, say, mask),
    ...(loop.iterations.length === 0 ? baselineNotes(loop).map(mask) : []),
    reviewerLine(loop, chosen, say),
    ...placeLines(loop, say),
    ...sandboxLine(loop, chosen, say),
    capsLine(loop, chosen, say),
  ]
})
