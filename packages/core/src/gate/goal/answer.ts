/** Gets a reviewer's answer on a claim: a stored one where that serves, and else a new one. */
import * as Effect from "effect/Effect"
import type { Answer } from "../../domain/exam.ts"
import type { Loop } from "../../domain/loop.ts"
import { reviewerOf } from "../../domain/reviewer.ts"
import { clip, commandLine, oneLine } from "../../domain/text.ts"
import type { Finding, Source } from "../../plugin/source.ts"
import type { ChangeSet, HarnessChange } from "../../plugin/toolchain.ts"
import type { Steps } from "../../services/program.ts"
import type { Place } from "../../services/Shell.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import type { CheckRun } from "../../services/verification/round.ts"
import { Workspace } from "../../services/Workspace.ts"
import { goalWords } from "../../words/goal.ts"
import { foundSoFar } from "../experiments/late-checks.ts"
import { isAdded } from "../harness.ts"
import { digestOf } from "../result.ts"
import type { Found, Submission } from "../rule.ts"
import { faultsIn } from "../rules/advice.ts"
import { type ConsultNeeds, consult, remember } from "./consult.ts"
import { lendDesk, takeTests } from "./test-files.ts"

const MOST = { findings: 40, tests: 5, textBytes: 600, causeBytes: 220 } as const

/** A digest of what the person has asked for, beside the goal. */
export const askedIn = ({ candidate: { loop }, conditions }: Submission): string =>
  digestOf(
    loop.notes,
    conditions.flatMap(({ author, text }) => (author === "person" ? text : [])),
  )

/** The changed scripts behind `--review-cmd`. They are put back: the agent does not get to rewrite its reviewer. */
const reviewersScripts = Effect.fnUntraced(function* ({ candidate }: Submission): Steps<HarnessChange[], Toolchain> {
  const { reviewCmd } = candidate.loop.contract
  if (!reviewCmd) return []
  const { harness } = yield* Toolchain
  const judging = (changes: ChangeSet, commands: readonly string[]): HarnessChange[] =>
    harness({ ...changes, commands }).filter(({ path, unsure }) => !unsure && !isAdded(candidate, path))
  return yield* candidate.comparison.ask((changes) => {
    const anyway = new Set(judging(changes, []).map(({ path }) => path))
    return judging(changes, [reviewCmd]).filter(({ path }) => !anyway.has(path))
  })
})

/** A file that the reviewer left as it found it is no test of its own. */
const testBehind = Effect.fnUntraced(function* (
  { candidate: { loop, tree } }: Submission,
  place: Place | undefined,
  { test }: Finding,
): Steps<Record<string, string>, Toolchain | Workspace> {
  if (!place || !test) return {}
  const { files } = takeTests(place.cwd, [test], yield* Toolchain)
  const claimed = yield* (yield* Workspace).read(loop, tree, Object.keys(files))
  return Object.fromEntries(Object.entries(files).filter(([path, text]) => claimed.get(path) !== text))
})

const withRemedy = (outcome: CheckRun, { id, contract, driver }: Loop): CheckRun => {
  const say = goalWords(contract.lang)
  const again = commandLine("resume", id, "--review", contract.review || (driver?.agent ?? ""))
  const cause = clip(oneLine(outcome.evidence.summary), MOST.causeBytes)
  const summary = `${cause.replace(/[^.!?…]$/, "$&.")} ${driver ? say.reviewAgain(again) : say.reviewOutside(again)}`
  return { ...outcome, evidence: { ...outcome.evidence, summary } }
}

export interface Asked {
  readonly outcome: CheckRun
  /** Undefined if it failed. */
  readonly answer?: Answer
}

/** Once the reviewer has answered, a stop waits until that is stored. */
export const askReviewer = Effect.fnUntraced(function* (
  claim: Submission,
  found: Found,
  source: Source,
): Steps<Asked, ConsultNeeds> {
  const { candidate } = claim
  const { loop, tree } = candidate
  const desk = source.scratch ? yield* lendDesk(candidate, { tests: yield* reviewersScripts(claim) }) : undefined
  const isAgent = source.name === "review" && "agent" in (reviewerOf(loop) ?? {})
  const outcome = yield* Effect.interruptible(
    consult(claim, source, { desk, found: foundSoFar(claim, found), isAgent }),
  )
  const { status, summary, opinions = {} } = outcome.evidence
  if (status === "error") return { outcome: isAgent && claim.hasAgent ? withRemedy(outcome, loop) : outcome }

  const faults = faultsIn(outcome.evidence).slice(0, MOST.findings)
  const backed = faults.filter(({ test }) => test).slice(0, MOST.tests)
  const findings = yield* Effect.forEach(faults, (fault) =>
    Effect.map(testBehind(claim, backed.includes(fault) ? desk?.place : undefined, fault), (files) => {
      const text = clip(oneLine(fault.message), MOST.textBytes)
      const line = fault.line === undefined ? null : Math.trunc(fault.line)
      return { text, file: fault.file ?? null, line, files, digest: digestOf(text, files) }
    }),
  )
  const answer: Answer = {
    reviewer: source.name,
    iteration: loop.iterations.length + 1,
    tree,
    asked: askedIn(claim),
    summary,
    accepts: status === "pass",
    findings,
    opinions,
  }
  yield* remember(loop, { type: "reviewed", answer })
  return { outcome, answer }
}, Effect.uninterruptible)
