/** Some content of a loop, with the means to run the checks on it. Each costly answer is worked out once at most. */
import * as Effect from "effect/Effect"
import type { Failure } from "../domain/errors.ts"
import type { Ledger } from "../domain/events.ts"
import { failsAsBefore } from "../domain/ledger.ts"
import type { Loop } from "../domain/loop.ts"
import { globMatcher } from "../domain/text.ts"
import type { Evidence, Source } from "../plugin/source.ts"
import { Verification } from "../services/Verification.ts"
import type { CheckRun } from "../services/verification/round.ts"
import { type Comparison, type IgnoredChanges, NESTED_REPOSITORY, Workspace } from "../services/Workspace.ts"
import { messages } from "../words/messages.ts"
import { type Lab, type LabNeeds, labOf } from "./lab/lab.ts"
import type { Run } from "./lab/request.ts"

export { evidenceOf } from "./lab/results.ts"
export type { Run }

/** What the lab runs the checks on. */
export interface Subject {
  readonly loop: Loop
  readonly tree: string
  readonly ledger: Ledger
  readonly sources: readonly Source[]
  readonly changedFiles: () => readonly string[]
  /** Reads the change. Most iterations never do. */
  readonly compare: Effect.Effect<Comparison, Failure>
  readonly allowed: (path: string) => boolean
  readonly ignored: Effect.Effect<IgnoredChanges, Failure>
}

export interface Candidate extends Subject {
  readonly lab: Lab
  /** Call after a run in the working folder: sets apart the files that it wrote, and gives those that it rewrote. */
  readonly settle: Effect.Effect<string[], Failure>
  readonly tolerates: (outcome: CheckRun) => boolean
}

/** A candidate whose change has been read, as it is at the gate. */
export interface Compared extends Candidate {
  readonly comparison: Comparison
}

export const compared = (candidate: Candidate): Effect.Effect<Compared, Failure> =>
  Effect.map(candidate.compare, (comparison) => ({ ...candidate, comparison }))

export const allHold = (candidate: Candidate, run: Run): boolean =>
  run.outcomes.every(
    (outcome) => outcome.evidence.status === "pass" || outcome.source.advisory || candidate.tolerates(outcome),
  )

export const runsTests = (source: Source, ledger: Ledger): boolean =>
  !source.advisory &&
  (source.replay === "tests" || (source.replay === undefined && ledger[source.name]?.tests !== undefined))

/** Nobody asked for a detected command's failures to be tolerated, so its runs must show that the rest of it works. */
const saysEnough = (baseline: Evidence | undefined, now: Evidence): boolean =>
  baseline?.tests?.length === 0 ||
  (Boolean(baseline?.tests?.some(({ status }) => status === "pass")) &&
    (baseline?.incomplete ?? now.incomplete) === undefined)

/** A source that the loop began with can fall away, but its check cannot. */
const withMissing = (loop: Loop, loaded: readonly Source[]): Source[] => [
  ...loaded,
  ...loop.sources
    .filter(({ name }) => !loaded.some((source) => source.name === name))
    .map(
      ({ name }): Source => ({
        name,
        check: () => ({ status: "error", summary: messages(loop.contract.lang).source.missing }),
      }),
    ),
]

export const candidateOf = Effect.fnUntraced(function* (
  loop: Loop,
  ledger: Ledger,
  tree: string,
): Effect.fn.Return<Candidate, Failure, LabNeeds | Workspace> {
  const verification = yield* Verification
  const { contract } = loop
  const sources = withMissing(loop, yield* verification.sources(loop))
  const workspace = yield* Workspace
  const allowed = globMatcher(contract.allowTestChanges)

  let changed: readonly string[] | undefined
  const changedFiles = (): readonly string[] =>
    (changed ??= tree === loop.origin.tree ? [] : workspace.changedFilesNow(loop, tree))
  const compare = yield* Effect.suspend(() =>
    workspace.compare(loop, tree, { ledger, sources: [...sources, ...verification.claimSources(loop)] }),
  ).pipe(Effect.cached)

  const ignored = yield* Effect.gen(function* () {
    const comparison = yield* compare
    const found = yield* workspace.ignored(loop, comparison)
    // A commit only points at a nested repository, so a new one's files are outside it.
    const nested = comparison.changes.filter(({ kind, after }) => kind === "added" && after.mode === NESTED_REPOSITORY)
    return { ...found, changed: [...found.changed, ...nested.map(({ path }) => path)] }
  }).pipe(Effect.cached)

  const tolerates = ({ source, evidence }: CheckRun): boolean => {
    const verifies = contract.verify.some(({ name }) => name === source.name)
    const isCondition = loop.conditions.some(({ check }) => check?.name === source.name)
    const baseline = ledger[source.name]
    const lenient =
      (contract.detected && verifies && saysEnough(baseline, evidence)) ||
      (contract.allowFailing && !isCondition && runsTests(source, ledger))
    return lenient && failsAsBefore(baseline, evidence)
  }

  const subject = { loop, tree, ledger, sources, changedFiles, compare, allowed, ignored }
  return { ...subject, lab: yield* labOf(subject), settle: workspace.settle(loop), tolerates }
})
