/** The checks that the agent never sees. Nothing of them leaves this file but whether they all passed. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { messages } from "../../domain/messages.ts"
import { Verification } from "../../services/Verification.ts"
import { strayFiles } from "./clean-checkout.ts"
import type { Run } from "./exam.ts"
import { guardedChanges, overlay } from "./harness.ts"
import type { Case, Ruling } from "./rule.ts"
import type { Replayed } from "./starting-tests.ts"

const passes = ({ outcomes }: Run): boolean => outcomes.every(({ evidence }) => evidence.status === "pass")

export const holdouts = Effect.fnUntraced(function* (
  { exam, now }: Case,
  replayed: Replayed,
): Effect.fn.Return<Ruling, Failure, Verification> {
  const sources = (yield* Verification).holdouts(exam.loop)
  if (sources.length === 0) return {}
  const say = messages(exam.loop.contract.lang)
  const refused: Ruling = { refusals: [{ text: say.refusal.holdout }] }

  // They run on the starting scripts and ignored files, so that editing one of theirs does not help.
  if (replayed.place) return passes(yield* exam.run(sources, replayed.place, true)) ? {} : refused
  const stray = yield* strayFiles(exam, now.startedAt)
  const here = yield* exam.run(sources, now.place, true)
  if (!now.place) yield* exam.settle
  if (!passes(here)) return refused

  const changes = guardedChanges(exam).filter(({ unsure }) => !unsure)
  if (changes.length + stray.length === 0) return {}
  if (passes(yield* exam.replay(sources, { overlay: overlay(exam, changes, "before") }))) return {}
  const sound = passes(yield* exam.replay(sources, { asTheyAre: () => true }))
  return sound ? refused : { unchecked: [say.unchecked.cleanCheckout("--holdout")] }
})
