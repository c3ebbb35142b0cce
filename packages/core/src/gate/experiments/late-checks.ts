/**
 * Runs the checks that are for claims only. No other rule runs them, so once they have passed they are run again without
 * the ignored files that the loop added, and with the scripts and settings that they started with.
 */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { itemIn } from "../../domain/findings/item.ts"
import { attentionIn } from "../../domain/findings/show.ts"
import type { Source } from "../../plugin/source.ts"
import type { ChangeSet, HarnessChange } from "../../plugin/toolchain.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import type { Outcome } from "../../services/verification/round.ts"
import { guardedChanges, isAdded } from "../harness.ts"
import { strayFiles } from "../observe/ignored.ts"
import type { Found, Submission } from "../rule.ts"
import { HOLDS, type Replayed, replayLateChecks } from "./put-back.ts"

/** The changed scripts behind `--review-cmd`. They are put back: the agent does not get to rewrite its reviewer. */
const reviewersScripts = Effect.fnUntraced(function* ({
  candidate,
}: Submission): Effect.fn.Return<HarnessChange[], Failure, Toolchain> {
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

export interface FirstRun {
  readonly outcomes: readonly Outcome[]
  /** The files that they rewrote in the working folder. */
  readonly rewritten: readonly string[]
}

export const runLateChecks = Effect.fnUntraced(function* (
  claim: Submission,
  { items, findings }: Found,
  sources: readonly Source[],
): Effect.fn.Return<FirstRun, Failure, Toolchain> {
  const { lab, loop, settle } = claim.candidate
  const { lang } = loop.contract
  const found = { testChanges: items.map((item) => itemIn(item, lang)), attention: attentionIn(findings, lang) }
  const inPlace = sources.filter(({ scratch }) => !scratch)
  const outcomes = inPlace.length > 0 ? [...(yield* lab.here(inPlace, { found })).outcomes] : []
  const rewritten = inPlace.length > 0 ? yield* settle : []
  // These mark a reviewer as a headless agent, which `approve` and `resume` refuse.
  const env = { HERMES_LOOP_ID: loop.id, HERMES_ITERATION: String(loop.iterations.length + 1) }
  for (const source of sources.filter(({ scratch }) => scratch)) {
    const options = source.reviews ? { found, env, tests: yield* reviewersScripts(claim) } : { found }
    outcomes.push(...(yield* lab.apart(source, options)).outcomes)
  }
  return { outcomes, rewritten }
})

export const withoutStrayFiles = Effect.fnUntraced(function* (
  claim: Submission,
  sources: readonly Source[],
): Effect.fn.Return<Replayed & { readonly stray: readonly string[] }, Failure> {
  const stray = sources.length > 0 ? yield* strayFiles(claim.candidate, claim.now.startedAt) : []
  return { ...(stray.length > 0 ? yield* replayLateChecks(claim, sources, {}) : HOLDS), stray }
})

/** What the earlier rules have judged is left as it is now, and so are new tests and what only other checks may load. */
export const withStartingScripts = Effect.fnUntraced(function* (
  claim: Submission,
  { items }: Found,
  sources: readonly Source[],
): Effect.fn.Return<Replayed & { readonly changes: readonly HarnessChange[] }, Failure> {
  const { candidate } = claim
  const asked = new Set(items.map(({ file }) => file))
  const changes = (sources.length > 0 ? guardedChanges(candidate) : [])
    .filter(({ path }) => !candidate.comparison.testFiles.has(path) && !asked.has(path))
    .filter(({ path, role }) => role !== "test" || !isAdded(candidate, path))
    .filter(({ commands }) => !commands || sources.some(({ command }) => command && commands.includes(command)))
  if (changes.length === 0) return { ...HOLDS, changes }
  return { ...(yield* replayLateChecks(claim, sources, { tests: changes, ignored: "new" })), changes }
})
