/** With `--require-proof`, only a result that is `proven` passes. */
import * as Effect from "effect/Effect"
import { refusal } from "../../domain/findings/finding.ts"
import { textOfAll } from "../../domain/findings/show.ts"
import { gradeOf } from "../result.ts"
import { closingRule, type Found, type Rule, type Ruling, type Submission } from "../rule.ts"

interface Facts {
  readonly required: boolean
  readonly proven: boolean
  /** The grade's own explanation. */
  readonly why: string
}

const observe = ({ candidate }: Submission, found: Found): Effect.Effect<Facts> => {
  const { requireProof, lang } = candidate.loop.contract
  const grade = gradeOf(found)
  const why = textOfAll(grade?.reasons ?? [], lang)
  return Effect.succeed({ required: requireProof, proven: grade?.proof === "proven", why })
}

export const judge = ({ required, proven, why }: Facts): Ruling =>
  required && !proven ? { findings: [refusal("proof-required", { why })] } : {}

export const requiredProof: Rule = closingRule({ name: "required-proof", observe, judge })
