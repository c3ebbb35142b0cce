/** Grades a result: does something that passes now fail on the starting code, and would it notice broken code? */
import * as Effect from "effect/Effect"
import { someOf, unique } from "../domain/text.ts"
import type { Attention } from "../plugin/attention.ts"
import type { Probe } from "../plugin/probe.ts"
import type { Program } from "../services/program.ts"
import { messages } from "../words/messages.ts"
import { suitesOf } from "./harness.ts"
import { newHarness } from "./old-code.ts"
import { type Examined, examineNewTests } from "./probes/examine.ts"
import { mendedSinceStart } from "./proof-of-starting-tests.ts"
import { type Rule, type Ruling, type Submission, timesRefused } from "./rule.ts"
import { shownByTests } from "./rules/named-tests.ts"

const NAME = "proof"

interface Doubts extends Ruling {
  /** Why the result is not `proven`. */
  readonly why?: string
}

/** What is said of the new tests. Hollow ones go back to the agent once. */
const doubtsAbout = (at: Submission, { hollow, idle, unconfirmed, limit }: Examined, hasProof: boolean): Doubts => {
  const say = messages(at.candidate.loop.contract.lang).proof
  const missed = (probe: Probe): string => say.missed(probe.function, `${probe.file}:${probe.line}`, probe.change)
  if (hollow.length > 0 && at.iterationLeft && timesRefused(at, NAME) === 0) {
    const subjects = hollow.map(({ file }) => ({ file, test: null }))
    return { refusals: [{ text: hollow.map(missed).join(" "), order: say.mendHollow, subjects }] }
  }

  const attention = [...hollow, ...idle].map(
    (probe): Attention => ({ kind: "hollow-test", text: missed(probe), file: probe.file, line: probe.line }),
  )
  if (attention.length > 0) return { attention, why: say.hollow }
  if (limit === "unrun") return { unchecked: [say.unrun], why: hasProof ? undefined : say.unrun }
  if (hasProof || unconfirmed.length === 0) return {}
  const text = say.onlyNames(
    someOf(
      unconfirmed.map(({ label }) => label),
      3,
    ),
  )
  // Tests that were only edited, as for a new name of the same function, claim nothing new.
  const added = unconfirmed.find(({ state }) => state === "added")
  const place = added?.at ?? { file: added?.result.file ?? null, line: null }
  return { attention: added ? [{ kind: "not-verified", text, ...place }] : [], why: text }
}

const judge = Effect.fnUntraced(function* (at: Submission): Program<Ruling> {
  const { candidate, now, found } = at
  const say = messages(candidate.loop.contract.lang).proof
  const unverified = (detail: string): Ruling["grade"] => ({ proof: "unverified", detail })
  const statuses = now.outcomes.flatMap(({ source, evidence }) => (source.advisory ? [] : evidence.status))
  if (statuses.every((status) => status === "error")) return { grade: unverified(say.noCheck) }
  if (candidate.comparison.changes.length === 0) return { grade: unverified(say.nothingChanged) }
  if (found.replayed.unsound) return { grade: unverified(say.unreplayed) }

  const suites = newHarness(at).length > 0 ? yield* suitesOf(candidate) : []
  const mended = mendedSinceStart(at, suites)
  const measured = candidate.sources.some(({ name }) => mended.shown.includes(name))
  const examined = yield* examineNewTests(
    at,
    suites.map(({ source }) => source),
    measured,
  )
  const shown = unique([...mended.shown, ...examined.proving])
  const { why, ...doubts } = doubtsAbout(at, examined, shown.length > 0)
  const ruling: Ruling = { ...doubts, probes: examined.probes }
  if (doubts.refusals) return ruling

  if (shown.length > 0 && why === undefined) {
    const unprobed = mended.shown.length === 0 && !examined.probes.some(({ outcome }) => outcome === "noticed")
    const notes = [unprobed && say.unprobed, examined.limit === "cut-short" && say.cutShort].filter(Boolean)
    return {
      ...ruling,
      grade: { proof: "proven", detail: [say.proven(someOf(shown, 3)), ...notes].join(" ") },
      shownByTests: found.unproven.length > 0 ? [] : shownByTests(at, new Set([...mended.tests, ...examined.proving])),
    }
  }
  if (statuses.some((status) => status !== "pass")) return { ...ruling, grade: unverified(why ?? say.oldFailures) }
  if (mended.anyFailed) return { ...ruling, grade: unverified(why ?? say.onlyFlaky) }
  return { ...ruling, grade: { proof: "no-regression", detail: why ?? say.noRegression } }
})

export const proof: Rule = { name: NAME, judge }
