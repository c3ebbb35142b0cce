/** The result must hold without the ignored files that the loop added or changed. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { attention, inFiles, refusal } from "../../domain/findings/finding.ts"
import { doubtsIn, NO_BLAME } from "../experiments/put-back.ts"
import { type Blame, blame } from "../lab/blame.ts"
import { changedIgnored, strayFiles } from "../observe/ignored.ts"
import { allowing, type Rule, type Ruling, rule, type Submission } from "../rule.ts"

interface Facts {
  /** Changed ignored files, which the clean checkout went without. */
  readonly stray: readonly string[]
  /** Those of them that lie among the dependencies. */
  readonly handWritten: readonly string[]
  readonly notRestorable: readonly string[]
  readonly notFollowed: readonly string[]
  readonly blame: Blame
}

const NOTHING: Facts = { stray: [], handWritten: [], notRestorable: [], notFollowed: [], blame: NO_BLAME }

const observe = Effect.fnUntraced(function* (claim: Submission): Effect.fn.Return<Facts, Failure> {
  const { candidate, now } = claim
  if (candidate.sources.length === 0 || !candidate.loop.origin.git) return NOTHING
  const { bulky, irreversible, plantedByHand, caches } = yield* candidate.ignored
  const changed = yield* changedIgnored(candidate, now.startedAt)
  const facts = { ...NOTHING, notFollowed: bulky, notRestorable: changed.filter((path) => irreversible.includes(path)) }
  const stray = now.inWorkingFolder ? yield* strayFiles(candidate, now.startedAt) : []
  if (stray.length === 0) return facts

  // A build from nothing may just be too slow, which the ignored files are not to blame for.
  const isSlow = (yield* candidate.lab.run()).trouble === "timeout"
  const handWritten = stray.filter((path) => plantedByHand.includes(path) && !caches.includes(path))
  return { ...facts, stray, handWritten, blame: yield* blame(claim, {}, { control: isSlow ? {} : { ignored: "new" } }) }
})

export const judge = ({ stray, handWritten, notRestorable, notFollowed, blame }: Facts): Ruling => {
  const findings = doubtsIn(blame, "no-clean-checkout")
  if (notFollowed.length > 0) findings.push(attention("ignored-not-followed", { folders: notFollowed }))
  if (notRestorable.length > 0) findings.push(attention("ignored-not-restorable", { files: notRestorable }))
  if (blame.blamed.length > 0) {
    const data = { failing: blame.blamed, files: stray, handWritten }
    findings.push(refusal("needs-ignored-files", data, { subjects: inFiles(stray), flags: allowing(stray) }))
  }
  return { findings, flaky: blame.flaky }
}

export const cleanCheckout: Rule = rule({ name: "clean-checkout", observe, judge })
