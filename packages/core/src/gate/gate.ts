/** The gate. Cheap rules come first, and nothing is replayed for a claim that already fails. */
import * as Effect from "effect/Effect"
import { failingTests } from "../domain/check.ts"
import type { Condition } from "../domain/contract.ts"
import type { Failure } from "../domain/errors.ts"
import { type GateResult, type Grade, NO_RESULT, type Refusal } from "../domain/gate-result.ts"
import { testLabel } from "../domain/ledger.ts"
import { messages } from "../domain/messages.ts"
import { clip, someOf } from "../domain/text.ts"
import type { Git } from "../services/Git.ts"
import { Redaction } from "../services/Redaction.ts"
import type { Toolchain } from "../services/Toolchain.ts"
import type { Verification } from "../services/Verification.ts"
import { grade } from "./proof.ts"
import { type Ruling, type Submission, together } from "./rule.ts"
import { cleanCheckout } from "./rules/clean-checkout.ts"
import { guards } from "./rules/guards.ts"
import { holdouts } from "./rules/holdouts.ts"
import { startingTests } from "./rules/starting-tests.ts"

const openWork = ({ candidate, now }: Submission, conditions: readonly Condition[]): Ruling => {
  const say = messages(candidate.loop.contract.lang)
  const open = conditions.filter(({ done }) => !done).map(({ text }) => clip(text, 200))
  const unmet = now.outcomes.filter(({ evidence }) => evidence.status !== "pass")
  const failing = unmet.filter((outcome) => !candidate.tolerates(outcome))
  const remaining = unmet.flatMap(({ source, evidence }) =>
    evidence.status === "error" ? [] : evidence.tests?.length ? failingTests(evidence).map(testLabel) : source.name,
  )
  const idle = failing.length === 0 && remaining.length > 0 && candidate.comparison.changes.length === 0
  const texts = [
    open.length > 0 && say.conditionsOpen(someOf(open)),
    failing.length > 0 &&
      say.checksFail(someOf(failing.map(({ source, evidence }) => `${source.name} (${clip(evidence.summary, 200)})`))),
    idle && say.refusal.nothingChanged(someOf(remaining, 10)),
  ]
  return { refusals: texts.flatMap((text): Refusal[] => (text ? [{ text }] : [])) }
}

type Needs = Git | Redaction | Toolchain | Verification

export const gate = Effect.fnUntraced(function* (
  at: Submission,
  conditions: readonly Condition[],
): Effect.fn.Return<GateResult, Failure, Needs> {
  const { candidate } = at
  const say = messages(candidate.loop.contract.lang).refusal
  const { mask } = yield* Redaction
  const rulings: Ruling[] = []
  const refuses = (...more: Ruling[]): boolean =>
    rulings.push(...more) > 0 && more.some(({ refusals }) => refusals?.length)
  const judged = (result: Grade | null): GateResult => {
    const { refusals, unchecked, flaky } = together(...rulings)
    const masked = refusals.map((refusal) => ({ ...refusal, text: mask(refusal.text) }))
    return { ...NO_RESULT, grade: result, refusals: masked, unchecked: unchecked.map(mask), flaky }
  }

  if (refuses(openWork(at, conditions), yield* guards(at))) return judged(null)
  if (refuses(yield* cleanCheckout(at))) return judged(null)
  const replayed = yield* startingTests(at)
  if (refuses(replayed)) return judged(null)
  if (refuses(yield* holdouts(at, replayed))) return judged(null)

  const result = yield* grade(at, replayed)
  const unproven = candidate.loop.contract.requireProof && result.proof !== "proven"
  return judged(refuses({ refusals: unproven ? [{ text: say.needsProof(result.detail) }] : [] }) ? null : result)
})
