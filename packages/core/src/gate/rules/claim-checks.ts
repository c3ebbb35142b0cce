/** The sources that run only at a claim: `--final` and `when: "claim"`, and after them any reviewer. */
import * as Effect from "effect/Effect"
import { checkOf } from "../../domain/check.ts"
import { itemIn } from "../../domain/findings/item.ts"
import { attentionIn } from "../../domain/findings/show.ts"
import type { Refusal } from "../../domain/gate-result.ts"
import { clip, clipMiddle, oneLine, someOf } from "../../domain/text.ts"
import type { Source } from "../../plugin/source.ts"
import type { Program } from "../../services/program.ts"
import type { Place } from "../../services/Shell.ts"
import { Verification } from "../../services/Verification.ts"
import type { Outcome } from "../../services/verification/round.ts"
import { type Messages, messages } from "../../words/messages.ts"
import { CLAIM_CHECKS, onCleanCheckout, onStartingScripts } from "../claim-replays.ts"
import { reviewersPlace } from "../reviewers-place.ts"
import { type Rule, type Ruling, type Submission, together } from "../rule.ts"
import { adviceOf, faultsIn } from "./advice.ts"
import { wholeRuns } from "./whole-runs.ts"

/** A refusal has to fit into the agent's prompt. */
const MOST = { faults: 8, faultBytes: 400, outputBytes: 1200 } as const

const mayRefuse = ({ earlier, iterationLeft }: Submission, { source, evidence }: Outcome): boolean => {
  if (source.advisory) return false
  if (source.maxRefusals === undefined) return true
  const refused = earlier.filter(({ claimChecks }) =>
    claimChecks.some(({ name, status, advisory }) => name === source.name && status === "fail" && !advisory),
  )
  return evidence.status === "fail" && iterationLeft && refused.length < source.maxRefusals
}

const refusalOf = ({ source, evidence }: Outcome, { source: say }: Messages): Refusal => {
  const faults = faultsIn(evidence).slice(0, MOST.faults)
  const lines = faults.map(({ file, line, message }) =>
    clip(oneLine(`- ${[file, line].filter(Boolean).join(":")} ${message}`), MOST.faultBytes),
  )
  const name = source.command ? `${source.name} (${clip(source.command, 200)})` : source.name
  const lead = source.reviews ? say.sentBack : say.fails(name, clip(oneLine(evidence.summary), 300))
  const output = faults.length === 0 && evidence.output && clipMiddle(evidence.output.trim(), MOST.outputBytes)
  return { text: [lead, ...lines, output].filter(Boolean).join("\n") }
}

const rulingOn = (at: Submission, outcome: Outcome): Ruling => {
  const say = messages(at.candidate.loop.contract.lang)
  const { source, evidence } = outcome
  const { opinions } = evidence
  if (evidence.status === "pass") return { claimChecks: [checkOf(outcome)], opinions, reviewed: source.reviews }
  if (mayRefuse(at, outcome)) return { claimChecks: [checkOf(outcome)], refusals: [refusalOf(outcome, say)] }
  return { claimChecks: [{ ...checkOf(outcome), advisory: true }], opinions, findings: adviceOf(outcome) }
}

const run = Effect.fnUntraced(function* (
  { candidate, found }: Submission,
  sources: readonly Source[],
  place: Place | undefined,
): Program<readonly Outcome[]> {
  const { loop, ledger, tree, comparison } = candidate
  return yield* (yield* Verification).run(loop, {
    sources,
    ledger,
    tree,
    place,
    changedFiles: () => comparison.changes.map(({ path }) => path),
    found: {
      testChanges: found.items.map((item) => itemIn(item, loop.contract.lang)),
      attention: attentionIn(found.findings, loop.contract.lang),
    },
  })
})

const judge = Effect.fnUntraced(function* (at: Submission, chosen: (source: Source) => boolean): Program<Ruling> {
  const { candidate, now } = at
  const sources = (yield* Verification).claimSources(candidate.loop).filter(chosen)
  const inPlace = sources.filter(({ scratch }) => !scratch)
  const outcomes = inPlace.length > 0 ? [...(yield* run(at, inPlace, now.place))] : []
  const rewritten = inPlace.length > 0 && !now.place ? yield* candidate.settle : []
  for (const source of sources.filter(({ scratch }) => scratch))
    outcomes.push(...(yield* run(at, [source], yield* source.reviews ? reviewersPlace(at) : candidate.checkout({}))))

  const say = messages(candidate.loop.contract.lang).source
  const doubts = yield* wholeRuns.judge({ ...at, now: { ...now, outcomes } })
  const ruling = together(...outcomes.map((outcome) => rulingOn(at, outcome)), doubts, {
    unchecked: rewritten.length > 0 ? [say.rewrote(someOf(rewritten))] : [],
  })
  if (ruling.refusals.length > 0) return ruling
  const guarded = sources.filter(({ command, judges, replay }) => command || judges || replay)
  const binding = guarded.filter(({ advisory, maxRefusals }) => !advisory && maxRefusals === undefined)
  const clean = yield* onCleanCheckout(at, binding)
  return together(ruling, clean, clean.refusals ? {} : yield* onStartingScripts(at, binding))
})

export const claimChecks: Rule = { name: CLAIM_CHECKS, judge: (at) => judge(at, ({ reviews }) => !reviews) }

/** A rule of its own, so that nobody is paid to read work that a check refuses. */
export const review: Rule = { name: "review", judge: (at) => judge(at, ({ reviews }) => reviews === true) }
