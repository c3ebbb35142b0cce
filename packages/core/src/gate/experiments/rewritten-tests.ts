/** Whether rewritten tests check as much as their old versions: no less code runs, and they catch the same probes. */
import * as Effect from "effect/Effect"
import { testLabel } from "../../domain/ledger.ts"
import { unique } from "../../domain/text.ts"
import type { TestResult } from "../../plugin/source.ts"
import type { Steps } from "../../services/program.ts"
import type { Shell } from "../../services/Shell.ts"
import type { Toolchain } from "../../services/Toolchain.ts"
import type { Lab } from "../lab/lab.ts"
import type { Request, Result, Selected } from "../lab/request.ts"
import { labelOf, withStatus } from "../lab/results.ts"
import { type CodeFunction, ownNameOf } from "../observe/change.ts"
import { allFunctions, recordWrittenTests } from "../observe/executed.ts"
import { type RecordedTest, type Recording, record } from "../observe/record.ts"
import { type Break, editsOf, type Target } from "../probes/breaks.ts"
import { targetsOf } from "../probes/prober.ts"
import type { Submission } from "../rule.ts"
import type { TestChanges } from "../test-changes/observe.ts"
import { needsComparing, type TestOutcome } from "../test-changes/outcomes.ts"
import { selectedIn } from "../test-changes/replay.ts"
import { isName, tokensIn } from "../test-changes/tokens.ts"

export type Verdict =
  | { readonly kind: "as-strong" }
  | { readonly kind: "less-code"; readonly functions: readonly string[] }
  | { readonly kind: "misses"; readonly probe: { readonly name: string; readonly place: string } }

const MOST_ROUNDS = 3
const MOST_AIMS = 3

interface Probe {
  readonly target: Target
  readonly broken: Break
}

/** A rewritten test, of which both versions pass in the sandbox. */
export interface Rewrite {
  readonly outcome: TestOutcome
  /** The ids of the functions that either version may run. */
  readonly runs: ReadonlySet<string>
  /** The most telling first. */
  readonly probes: readonly Probe[]
}

const labelsOf = (results: readonly TestResult[]): Set<string> => new Set(withStatus(results, "pass"))

/** Gives what was recorded of some tests, or nothing unless all of them passed there. */
const lookUpIn = ({ tests }: Recording): ((results: readonly TestResult[]) => RecordedTest[]) => {
  const byLabel = new Map(
    tests.flatMap((test) => (test.result.status === "pass" ? [[testLabel(test.result), test]] : [])),
  )
  return (results) => {
    const found = [...labelsOf(results)].map((label) => byLabel.get(label))
    return found.every((test) => test !== undefined) ? found : []
  }
}

const idsIn = (tests: readonly RecordedTest[], ...ways: readonly ("direct" | "own" | "shared")[]): Set<string> =>
  new Set(ways.flatMap((way) => tests.flatMap((test) => [...test[way]])))

/** The names that an edit put into a test. A port to another style is the same edit in every test. */
const editIn = ({ before, successors }: TestOutcome): string => {
  const had = new Set(tokensIn(before?.form))
  const tokens = successors.flatMap(({ assertions }) => assertions.flatMap(({ form }) => tokensIn(form)))
  return unique(tokens.filter((token) => isName(token) && !had.has(token))).join()
}

/** Then one probe that it catches shows that its assertions still get their say. */
const changedOnlySetUp = ({ before, successors }: TestOutcome): boolean => {
  const asserted = new Set(successors.flatMap(({ assertions }) => assertions.map(({ form }) => form)))
  const isEdited = successors.every(({ form }) => form !== before?.form)
  return isEdited && Boolean(before?.assertions.length && before.assertions.every(({ form }) => asserted.has(form)))
}

/** The probes that can share one run: no test runs two of them. Tests with a rare edit get theirs first. */
export const nextRound = (rewrites: readonly Rewrite[], tried: ReadonlySet<Break>): Map<Rewrite, Probe> => {
  const round = new Map<Rewrite, Probe>()
  const busy = new Set<string>()
  const chosen = new Map<string, Probe>()
  for (const rewrite of rewrites) {
    const met = [...rewrite.runs].flatMap((id) => chosen.get(id) ?? [])
    const probe = met[0] ?? rewrite.probes.find(({ target, broken }) => !tried.has(broken) && !busy.has(target.id))
    if (!probe || met.length > 1) continue
    round.set(rewrite, probe)
    chosen.set(probe.target.id, probe)
    for (const id of rewrite.runs) busy.add(id)
  }
  return round
}

/** The tests of either version. Probes keep the selection of the recorded runs, which then serve as their controls. */
interface Selection {
  readonly old: readonly Selected[]
  readonly new: readonly Selected[]
}

/** One test's failure can spill into the next, so those that would accuse a rewrite must fail without the others too. */
const runOldVersions = Effect.fnUntraced(function* (
  lab: Lab,
  request: Request,
  suspected: ReadonlySet<string>,
): Steps<Result, never> {
  const all = yield* lab.run(request)
  const accusing = suspected.intersection(all.failed)
  if (accusing.size === 0 || accusing.size === all.failed.size) return all
  return yield* lab.run({
    ...request,
    select: request.select?.filter((test) => accusing.has(labelOf(test))),
    alone: true,
  })
})

