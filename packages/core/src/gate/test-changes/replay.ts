/** How the starting tests fare on the new code, and which of their failures the changes to them are to blame for. */
import * as Effect from "effect/Effect"
import { failingTests } from "../../domain/check.ts"
import type { TestResult } from "../../plugin/source.ts"
import type { HarnessChange } from "../../plugin/toolchain.ts"
import type { Program } from "../../services/program.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { messages } from "../../words/messages.ts"
import { blame, doubtsIn } from "../blame.ts"
import type { Compared, Run } from "../candidate.ts"
import { inspectorsOf, type Suite } from "../harness.ts"
import { replayTests } from "../replay-tests.ts"
import { type Ruling, type Submission, together } from "../rule.ts"
import type { TestFile } from "./files.ts"
import { reasonOf } from "./items.ts"
import { lostResults } from "./lost-results.ts"

interface Replay {
  /** Undefined if there was nothing to run, or if a scratch checkout cannot run it. */
  readonly run: Run | undefined
  readonly blamed: readonly string[]
  readonly ruling: Ruling
}

/** Gives whether a test reads as it did, or undefined for one that the file does not declare. */
const uneditedIn = (files: readonly TestFile[]): ((test: TestResult) => boolean | undefined) => {
  const forms = (side: "before" | "after") =>
    Map.groupBy(
      files.flatMap((file) => file[side].tests),
      ({ file, name }) => `${file}\0${name}`,
    )
  const [was, is] = [forms("before"), forms("after")]
  return ({ file, name }) =>
    was.get(`${file}\0${name}`)?.every(({ form }) => is.get(`${file}\0${name}`)?.some((test) => test.form === form))
}

const lostIn = ({ ledger, allowed }: Compared, { outcomes }: Run): string[] =>
  outcomes
    .flatMap(({ source, evidence }) => lostResults(ledger[source.name]?.tests ?? [], evidence.tests ?? [], []))
    .flatMap(({ file, label }) => (allowed(file ?? "**") ? [] : label))

/** The new code may keep a starting test from running, but so may a scratch checkout. */
const silenced = Effect.fnUntraced(function* ({ candidate, now }: Submission, run: Run): Program<string[]> {
  const lost = new Set(lostIn(candidate, run)).difference(new Set(lostIn(candidate, now)))
  return lost.size > 0 ? [...lost.difference(new Set(lostIn(candidate, yield* candidate.cleanRun)))] : []
})

export const replayStartingTests = Effect.fnUntraced(function* (
  at: Submission,
  suites: readonly Suite[],
  changes: readonly HarnessChange[],
  files: readonly TestFile[],
): Program<Replay> {
  const { candidate, now } = at
  if (suites.length === 0) return { run: undefined, blamed: [], ruling: {} }
  const companions = (yield* inspectorsOf(candidate)).filter(
    ({ command }) => command && suites.some(({ source }) => source.command === command),
  )
  const replay = Effect.provideService(replayTests(at, suites, companions, changes), Toolchain, yield* Toolchain)
  const { run, withoutTests, belowThreshold, cleared } = yield* replay

  // Where the agent owns up to editing the very tests that fail, and others pass beside them, a control would add nothing.
  const isUnedited = uneditedIn(files)
  const isOwnedUp =
    reasonOf(at) !== null &&
    run.outcomes.every(({ evidence }) => {
      const failing = failingTests(evidence)
      const othersPass = failing.length > 0 && evidence.tests?.some(({ status }) => status === "pass")
      return evidence.status === "pass" || (othersPass && failing.every((test) => isUnedited(test) === false))
    })
  const found = yield* blame(at, {
    first: run,
    again: Effect.map(replay, (again) => again.run),
    control: isOwnedUp ? Effect.succeed(now) : candidate.cleanRun,
    isUnedited: (test) => isUnedited(test) === true,
  })

  const unsound = found.unsound.length > 0
  const blamed = found.blamed.length > 0 || unsound ? found.blamed : yield* silenced(at, run)
  const held = blamed.length === 0 && !unsound && run.outcomes.length > 0
  const ruling = together(doubtsIn(at, found), {
    unchecked: belowThreshold.map(messages(candidate.loop.contract.lang).unchecked.exitCode),
    replayed: { place: held ? run.place : undefined, unsound, withoutTests, cleared },
  })
  return { run: unsound && blamed.length === 0 ? undefined : run, blamed, ruling }
})
