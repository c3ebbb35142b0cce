/** The result must hold without the ignored files that the loop added or changed. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { messages } from "../../domain/messages.ts"
import { someOf } from "../../domain/text.ts"
import type { Exam } from "./exam.ts"
import { allowing, type Case, failingOnlyIn, type Ruling } from "./rule.ts"

/** Changed files outside the content, less those that a run which began at `before` wrote itself. */
export const strayFiles = (exam: Exam, before: number): Effect.Effect<string[], Failure> =>
  exam.loop.origin.git
    ? Effect.map(exam.outside, ({ changed, files }) =>
        changed.filter((path) => !exam.allowed(path) && (files.get(path)?.changedAt ?? 0) < before),
      )
    : Effect.succeed([])

export const cleanCheckout = Effect.fnUntraced(function* ({
  exam,
  now,
  flaky,
}: Case): Effect.fn.Return<Ruling, Failure> {
  const say = messages(exam.loop.contract.lang)
  if (exam.sources.length === 0 || !exam.loop.origin.git) return {}
  const { bulky } = yield* exam.outside
  const unchecked = bulky.length > 0 ? [say.unchecked.bulky(someOf(bulky))] : []
  const stray = now.place ? [] : yield* strayFiles(exam, now.startedAt)
  if (stray.length === 0) return { unchecked }

  const clean = yield* exam.cleanRun
  const failing = failingOnlyIn(clean, now, flaky)
  if (failing.length === 0) return { unchecked }

  // The files are to blame only if adding them to the same checkout mends it.
  const slow = clean.outcomes.some(({ trouble }) => trouble === "timeout")
  const blamed = slow ? [] : failingOnlyIn(clean, yield* exam.replay(exam.sources, { asTheyAre: () => true }), flaky)
  if (blamed.length === 0) return { unchecked: [...unchecked, say.unchecked.cleanCheckout(someOf(failing))] }
  const text = say.refusal.cleanCheckout(someOf(blamed), someOf(stray, 10))
  return { unchecked, refusals: [{ text, change: `ignored ${stray.toSorted()[0]}`, flags: allowing(stray) }] }
})
