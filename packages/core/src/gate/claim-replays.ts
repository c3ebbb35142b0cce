/**
 * The other rules never run a check that is for claims only. So once it has passed, it is run again without the ignored
 * files that the loop added, and with the scripts and settings that it started with.
 */
import * as Effect from "effect/Effect"
import { inFiles } from "../domain/refusal.ts"
import { someOf } from "../domain/text.ts"
import type { Source } from "../plugin/source.ts"
import type { HarnessChange } from "../plugin/toolchain.ts"
import type { Program } from "../services/program.ts"
import { messages } from "../words/messages.ts"
import type { Run } from "./candidate.ts"
import { guardedChanges, overlay } from "./harness.ts"
import { allowing, type Ruling, type Submission } from "./rule.ts"
import { strayFiles } from "./rules/clean-checkout.ts"
import { askOrRefuse, fileItem } from "./test-changes/items.ts"

export const CLAIM_CHECKS = "claim-checks"

const failing = ({ outcomes }: Run): Source[] =>
  outcomes.filter(({ evidence }) => evidence.status !== "pass").map(({ source }) => source)

const named = (sources: readonly Source[]): string => someOf(sources.map(({ name }) => name))

const doubt = (text: string): Ruling => ({ unchecked: [text], unproven: [text] })

const withEveryIgnoredFile = { asTheyAre: (): boolean => true }

/** Set when a scratch checkout is enough to explain their failure. */
const unsound = Effect.fnUntraced(function* (
  { candidate }: Submission,
  broken: readonly Source[],
): Program<Ruling | undefined> {
  if (failing(yield* candidate.replay(broken, withEveryIgnoredFile)).length === 0) return undefined
  return doubt(messages(candidate.loop.contract.lang).source.notReplayed(named(broken)))
})

export const onCleanCheckout = Effect.fnUntraced(function* (
  at: Submission,
  sources: readonly Source[],
): Program<Ruling> {
  const { candidate, now } = at
  const stray = sources.length > 0 && !now.place ? yield* strayFiles(candidate, now.startedAt) : []
  if (stray.length === 0) return {}
  // The other checks have run there, and built what these may need.
  const broken = failing(yield* candidate.run(sources, (yield* candidate.cleanRun).place, true))
  if (broken.length === 0) return {}
  const say = messages(candidate.loop.contract.lang).refusal
  const text = say.cleanCheckout(named(broken), someOf(stray, 10))
  const refusal = { subjects: inFiles(stray), text, order: say.commitIt, flags: allowing(stray) }
  return (yield* unsound(at, broken)) ?? { refusals: [refusal] }
})

/** What the earlier rules have judged is left as it is now, and so are new tests and what only other checks may load. */
const unjudged = ({ candidate, found }: Submission, sources: readonly Source[]): HarnessChange[] => {
  const { testFiles, changeTo } = candidate.comparison
  const asked = new Set(found.items.map(({ file }) => file))
  return guardedChanges(candidate)
    .filter(({ path }) => !testFiles.has(path) && !asked.has(path))
    .filter(({ path, role }) => role !== "test" || changeTo(path)?.kind !== "added")
    .filter(({ commands }) => !commands || sources.some(({ command }) => command && commands.includes(command)))
}

export const onStartingScripts = Effect.fnUntraced(function* (
  at: Submission,
  sources: readonly Source[],
): Program<Ruling> {
  const { candidate } = at
  const changes = sources.length > 0 ? unjudged(at, sources) : []
  if (changes.length === 0) return {}
  const plan = { ...withEveryIgnoredFile, overlay: overlay(candidate, changes, "before") }
  const broken = failing(yield* candidate.replay(sources, plan))
  if (broken.length === 0) return {}
  const excuse = yield* unsound(at, broken)
  if (excuse) return excuse

  const say = messages(candidate.loop.contract.lang)
  const sentence = (some: readonly HarnessChange[]): string =>
    say.source.needsChanged(named(broken), someOf(some.map(({ path }) => path)))
  const judging = changes.filter(({ unsure }) => !unsure)
  if (judging.length === 0) return doubt(sentence(changes))
  const paths = judging.map(({ path }) => path)
  const items = judging.map((change) => fileItem(at, change, { kind: "changed-check", text: sentence(judging) }))
  const order = say.refusal.mendOrExplain(someOf(paths))
  return askOrRefuse(at, items, [
    { rule: CLAIM_CHECKS, subjects: inFiles(paths), text: sentence(judging), order, flags: allowing(paths) },
  ])
})
