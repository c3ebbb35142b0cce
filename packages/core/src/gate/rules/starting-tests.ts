/** Each starting test must hold on the new code, and what it expected must still be run. */
import * as Effect from "effect/Effect"
import { attention, type Finding, inFiles, refusal } from "../../domain/findings/finding.ts"
import { unique } from "../../domain/text.ts"
import type { Steps } from "../../services/program.ts"
import { failingOnOldCode } from "../experiments/changed-tests.ts"
import { doubtsIn } from "../experiments/put-back.ts"
import { allowing, type Rule, type RuleNeeds, type Ruling, rule, type Submission } from "../rule.ts"
import { type Changes, itemsFor } from "../test-changes/changes.ts"
import { type Asking, askingOf, askOrSendBack } from "../test-changes/items.ts"
import { type TestChanges, testChanges } from "../test-changes/observe.ts"
import { needsApproval, type TestOutcome } from "../test-changes/outcomes.ts"

const name = "starting-tests"

interface Facts extends Changes, Pick<TestChanges, "replay" | "putBack" | "shrunkenScripts"> {
  readonly asking: Asking
  readonly failsOnOldCode?: ReadonlyMap<TestOutcome, boolean>
}

const refusalsFor = ({ outcomes, suspects, failing, putBack }: Facts): Finding[] => {
  const refusals: Finding[] = []
  const gone = outcomes.filter(({ kind }) => kind === "removed" || kind === "skipped")
  if (gone.length > 0) {
    const subjects = gone.map((test) => ({ file: test.file, name: test.name }))
    const flags = allowing(gone.map(({ file }) => file))
    refusals.push(
      refusal("tests-gone", { tests: unique(gone.map(({ label }) => label)) }, { rule: name, subjects, flags }),
    )
  }
  if (failing.length > 0) {
    const tests = outcomes.filter((test) => needsApproval(test) && test.holds !== true)
    const added = suspects.flatMap(({ path, how }) => (how === "added" ? path : []))
    const edited = unique([
      ...tests.flatMap(({ file }) => file ?? []),
      ...suspects.flatMap(({ path, how }) => (how === "added" ? [] : path)),
    ])
    const details = { rule: name, subjects: inFiles([...edited, ...added]), flags: allowing(putBack) }
    refusals.push(refusal("starting-tests-fail", { failing, edited, added }, details))
  }
  return refusals
}

export const judge = (facts: Facts): Ruling => {
  const { replay, shrunkenScripts, asking, failsOnOldCode } = facts
  const items = itemsFor(facts, (outcome) => failsOnOldCode?.get(outcome) ?? null)
  const refusals = refusalsFor(facts)
  const answer = items.length > 0 ? askOrSendBack(asking, items, refusals) : { findings: refusals }
  if (answer.findings?.length) return { ...answer, flaky: replay.blame.flaky }
  const findings = [
    ...doubtsIn(replay.blame),
    ...replay.needNewTests.map((check) => attention("check-needs-new-tests", { check })),
    ...shrunkenScripts.map((file) => attention("unlisted-tests-edited", { file }, { subjects: [{ file }] })),
  ]
  return { ...answer, findings, flaky: replay.blame.flaky }
}

const observe = Effect.fnUntraced(function* (claim: Submission): Steps<Facts, RuleNeeds> {
  const changes = yield* testChanges(claim)
  const facts: Facts = { ...changes, asking: askingOf(claim) }
  const asked = changes.outcomes.filter(needsApproval)
  // Only the person reads that fact, so a claim that goes back to the agent is spared the run.
  if (asked.length === 0 || !judge(facts).items?.length) return facts
  return { ...facts, failsOnOldCode: yield* failingOnOldCode(claim, changes.suites, asked) }
})

export const startingTests: Rule = rule({ name, observe, judge })
