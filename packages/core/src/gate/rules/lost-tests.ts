/** Every starting test must still run. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { type LostTest, lostTests, type TestEdits } from "../../domain/integrity.ts"
import { pairTests, testLabel } from "../../domain/ledger.ts"
import { messages } from "../../domain/messages.ts"
import { someOf, unique } from "../../domain/text.ts"
import type { TestResult } from "../../plugin/source.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { type Candidate, evidenceOf, type Run } from "../candidate.ts"
import { guardedChanges, isAdded, type Suite } from "../harness.ts"
import { allowing, type Ruling, type Submission } from "../rule.ts"

const editsOf = ({ comparison, allowed }: Candidate): TestEdits => ({
  allowed,
  files: comparison
    .harness()
    .filter(({ role }) => role === "test")
    .map(({ path }) => ({ path, before: comparison.before(path) ?? "", after: comparison.after(path) ?? "" })),
})

const lostSinceBaseline = (candidate: Candidate, run: Run, edits: TestEdits): LostTest[] =>
  run.outcomes.flatMap(({ source, evidence }) =>
    lostTests(candidate.ledger[source.name]?.tests ?? [], evidence.tests ?? [], edits),
  )

/** Tests that could not load at the baseline are first seen when the starting files run on the new code. */
const lostSinceReplay = ({ candidate, now }: Submission, replay: Run, edits: TestEdits): LostTest[] =>
  replay.outcomes.flatMap(({ source: { name } }) => {
    const unknown = (run: Run): readonly TestResult[] =>
      pairTests(candidate.ledger[name]?.tests, evidenceOf(run, name).tests).added
    return lostTests(unknown(replay), unknown(now), edits)
  })

/** The new code may keep a starting test from running, but so may a scratch checkout. */
const lostInReplay = Effect.fnUntraced(function* (
  candidate: Candidate,
  replay: Run,
): Effect.fn.Return<LostTest[], Failure> {
  const lost = lostSinceBaseline(candidate, replay, { allowed: candidate.allowed, files: [] })
  if (lost.length === 0) return []
  const anyway = lostSinceBaseline(candidate, yield* candidate.cleanRun, editsOf(candidate)).map(({ test }) => test)
  return lost.filter(({ test }) => !anyway.includes(test))
})

/** With no per-test results, the text of the test files is all that there is to go by. */
const lostInText = (edits: TestEdits): Effect.Effect<LostTest[], never, Toolchain> =>
  Effect.map(Toolchain, ({ declaredTests }) => {
    const declared = (side: "before" | "after"): TestResult[] =>
      edits.files.flatMap((file) => declaredTests(file.path, file[side]))
    return lostTests(declared("before"), declared("after"), edits)
  })

export const keptTests = Effect.fnUntraced(function* (
  at: Submission,
  suites: readonly Suite[],
  replay: Run | undefined,
): Effect.fn.Return<Ruling, Failure, Toolchain> {
  const { candidate, now } = at
  const say = messages(candidate.loop.contract.lang)
  const edits = editsOf(candidate)
  const reported = new Set(now.outcomes.flatMap(({ evidence }) => evidence.tests?.map(({ file }) => file) ?? []))
  const unheard = (file = ""): boolean => !reported.has(file) && !candidate.comparison.testFiles.has(file)
  const edited = guardedChanges(candidate).some(
    ({ path, role }) => role === "test" && !isAdded(candidate, path) && unheard(path),
  )
  const blind = suites
    .filter(({ source, purpose }) => edited && purpose === "tests" && !evidenceOf(now, source.name).tests)
    .map(({ source }) => source.name)

  const lost = [
    ...lostSinceBaseline(candidate, now, edits),
    ...(replay ? lostSinceReplay(at, replay, edits) : []),
    ...(blind.length > 0 ? (yield* lostInText(edits)).filter(({ file }) => unheard(file)) : []),
  ]
  if (lost.length === 0 && replay) lost.push(...(yield* lostInReplay(candidate, replay)))

  const unchecked = blind.map(say.unchecked.noLedger)
  if (lost.length === 0) return { unchecked }
  const labels = unique(lost.map(({ test }) => testLabel(test)))
  const text = say.refusal.lostTests(someOf(labels, 10))
  const subjects = lost.map(({ file, test }) => ({ file: file ?? null, test: test.name }))
  return { unchecked, refusals: [{ subjects, text, flags: allowing(lost.map(({ file }) => file)) }] }
})