/** The verdicts that probes settle. Undefined if they cannot run. The old versions run only where a new one misses. */
const probe = Effect.fnUntraced(function* (
  { candidate: { lab } }: Submission,
  selection: Selection,
  rewrites: readonly Rewrite[],
): Steps<Map<TestOutcome, Verdict> | undefined, never> {
  const verdicts = new Map<TestOutcome, Verdict>()
  const tried = new Set<Break>()
  for (let rounds = 0; rounds < MOST_ROUNDS; rounds++) {
    const open = rewrites.filter(({ outcome }) => !verdicts.has(outcome))
    const round = nextRound(open, tried)
    if (round.size === 0) break
    const breaks = unique([...round.values()].map(({ broken }) => broken))
    for (const broken of breaks) tried.add(broken)
    const edits = editsOf(breaks)
    const withNew = yield* lab.run({ edits, select: selection.new })
    if (withNew.obstacle) return undefined
    for (const { outcome } of round.keys())
      if (changedOnlySetUp(outcome) && !labelsOf(outcome.newResults).isDisjointFrom(withNew.failed))
        verdicts.set(outcome, { kind: "as-strong" })

    const missed = [...round].filter(([{ outcome }]) => labelsOf(outcome.newResults).isSubsetOf(withNew.passed))
    if (missed.length === 0) continue
    const suspected = labelsOf(missed.flatMap(([{ outcome }]) => outcome.oldResults))
    const withOld = yield* runOldVersions(lab, { edits, tests: "start", select: selection.old }, suspected)
    if (withOld.obstacle) return undefined
    for (const [{ outcome }, { target, broken }] of missed) {
      const place = `${target.file}:${broken.mutation.kind === "body" ? target.line : broken.mutation.line}`
      if (!labelsOf(outcome.oldResults).isDisjointFrom(withOld.failed))
        verdicts.set(outcome, { kind: "misses", probe: { name: target.name, place } })
    }
  }
  return verdicts
})

/** The functions to break for a test: first what its assertions call, then what it calls, then whatever else it runs. */
const aimsOf = (
  { before }: TestOutcome,
  recorded: readonly RecordedTest[],
  byId: ReadonlyMap<string, CodeFunction>,
): CodeFunction[] => {
  const asserted = new Set(before?.assertions.flatMap(({ form }) => tokensIn(form)))
  const known = (ids: ReadonlySet<string>): CodeFunction[] => [...ids].flatMap((id) => byId.get(id) ?? [])
  const called = known(idsIn(recorded, "direct")).reverse()
  const inAssertions = called.filter((one) => asserted.has(ownNameOf(one)))
  return unique([...inAssertions, ...called, ...known(idsIn(recorded, "own", "shared"))]).slice(0, MOST_AIMS)
}

/** A test that could not be tried is not in the answer. */
export const compareRewrites = Effect.fnUntraced(function* (
  claim: Submission,
  { outcomes: all, suites, replay }: TestChanges,
): Steps<Map<TestOutcome, Verdict>, Shell | Toolchain> {
  const verdicts = new Map<TestOutcome, Verdict>()
  const rewritten = all.filter(needsComparing)
  if (rewritten.length === 0) return verdicts
  const outcomes = [...Map.groupBy(rewritten, editIn).values()].sort((a, b) => a.length - b.length).flat()

  const functions = yield* allFunctions(claim)
  const byId = new Map(functions.map((one) => [one.id, one]))
  const selection = {
    old: selectedIn(
      replay.run,
      suites,
      outcomes.flatMap(({ oldResults }) => oldResults),
    ),
    new: selectedIn(
      claim.now,
      suites,
      outcomes.flatMap(({ newResults }) => newResults),
    ),
  }
  const before = lookUpIn(yield* record(claim, { functions, tests: "start", select: selection.old }))
  const recording = yield* recordWrittenTests(claim)
  const after = lookUpIn(recording)
  const tellingCallers = new Set(
    recording.checks.flatMap(({ source, tellsCallers }) => (tellsCallers ? source.name : [])),
  )
  const mayRunUnseen = recording.checks.some(({ unknown }) => unknown.size > 0)

  const rewrittenLabels = new Set(selection.new.map(labelOf))
  // What a test only reaches through other code may run once for all, as when it fills a cache, and so for a neighbour.
  const isStillRun = (id: string, isCalled: boolean): boolean =>
    recording.testsOf(id).some((test) => !isCalled || rewrittenLabels.has(labelOf(test)))

  const toProbe = outcomes.flatMap((outcome) => {
    const was = before(outcome.oldResults)
    const is = after(outcome.newResults)
    const aims = aimsOf(outcome, was, byId)
    if (was.length === 0 || is.length === 0 || (aims.length === 0 && mayRunUnseen)) return []
    const called = idsIn(was, "direct")
    const tellsCallers = was.some(({ source }) => tellingCallers.has(source.name))
    const dropped = [...idsIn(was, "own")].filter((id) => !isStillRun(id, !tellsCallers || called.has(id)))
    if (dropped.length === 0) return { outcome, aims, runs: idsIn([...was, ...is], "own", "shared") }
    verdicts.set(outcome, { kind: "less-code", functions: dropped.flatMap((id) => byId.get(id)?.name ?? []) })
    return []
  })

  const found = yield* targetsOf(claim, unique(toProbe.flatMap(({ aims }) => aims)))
  const targets = new Map(found.map((target) => [target.id, target]))
  const rewrites = toProbe.map(({ outcome, runs, aims }): Rewrite => {
    const own = aims.flatMap(({ id }) => targets.get(id) ?? [])
    const probesOf = (way: "whole" | "finer"): Probe[] =>
      own.flatMap((target) => target[way].map((broken) => ({ target, broken })))
    return { outcome, runs, probes: [...probesOf("whole"), ...probesOf("finer")] }
  })
  const probed = yield* probe(claim, selection, rewrites)
  if (probed) for (const { outcome } of rewrites) verdicts.set(outcome, probed.get(outcome) ?? { kind: "as-strong" })
  return verdicts
})
