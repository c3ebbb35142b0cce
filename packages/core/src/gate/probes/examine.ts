/** What the new tests are worth: whether they fail on the starting code, and whether they notice a probe. */
import * as Effect from "effect/Effect"
import { unique } from "../../domain/text.ts"
import type { Probe } from "../../plugin/probe.ts"
import type { Source } from "../../plugin/source.ts"
import type { Program } from "../../services/program.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { messages } from "../../words/messages.ts"
import type { Submission } from "../rule.ts"
import { type ChangedCode, changedCode } from "./changed-code.ts"
import { probeChange, probeSubjects } from "./hollow.ts"
import { changedTestFiles, type NewTest, newTests } from "./new-tests.ts"
import { MOST_NAMED, proberOf } from "./prober.ts"
import { onStartingCode } from "./starting-code.ts"
import { subjectsOf } from "./subjects.ts"
import { calledAs, type Target } from "./targets.ts"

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

/** The run on the starting code, as a line of the report. */
const undone = (at: Submission, { functions, values }: ChangedCode, explained: readonly NewTest[]): Probe[] => {
  const isCalled = (target: Target): boolean => explained.some(({ words }) => words.has(calledAs(target)))
  const target = functions.find(isCalled) ?? functions[0] ?? values[0]
  if (!target || explained.length === 0) return []
  const change = messages(at.candidate.loop.contract.lang).probe.undone
  const caughtBy = explained.slice(0, MOST_NAMED).map(({ label }) => label)
  return [{ file: target.file, line: target.span.line, function: target.name, change, outcome: "noticed", caughtBy }]
}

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
  const running = found.filter((test) => wide.request.tests.includes(test))
  const { failing, explained } = yield* onStartingCode(at, running, wide.request, code)
  const tests = running.filter((test) => test.state !== "supported" || failing.includes(test))
  const prober = tests.length < running.length ? yield* proberOf(at, tests) : wide
  if (!prober) return NOTHING

  const change = yield* probeChange(prober, tests, code, { failing, explained })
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
    probes: [...undone(at, code, explained), ...prober.probes],
    limit: prober.wasCutShort() ? "cut-short" : undefined,
  }
})
