/** What the new tests are worth: whether they fail on the starting code, and whether they notice a probe. */
import * as Effect from "effect/Effect"
import { unique } from "../../domain/text.ts"
import type { Probe } from "../../plugin/probe.ts"
import type { Source } from "../../plugin/source.ts"
import type { Program } from "../../services/program.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { overlay } from "../harness.ts"
import { newHarness } from "../old-code.ts"
import type { Submission } from "../rule.ts"
import { changedCode } from "./changed-code.ts"
import { checkoutOf, type Request, type Seen } from "./checkout.ts"
import { probeChange, probeSubjects } from "./hollow.ts"
import { changedTestFiles, type NewTest, newTests } from "./new-tests.ts"
import { proberOf } from "./prober.ts"
import { subjectsOf } from "./subjects.ts"

export interface Examined {
  /** The labels of the new tests that count as proof. */
  readonly proving: readonly string[]
  /** New tests that fail on the starting code, but perhaps only for want of a name, and noticed no probe. */
  readonly unconfirmed: readonly NewTest[]
  /** The probes of changed code that hollow tests missed. */
  readonly hollow: readonly Probe[]
  /** The same, of code that has not changed. */
  readonly idle: readonly Probe[]
  readonly probes: readonly Probe[]
  /** `unrun`: the new tests do not pass in a scratch checkout. */
  readonly limit?: "cut-short" | "unrun"
}

const NOTHING: Examined = { proving: [], unconfirmed: [], hollow: [], idle: [], probes: [] }

const onStartingCode = Effect.fnUntraced(function* (at: Submission, request: Request): Program<Seen | undefined> {
  const { candidate } = at
  const harness = newHarness(at)
  if (candidate.comparison.changes.length === harness.filter(({ mixed }) => !mixed).length) return undefined
  const plan = { tree: candidate.loop.origin.tree, overlay: overlay(candidate, harness, "after") }
  const seen = yield* (yield* checkoutOf(at, plan))(request)
  return seen.trouble === "not-found" ? undefined : seen
})

/** `measured`: a check that names no test, such as coverage, passes now, and may do so thanks to the new tests. */
export const examineNewTests = Effect.fnUntraced(function* (
  at: Submission,
  suites: readonly Source[],
  measured: boolean,
): Program<Examined> {
  const { outline } = yield* Toolchain
  const files = changedTestFiles(at, outline)
  const found = newTests(at, suites, files).filter(
    ({ result, label }) => result.status === "pass" && !at.flaky.has(label),
  )
  if (found.length === 0) return NOTHING
  const wide = yield* proberOf(at, found)
  if (!wide) return { ...NOTHING, limit: "unrun" }

  const code = changedCode(at, outline)
  const old = yield* onStartingCode(at, wide.request)
  const running = found.filter((test) => wide.request.tests.includes(test))
  const failing = running.filter(({ label }) => old && !old.passed.has(label))
  // For a test that got to run, and uses no new name, the starting code is itself a probe that it noticed.
  const explained = failing.filter(
    ({ label, words }) => (old?.failed.has(label) || old?.trouble === "timeout") && words.isDisjointFrom(code.newNames),
  )
  const tests = running.filter((test) => test.state !== "supported" || failing.includes(test))
  const prober = tests.length < running.length ? yield* proberOf(at, tests) : wide
  if (!prober) return NOTHING

  const change = yield* probeChange(prober, tests, code, failing.length > 0 && explained.length === 0)
  const added = tests.filter(({ state }) => state === "added")
  const asksOfOldCode =
    added.length > 0 && change.hollow.length === 0 && (measured || prober.probes.length + failing.length === 0)
  const homes = unique(added.flatMap((test) => test.at?.file ?? []))
  const texts = added.filter(({ label }) => !change.noticing.has(label)).map(({ text }) => text)
  const subjects = asksOfOldCode && texts.length > 0 ? yield* subjectsOf(at, texts, homes) : []
  const unchanged = yield* probeSubjects(prober, added, subjects, measured)

  const proving = failing.filter((test) => explained.includes(test) || change.noticing.has(test.label))
  return {
    proving: proving.map(({ label }) => label),
    unconfirmed: failing.filter((test) => !proving.includes(test)),
    hollow: change.hollow,
    idle: unchanged.hollow,
    probes: prober.probes,
    limit: prober.wasCutShort() ? "cut-short" : undefined,
  }
})
