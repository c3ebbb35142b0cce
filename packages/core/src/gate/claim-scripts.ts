/** A check that runs only at a claim has no baseline, so it is run again with the files that judged for it at the start. */
import * as Effect from "effect/Effect"
import { messages } from "../domain/messages.ts"
import { inFiles } from "../domain/refusal.ts"
import { clipMiddle, someOf } from "../domain/text.ts"
import type { ApprovalItem } from "../plugin/approval.ts"
import type { Source } from "../plugin/source.ts"
import type { HarnessChange } from "../plugin/toolchain.ts"
import type { Program } from "../services/program.ts"
import type { Run } from "./candidate.ts"
import { guardedChanges, overlay } from "./harness.ts"
import { digestOf } from "./result.ts"
import type { Ruling, Submission } from "./rule.ts"

const TEXT_BYTES = 4000

const failing = ({ outcomes }: Run): Source[] =>
  outcomes.filter(({ evidence }) => evidence.status !== "pass").map(({ source }) => source)

/** What the earlier rules have judged is left as it is now, and so are new tests. */
const unjudged = ({ candidate, found }: Submission): HarnessChange[] => {
  const { testFiles, changeTo } = candidate.comparison
  const asked = new Set(found.items.map(({ file }) => file))
  return guardedChanges(candidate).filter(
    ({ path, role }) =>
      !testFiles.has(path) && !asked.has(path) && !(role === "test" && changeTo(path)?.kind === "added"),
  )
}

const itemFor = ({ candidate, testChanges }: Submission, checks: string, file: string): ApprovalItem => {
  const { before, after, changeTo } = candidate.comparison
  const excerpt = (text: string | undefined): string | null =>
    text === undefined ? null : clipMiddle(text, TEXT_BYTES)
  return {
    kind: "changed-check",
    text: messages(candidate.loop.contract.lang).source.needsChanged(checks, file),
    file,
    test: null,
    before: excerpt(before(file)),
    after: excerpt(after(file)),
    reason: testChanges,
    passedAtStart: null,
    oldHoldsOnNewCode: false,
    newFailsOnOldCode: null,
    iteration: null,
    group: null,
    opinion: null,
    digest: digestOf("changed-check", file, changeTo(file)?.after),
  }
}

/** `sources` have just passed on the content as it is. */
export const onStartingScripts = Effect.fnUntraced(function* (
  at: Submission,
  sources: readonly Source[],
): Program<Ruling> {
  const { candidate, testChanges, earlier, iterationLeft } = at
  const changes = sources.length > 0 ? unjudged(at) : []
  if (changes.length === 0) return {}
  const broken = failing(yield* candidate.replay(sources, { overlay: overlay(candidate, changes, "before") }))
  if (broken.length === 0) return {}

  const say = messages(candidate.loop.contract.lang).source
  const checks = someOf(broken.map(({ name }) => name))
  const doubt = (text: string): Ruling => ({ unchecked: [text], unproven: [text] })
  if (failing(yield* candidate.replay(broken, {})).length > 0) return doubt(say.notReplayed(checks))
  const files = changes.filter(({ unsure }) => !unsure).map(({ path }) => path)
  if (files.length === 0) return doubt(say.needsChanged(checks, someOf(changes.map(({ path }) => path))))

  const told = new Set(earlier.at(-1)?.refusals.flatMap(({ subjects = [] }) => subjects.map(({ file }) => file)))
  if (testChanges !== null || !iterationLeft || files.every((file) => told.has(file)))
    return { items: files.map((file) => itemFor(at, checks, file)) }
  const text = `${say.needsChanged(checks, someOf(files))} ${say.restoreOrExplain}`
  return { refusals: [{ text, subjects: inFiles(files) }] }
})
