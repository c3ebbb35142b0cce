/** Puts an iteration's record together from the agent's turn and what was found. */

import { lastCommit } from "../domain/branch.ts"
import type { Condition } from "../domain/contract.ts"
import type { Iteration } from "../domain/events.ts"
import type { Finding } from "../domain/findings/finding.ts"
import { canBeAllowed } from "../domain/findings/repeats.ts"
import { textOf } from "../domain/findings/show.ts"
import { type GateResult, NO_RESULT } from "../domain/gate-result.ts"
import { pairTests, tallyTests } from "../domain/ledger.ts"
import type { Loop } from "../domain/loop.ts"
import { trendOf } from "../domain/progress.ts"
import { clip, commandLine, oneLine, plain } from "../domain/text.ts"
import type { Claim } from "../plugin/agent.ts"
import { messages } from "../words/messages.ts"
import type { Gathered } from "./evidence.ts"

/** What the agent did, already masked. */
export interface Turn
  extends Partial<
    Pick<
      Iteration,
      "agent" | "signal" | "message" | "notes" | "failure" | "denied" | "forbidden" | "heard" | "tokens" | "costUsd"
    >
  > {
  readonly claim: Claim | undefined
  readonly startedAt: number
}

export const bareIteration = (loop: Loop, { claim, startedAt: _, ...given }: Turn): Iteration => ({
  n: loop.iterations.length + 1,
  at: "",
  seconds: 0,
  action: clip(oneLine(claim?.action ?? ""), 1000) || messages(loop.contract.lang).noClaim,
  verdict: claim?.verdict ?? null,
  signal: "none",
  next: clip(oneLine(claim?.next ?? ""), 500) || null,
  testChanges: clip(oneLine(claim?.testChanges ?? ""), 1000) || null,
  ...(claim?.dispute && { dispute: clip(oneLine(claim.dispute), 1000) }),
  ...(claim?.title?.trim() && { title: clip(oneLine(claim.title), 300) }),
  ...(claim?.summary?.trim() && { summary: clip(plain(claim.summary).trim(), 12_000) }),
  agent: null,
  message: null,
  tree: loop.tree,
  commit: null,
  setAside: null,
  leftFor: null,
  checks: [],
  tests: null,
  ticked: [],
  movement: "idle",
  ...NO_RESULT,
  notes: [],
  remarks: [],
  failure: null,
  denied: [],
  forbidden: [],
  heard: 0,
  tokens: null,
  costUsd: null,
  ...given,
})

interface Observed {
  readonly gathered: Gathered
  readonly conditions: readonly Condition[]
  readonly flaky: ReadonlySet<string>
  readonly gateResult: GateResult | undefined
  /** Changes that a blocked agent may need allowed. */
  readonly asks: readonly Finding[]
  readonly putBack: readonly Finding[]
}

export const describePutBack = ({ id, contract: { lang } }: Loop, edit: Finding): string => {
  const text = textOf(edit, lang)
  return edit.flags ? `${text} ${messages(lang).toMakeItReal(commandLine("resume", id, ...edit.flags))}` : text
}

export const assessedIteration = (
  loop: Loop,
  bare: Iteration,
  found: Observed,
): { iteration: Iteration; worse: boolean } => {
  const say = messages(loop.contract.lang)
  const { candidate, now, checks, content } = found.gathered
  const wasTicked = ({ text }: Condition): boolean => loop.iterations.some(({ ticked }) => ticked.includes(text))
  const passedAtStart = ({ check }: Condition): boolean => candidate.ledger[check?.name ?? ""]?.status === "pass"
  const ticked = found.conditions
    .filter((one) => one.done && !wasTicked(one) && !passedAtStart(one))
    .map(({ text }) => text)

  const flaky = [...found.flaky.difference(new Set(loop.flaky))]
  const real = checks.every(({ status }) => status === "pass") ? "pass" : "fail"
  const mismatch = bare.signal !== "none" && checks.length > 0 && bare.signal !== real
  const refused = found.gateResult !== undefined && found.gateResult.grade === null
  const ledgers = now.outcomes.filter(({ source }) => !loop.conditions.some(({ check }) => check?.name === source.name))
  const iteration: Iteration = {
    ...bare,
    ...found.gateResult,
    tree: content.tree,
    commit: content.head.commit === lastCommit(loop) ? null : content.head.commit,
    checks,
    tests: tallyTests(
      ledgers.flatMap(({ source, evidence }) =>
        evidence.tests ? pairTests(candidate.ledger[source.name]?.tests, evidence.tests) : [],
      ),
    ),
    flaky,
    ticked,
    findings: [
      ...(found.gateResult?.findings ?? []),
      ...(refused ? found.putBack.filter(canBeAllowed) : found.asks),
      ...found.gathered.findings,
    ],
    notes: [
      ...bare.notes,
      ...found.putBack.slice(0, 10).map((edit) => describePutBack(loop, edit)),
      ...(mismatch ? [say.signalMismatch(bare.signal, real)] : []),
      ...flaky.slice(0, 10).map(say.flaky),
    ],
  }
  const { movement, worse } = trendOf(loop, iteration, found.flaky)
  return { iteration: { ...iteration, movement }, worse }
}
