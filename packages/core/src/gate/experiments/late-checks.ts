/**
 * Runs the checks that are for claims only. No other rule runs them, so once they have passed they are run again without
 * the ignored files that the loop added, and with the scripts and settings that they started with.
 */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { itemIn } from "../../domain/findings/item.ts"
import { attentionIn } from "../../domain/findings/show.ts"
import type { Found as Told } from "../../plugin/check-context.ts"
import type { Source } from "../../plugin/source.ts"
import type { HarnessChange } from "../../plugin/toolchain.ts"
import type { CheckRun } from "../../services/verification/round.ts"
import { guardedChanges, isAdded } from "../harness.ts"
import { strayFiles } from "../observe/ignored.ts"
import type { Found, Submission } from "../rule.ts"
import { HOLDS, type Replayed, replayLateChecks } from "./put-back.ts"

export interface FirstRun {
  readonly outcomes: readonly CheckRun[]
  /** The files that they rewrote in the working folder. */
  readonly rewritten: readonly string[]
}

/** What the gate has found so far, as a source is told it. */
export const foundSoFar = ({ candidate }: Submission, { items, findings }: Found): Told => {
  const { lang } = candidate.loop.contract
  return { testChanges: items.map((item) => itemIn(item, lang)), attention: attentionIn(findings, lang) }
}

export const runLateChecks = Effect.fnUntraced(function* (
  claim: Submission,
  soFar: Found,
  sources: readonly Source[],
): Effect.fn.Return<FirstRun, Failure> {
  const { lab, settle } = claim.candidate
  const found = foundSoFar(claim, soFar)
  const inPlace = sources.filter(({ scratch }) => !scratch)
  const outcomes = inPlace.length > 0 ? [...(yield* lab.here(inPlace, { found })).outcomes] : []
  const rewritten = inPlace.length > 0 ? yield* settle : []
  for (const source of sources.filter(({ scratch }) => scratch))
    outcomes.push(...(yield* lab.apart(source, { found, place: yield* lab.lend({}) })).outcomes)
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
