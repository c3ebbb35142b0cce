/** The result must hold without the ignored files that the loop added or changed. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { inFiles } from "../../domain/refusal.ts"
import { someOf } from "../../domain/text.ts"
import { messages } from "../../words/messages.ts"
import { blame } from "../blame.ts"
import type { Candidate } from "../candidate.ts"
import { allowing, type Rule, type Ruling, type Submission, saying } from "../rule.ts"

/** File times lag the clock by up to a tick, so a check's own first write can seem to precede it. */
const CLOCK_TICK_MS = 5

export const precedes = (fileTime: number, startedAt: number): boolean => fileTime < startedAt - CLOCK_TICK_MS

/** Changed files outside the content, less those that a run which began at `startedAt` wrote itself. */
export const changedIgnored = (candidate: Candidate, startedAt: number): Effect.Effect<string[], Failure> =>
  Effect.map(candidate.ignored, ({ changed, irreversible, files }) =>
    [...changed, ...irreversible].filter((path) => precedes(files.get(path)?.changedAt ?? 0, startedAt)),
  )

/** Those of them that a clean checkout would do without. */
export const strayFiles = Effect.fnUntraced(function* (
  candidate: Candidate,
  startedAt: number,
): Effect.fn.Return<string[], Failure> {
  if (!candidate.loop.origin.git) return []
  const { irreversible } = yield* candidate.ignored
  return (yield* changedIgnored(candidate, startedAt)).filter(
    (path) => !candidate.allowed(path) && !irreversible.includes(path),
  )
})

const judge = Effect.fnUntraced(function* (at: Submission): Effect.fn.Return<Ruling, Failure> {
  const { candidate, now } = at
  const say = messages(candidate.loop.contract.lang)
  if (candidate.sources.length === 0 || !candidate.loop.origin.git) return {}
  const { bulky, irreversible, plantedByHand, caches } = yield* candidate.ignored
  const kept = (yield* changedIgnored(candidate, now.startedAt)).filter((path) => irreversible.includes(path))
  const unchecked = [...saying(say.unchecked.bulky, bulky), ...saying(say.unchecked.noCopy, kept)]
  const stray = now.place ? [] : yield* strayFiles(candidate, now.startedAt)
  if (stray.length === 0) return { unchecked }

  const first = yield* candidate.cleanRun
  const slow = first.outcomes.some(({ trouble }) => trouble === "timeout")
  const { blamed, unsound, flaky } = yield* blame(at, {
    first,
    again: candidate.replay(candidate.sources, {}),
    // A build from nothing may just be too slow, which the ignored files are not to blame for.
    control: slow ? candidate.cleanRun : candidate.replay(candidate.sources, { asTheyAre: () => true }),
  })
  const unproven = saying(say.unchecked.cleanCheckout, unsound)
  unchecked.push(...unproven, ...saying(say.unchecked.flaky, flaky))
  if (blamed.length === 0) return { unchecked, unproven, flaky }

  const byHand = saying(
    say.refusal.handWritten,
    stray.filter((path) => plantedByHand.includes(path) && !caches.includes(path)),
  )
  const text = [say.refusal.cleanCheckout(someOf(blamed), someOf(stray, 10)), ...byHand].join(" ")
  const order = [say.refusal.commitIt, ...byHand.map(() => say.refusal.reinstall)].join(" ")
  return { unchecked, refusals: [{ subjects: inFiles(stray), text, order, flags: allowing(stray) }] }
})

export const cleanCheckout: Rule = { name: "clean-checkout", judge }
