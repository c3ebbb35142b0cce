/** An edited test that needs no approval is upkeep if it was seen to hold and checks as much as it did. Otherwise it is named. */
import * as Effect from "effect/Effect"
import { attention, type Finding, upkeep } from "../../domain/findings/finding.ts"
import { unique } from "../../domain/text.ts"
import type { Steps } from "../../services/program.ts"
import { compareRewrites, type Verdict } from "../experiments/rewritten-tests.ts"
import { type Rule, type RuleNeeds, type Ruling, rule, type Submission } from "../rule.ts"
import { quoted, quotedAgainst } from "../test-changes/changes.ts"
import type { EditedHelper } from "../test-changes/helpers.ts"
import { testChanges } from "../test-changes/observe.ts"
import type { TestOutcome } from "../test-changes/outcomes.ts"

const MOST_UPKEEP_IN_A_FILE = 10
const MOST_NAMED_IN_A_FILE = 3

interface Facts {
  readonly outcomes: readonly TestOutcome[]
  readonly weakenedHelpers: readonly EditedHelper[]
  /** Of the rewritten tests that hold. One that could not be tried has none. */
  readonly verdicts: ReadonlyMap<TestOutcome, Verdict>
  /** Some suite names no tests, so a test that was not heard from may well run. */
  readonly hasUnnamedTests: boolean
}

type Place = Pick<Finding, "subjects">
type Losses = Pick<TestOutcome, "lost" | "loosened" | "instead">

const placeOf = ({ file, name, successors }: TestOutcome): Place => ({
  subjects: [{ file: successors[0]?.file ?? file, line: successors[0]?.line, name }],
})

const lossIn = (test: string, { lost, instead = [], loosened }: Losses, place: Place): Finding | undefined => {
  if (lost.length > 0 && instead.length >= lost.length) {
    const was = lost.map((code, index) => quotedAgainst(code, instead[index]))
    const is = instead.map((code, index) => quotedAgainst(code, lost[index]))
    return attention("assertion-replaced", { test, lost: was, instead: is }, place)
  }
  if (lost.length > 0) return attention("assertion-lost", { test, lost: lost.map(quoted) }, place)
  const [was, is] = loosened[0] ?? []
  if (!was || !is) return undefined
  return attention("assertion-loosened", { test, before: quotedAgainst(was, is), after: quotedAgainst(is, was) }, place)
}

const weaknessOf = (outcome: TestOutcome, verdict: Verdict | undefined): Finding | undefined => {
  const { kind, label: test, before, successors } = outcome
  const place = placeOf(outcome)
  if (kind === "unchecked") return attention("unchecked-test-changed", { test }, place)
  if (verdict?.kind === "less-code")
    return attention("test-runs-less-code", { test, functions: verdict.functions }, place)
  if (verdict?.kind === "misses") return attention("test-notices-less", { test, ...verdict.probe }, place)
  if (kind !== "weakened") return undefined
  const maySkip = successors[0]?.skipped && !before?.skipped
  return lossIn(test, outcome, place) ?? attention(maySkip ? "test-may-skip" : "test-does-less", { test }, place)
}

const upkeepFor = (outcome: TestOutcome): Finding => {
  const { label: test, name, file, successors, newResults } = outcome
  const found = successors.length > 0 ? successors : newResults
  const titles = unique(found.map((one) => (one.file === file || !one.file ? one.name : `${one.file} › ${one.name}`)))
  const details = { subjects: [{ file, name }] }
  return titles.join() === name
    ? upkeep("test-edited", { test }, details)
    : upkeep("test-lives-on", { test, successors: titles }, details)
}

interface Weakness {
  /** Of the first of the tests. */
  readonly file: string | undefined
  readonly tests: readonly string[]
  readonly finding: Finding
}

/** The same edit in several tests is one finding, on the first of them. */
const weaknessesIn = (outcomes: readonly TestOutcome[], verdicts: Facts["verdicts"]): Weakness[] => {
  const found = outcomes.flatMap((outcome) => {
    const finding = weaknessOf(outcome, verdicts.get(outcome))
    return finding ? { file: outcome.file, test: outcome.label, finding, data: Object.assign({}, finding.data) } : []
  })
  const alike = Map.groupBy(found, ({ finding, data }) => JSON.stringify([finding.kind, { ...data, test: undefined }]))
  return [...alike.values()].flatMap(([first, ...rest]) => {
    if (!first) return []
    const others = rest.map(({ test }) => test.replace(`${first.file} › `, ""))
    const finding = others.length > 0 ? { ...first.finding, data: { ...first.data, others } } : first.finding
    return { file: first.file, tests: [first, ...rest].map(({ test }) => test), finding }
  })
}

export const judge = ({ outcomes, weakenedHelpers, verdicts, hasUnnamedTests }: Facts): Ruling => {
  const weaknesses = Map.groupBy(weaknessesIn(outcomes, verdicts), ({ file }) => file)
  const findings = [...Map.groupBy(outcomes, ({ file }) => file)].flatMap(([file, tests]) => {
    const weak = weaknesses.get(file) ?? []
    const unnamed = weak.slice(MOST_NAMED_IN_A_FILE).flatMap((one) => one.tests)
    const kept = tests.filter(
      (test) => test.holds && (test.kind === "kept" || verdicts.get(test)?.kind === "as-strong"),
    )
    const examples = unique(kept.map(({ label }) => label)).slice(0, 2)
    const inFile = { subjects: [{ file }] }
    return [
      ...weak.slice(0, MOST_NAMED_IN_A_FILE).map(({ finding }) => finding),
      ...(unnamed.length > 0 ? [attention("more-weakened-tests", { tests: unnamed }, inFile)] : []),
      ...(kept.length > MOST_UPKEEP_IN_A_FILE
        ? [upkeep("tests-tidied", { count: kept.length, examples }, inFile)]
        : kept.map(upkeepFor)),
    ]
  })
  const untried = outcomes.filter(
    (test) => test.kind === "rewritten" && (test.holds ?? hasUnnamedTests) && !verdicts.has(test),
  )
  if (untried[0])
    findings.push(attention("rewrites-not-compared", { tests: untried.map(({ label }) => label) }, placeOf(untried[0])))
  const ofHelpers = weakenedHelpers.flatMap((helper) => {
    const { file, name, line } = helper
    return lossIn(`${file} › ${name}`, helper, { subjects: [{ file, line }] }) ?? []
  })
  return { findings: [...ofHelpers, ...findings] }
}

const observe = Effect.fnUntraced(function* (claim: Submission): Steps<Facts, RuleNeeds> {
  const changes = yield* testChanges(claim)
  return { ...changes, verdicts: yield* compareRewrites(claim, changes) }
})

export const weakenedTests: Rule = rule({ name: "weakened-tests", observe, judge })
