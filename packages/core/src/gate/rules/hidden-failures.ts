/** A tolerated failure must not end the command before its other tests have run. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { doubt, refusal } from "../../domain/findings/finding.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { type Rule, type Ruling, rule, type Submission } from "../rule.ts"
import { toleratedFailures } from "./old-failures.ts"

interface Facts {
  /** The tolerated checks whose command ends at a failure, and that did not report every file of tests. */
  readonly cutShort: readonly string[]
  /** The person asked for failures to be tolerated. */
  readonly allowFailing: boolean
}

const observe = Effect.fnUntraced(function* (submission: Submission): Effect.fn.Return<Facts, Failure, Toolchain> {
  const { loop, comparison } = submission.candidate
  const { stopsAtFirstFailure, startingTests } = yield* Toolchain
  const cutShort = yield* comparison.ask((changes) =>
    toleratedFailures(submission).flatMap(({ source: { name, command }, evidence }) => {
      if (!command || evidence.incomplete !== undefined || !stopsAtFirstFailure?.(command, changes)) return []
      const reported = new Set(evidence.tests?.map(({ file }) => file))
      const files = startingTests(changes)
      return files.length > 0 && files.every((path) => reported.has(path)) ? [] : [name]
    }),
  )
  return { cutShort, allowFailing: loop.contract.allowFailing }
})

export const judge = ({ cutShort: checks, allowFailing }: Facts): Ruling => {
  if (checks.length === 0) return {}
  if (allowFailing) return { findings: [doubt("failure-hides-tests", { checks })] }
  const subjects = checks.map((name) => ({ name }))
  return { findings: [refusal("failure-hides-tests", { checks }, { subjects, flags: ["--allow-failing"] })] }
}

export const hiddenFailures: Rule = rule({ name: "hidden-failures", observe, judge })
