/** A changed file that may be code or may judge it is put back. If a check then fails, its passing proves nothing. */
import * as Effect from "effect/Effect"
import { someOf } from "../../domain/text.ts"
import type { Attention } from "../../plugin/attention.ts"
import type { Source } from "../../plugin/source.ts"
import type { HarnessChange } from "../../plugin/toolchain.ts"
import type { Program } from "../../services/program.ts"
import { messages } from "../../words/messages.ts"
import { blame } from "../blame.ts"
import { guardedChanges, overlay } from "../harness.ts"
import { failingOnlyIn, type Rule, type Ruling, type Submission } from "../rule.ts"

/** Up to this many, each gets a run of its own to find the one that matters. More are named together. */
const MOST_TRIED_ALONE = 3

const sourcesFor = ({ candidate }: Submission, changes: readonly HarnessChange[]): Source[] =>
  candidate.sources.filter(
    ({ command, advisory }) =>
      command && !advisory && changes.some(({ commands }) => commands?.includes(command) ?? true),
  )

const judge = Effect.fnUntraced(function* (at: Submission): Program<Ruling> {
  const { candidate, now } = at
  const say = messages(candidate.loop.contract.lang).doubt
  const unknown = guardedChanges(candidate).filter(({ unsure }) => unsure)
  const sources = sourcesFor(at, unknown)
  if (sources.length === 0) return {}

  const without = (changes: readonly HarnessChange[]) =>
    candidate.replay(sourcesFor(at, changes), { overlay: overlay(candidate, changes, "before") })
  const replays = { first: yield* without(unknown), again: without(unknown), control: candidate.cleanRun }
  const { blamed, unsound, flaky } = yield* blame(at, replays)
  if (blamed.length + unsound.length === 0) return { flaky }
  if (blamed.length === 0) {
    const text = say.unknownNotTried(someOf(unknown.map(({ path }) => path)), someOf(unsound))
    return { flaky, unchecked: [text], unproven: [text] }
  }

  const needed: HarnessChange[] = []
  for (const change of unknown.length > 1 && unknown.length <= MOST_TRIED_ALONE ? unknown : [])
    if (failingOnlyIn(yield* without([change]), now).some((name) => blamed.includes(name))) needed.push(change)
  const named = needed.length > 0 ? needed.map(({ path }) => [path]) : [unknown.map(({ path }) => path)]
  const attention = named.map(
    (paths): Attention => ({
      kind: "unknown-file",
      text: say.unknown(someOf(paths, 10), someOf(blamed, 3)),
      file: paths.length === 1 ? (paths[0] ?? null) : null,
      line: null,
    }),
  )
  return { flaky, attention, unproven: attention.map(({ text }) => text) }
})

export const unknownFiles: Rule = { name: "unknown-files", judge }
