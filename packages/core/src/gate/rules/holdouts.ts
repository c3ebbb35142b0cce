/** The checks that the agent never sees. Nothing of them leaves this file but whether they all passed. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { Verification } from "../../services/Verification.ts"
import { messages } from "../../words/messages.ts"
import type { Run } from "../candidate.ts"
import { guardedChanges, overlay } from "../harness.ts"
import type { Rule, Ruling, Submission } from "../rule.ts"
import { strayFiles } from "./clean-checkout.ts"

const passes = ({ outcomes }: Run): boolean => outcomes.every(({ evidence }) => evidence.status === "pass")

const judge = Effect.fnUntraced(function* ({
  candidate,
  now,
  found: { replayed, items },
}: Submission): Effect.fn.Return<Ruling, Failure, Verification> {
  const sources = (yield* Verification).holdouts(candidate.loop)
  if (sources.length === 0) return {}
  const say = messages(candidate.loop.contract.lang)
  const refused: Ruling = { refusals: [{ text: say.refusal.holdout, order: say.refusal.solveInGeneral }] }

  // They run on the starting scripts and ignored files, so that editing one of theirs does not help.
  if (replayed.place) return passes(yield* candidate.run(sources, replayed.place, true)) ? {} : refused
  const stray = yield* strayFiles(candidate, now.startedAt)
  const here = yield* candidate.run(sources, now.place, true)
  if (!now.place) yield* candidate.settle
  if (!passes(here)) return refused

  // What the person is asked about stays, or a renamed function would fail every holdout that shares a helper.
  const asked = new Set(items.map(({ file }) => file))
  const changes = guardedChanges(candidate).filter(({ path, unsure }) => !unsure && !asked.has(path))
  if (changes.length + stray.length === 0) return {}
  if (passes(yield* candidate.replay(sources, { overlay: overlay(candidate, changes, "before") }))) return {}
  const sound = passes(yield* candidate.replay(sources, { asTheyAre: () => true }))
  const unchecked = [say.unchecked.cleanCheckout("--holdout")]
  return sound ? refused : { unchecked, unproven: unchecked }
})

export const holdouts: Rule = { name: "holdouts", judge }
