/** The sources that run only at a claim: `--final` and `when: "claim"`. */
import * as Effect from "effect/Effect"
import { checkOf } from "../../domain/check.ts"
import { attention, doubt, type Finding, inFiles, note, refusal } from "../../domain/findings/finding.ts"
import type { Item } from "../../domain/findings/item.ts"
import { clip, clipMiddle, oneLine } from "../../domain/text.ts"
import type { Source } from "../../plugin/source.ts"
import type { Steps } from "../../services/program.ts"
import { Verification } from "../../services/Verification.ts"
import type { CheckRun } from "../../services/verification/round.ts"
import { type FirstRun, runLateChecks, withoutStrayFiles, withStartingScripts } from "../experiments/late-checks.ts"
import type { Replayed } from "../experiments/put-back.ts"
import { allowing, closingRule, type Found, type Rule, type Ruling, type Submission, together } from "../rule.ts"
import { type Asking, askingOf, askOrSendBack, fileItem } from "../test-changes/items.ts"
import { adviceOf, faultsIn } from "./advice.ts"
import { judge as judgeWholeRuns } from "./whole-runs.ts"

const NAME = "claim-checks"

/** A refusal has to fit into the agent's prompt. */
const MOST = { faults: 8, faultBytes: 400, outputBytes: 1200 } as const

interface Facts {
  readonly checks: readonly (CheckRun & { readonly mayRefuse: boolean })[]
  readonly rewritten: readonly string[]
  /** The run without the ignored files that the loop changed. */
  readonly clean: Replayed & { readonly stray: readonly string[] }
  /** The run with changed scripts put back. Those that surely judge the code have an item. */
  readonly scripts: Replayed & { readonly files: readonly string[]; readonly items: readonly Item[] }
  readonly asking: Asking
}

const mayRefuse = ({ earlier, iterationLeft }: Submission, { source, evidence }: CheckRun): boolean => {
  if (source.advisory || evidence.status === "pass") return false
  if (source.maxRefusals === undefined) return true
  const refused = earlier.filter(({ claimChecks }) =>
    claimChecks.some(({ name, status, advisory }) => name === source.name && status === "fail" && !advisory),
  )
  return evidence.status === "fail" && iterationLeft && refused.length < source.maxRefusals
}

const isBinding = ({ command, judges, replay, advisory, maxRefusals }: Source): boolean =>
  Boolean(command || judges || replay) && !advisory && maxRefusals === undefined

export const observeChecks = Effect.fnUntraced(function* (
  claim: Submission,
  found: Found,
  { outcomes, rewritten }: FirstRun,
): Steps<Facts, never> {
  const sources = outcomes.map(({ source }) => source)
  const checks = outcomes.map((outcome) => ({ ...outcome, mayRefuse: mayRefuse(claim, outcome) }))

  const binding = checks.some((check) => check.mayRefuse) ? [] : sources.filter(isBinding)
  const clean = yield* withoutStrayFiles(claim, binding)
  const { changes, ...replayed } = yield* withStartingScripts(claim, found, clean.result === "fail" ? [] : binding)
  const judging = replayed.result === "fail" ? changes.filter(({ unsure }) => !unsure) : []
  const files = (judging.length > 0 ? judging : changes).map(({ path }) => path)
  const text = note("claim-check-needs-changes", { checks: replayed.failing, files })
  const items = judging.map((change) => fileItem(claim, change, { kind: "changed-check", text }))
  return { checks, rewritten, clean, scripts: { ...replayed, files, items }, asking: askingOf(claim) }
})

const refusalOf = ({ source, evidence }: CheckRun): Finding => {
  const faults = faultsIn(evidence)
    .slice(0, MOST.faults)
    .map(({ file, line, message }) => `- ${[file, line].filter(Boolean).join(":")} ${message}`)
    .map((line) => clip(oneLine(line), MOST.faultBytes))
  const output = evidence.output?.trim()
  return refusal("claim-check-fails", {
    check: source.command ? `${source.name} (${clip(source.command, 200)})` : source.name,
    reviews: source.reviews === true,
    summary: clip(oneLine(evidence.summary), 300),
    details: faults.length === 0 && output ? [clipMiddle(output, MOST.outputBytes)] : faults,
  })
}

const judgeCheck = (check: Facts["checks"][number]): Ruling => {
  const { opinions, status } = check.evidence
  if (status === "pass") return { claimChecks: [checkOf(check)], opinions, reviewed: check.source.reviews }
  if (check.mayRefuse) return { claimChecks: [checkOf(check)], findings: [refusalOf(check)] }
  return { claimChecks: [{ ...checkOf(check), advisory: true }], opinions, findings: adviceOf(check) }
}

const judgeReplays = ({ clean, scripts, asking }: Facts): Ruling => {
  if (clean.result === "fail") {
    const { failing, stray } = clean
    const data = { failing, files: stray, handWritten: [] }
    return { findings: [refusal("needs-ignored-files", data, { subjects: inFiles(stray), flags: allowing(stray) })] }
  }
  const { failing: checks, files, items } = scripts
  if (items.length > 0) {
    const details = { rule: NAME, subjects: inFiles(files), flags: allowing(files) }
    return askOrSendBack(asking, items, [refusal("claim-check-needs-changes", { checks, files }, details)])
  }
  if (scripts.result === "fail") return { findings: [doubt("claim-check-needs-changes", { checks, files })] }
  const unsound = [clean, scripts].find(({ result }) => result === "unsound")
  return { findings: unsound ? [doubt("claim-check-not-replayed", { checks: unsound.failing })] : [] }
}

export const judge = (facts: Facts): Ruling => {
  const { checks, rewritten } = facts
  const findings = rewritten.length > 0 ? [attention("claim-check-rewrote", { files: rewritten })] : []
  return together(...checks.map(judgeCheck), judgeWholeRuns(checks), { findings }, judgeReplays(facts))
}

const observe = Effect.fnUntraced(function* (claim: Submission, found: Found): Steps<Facts, Verification> {
  const sources = (yield* Verification).claimSources(claim.candidate.loop).filter(({ reviews }) => !reviews)
  return yield* observeChecks(claim, found, yield* runLateChecks(claim, found, sources))
})

export const claimChecks: Rule = closingRule({ name: NAME, observe, judge })
