/** New code that no test runs is attention, and so is a new test beside it that is skipped. */
import * as Effect from "effect/Effect"
import { attention, note } from "../../domain/findings/finding.ts"
import { type CodeFunction, codeChange } from "../observe/change.ts"
import { recordNewTests, recordSuite } from "../observe/executed.ts"
import { suiteTests } from "../observe/new-tests.ts"
import type { Recording } from "../observe/record.ts"
import { contains } from "../probes/breaks.ts"
import { type Rule, type Ruling, rule, type Submission } from "../rule.ts"

export interface Facts {
  readonly added: readonly (Pick<CodeFunction, "file" | "name" | "span"> & {
    readonly reach: ReturnType<Recording["reach"]>
  })[]
  /** The new tests that are skipped, in a change to some function. */
  readonly skipped: readonly { readonly label: string; readonly file: string; readonly line: number }[]
}

/** A person who has seen this many files named needs only the number of the rest. */
const MOST_FILES = 10

const observe = Effect.fnUntraced(function* (claim: Submission) {
  const { functions } = yield* codeChange(claim)
  const tests = functions.length > 0 ? yield* suiteTests(claim) : []
  const skipped = tests.flatMap(({ label, state, result, declared }) =>
    state === "added" && result.status === "skip" && declared
      ? { label, file: declared.file, line: declared.line }
      : [],
  )
  const added = functions.filter(({ state, isIdle }) => state === "new" && !isIdle)
  if (added.length === 0 || tests.length === 0) return { added: [], skipped }

  // The new tests are the likeliest to run it, and have been recorded anyway.
  const near = (yield* recordNewTests(claim))?.recording
  const isRunNear = ({ id }: CodeFunction): boolean => near?.reach(id) === "run"
  if (added.every(isRunNear)) return { added: [], skipped }
  const { reach } = yield* recordSuite(claim)
  return { added: added.map((one) => ({ ...one, reach: isRunNear(one) ? "run" : reach(one.id) })), skipped }
})

export const judge = ({ added, skipped }: Facts): Ruling => {
  const allSkipped = attention(
    "new-tests-skipped",
    { tests: skipped.map(({ label }) => label) },
    { subjects: skipped.map(({ file, line }) => ({ file, line })) },
  )
  const files = [
    ...Map.groupBy(
      added.filter(({ reach }) => reach === "not-run"),
      ({ file }) => file,
    ),
  ]
  const untested = files.slice(0, MOST_FILES).map(([file, own]) => {
    const outermost = own.filter((one) => !own.some((other) => other !== one && contains(other.span, one.span)))
    const names = outermost.map(({ name }) => name)
    return attention("untested-code", { names }, { subjects: [{ file, line: outermost[0]?.span.line }] })
  })
  const more = files.slice(MOST_FILES).map(([file]) => file)
  const unknown = added.filter(({ reach }) => reach === "unknown").map(({ name }) => name)
  return {
    findings: [
      ...(skipped.length > 0 ? [allSkipped] : []),
      ...untested,
      ...(more.length > 0 ? [attention("more-untested-code", { files: more }, { subjects: [{ file: more[0] }] })] : []),
      ...(unknown.length > 0 ? [note("maybe-untested", { names: unknown })] : []),
    ],
  }
}

export const untestedCode: Rule = rule({ name: "untested-code", observe, judge })
