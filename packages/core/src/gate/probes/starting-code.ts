/** How the new tests fare on the starting code. */
import * as Effect from "effect/Effect"
import type { Program } from "../../services/program.ts"
import { overlay } from "../harness.ts"
import { newHarness } from "../old-code.ts"
import type { Submission } from "../rule.ts"
import type { ChangedCode } from "./changed-code.ts"
import { checkoutOf, type Request } from "./checkout.ts"
import type { NewTest } from "./new-tests.ts"

export interface OnStartingCode {
  /** Those that do not pass there. */
  readonly failing: readonly NewTest[]
  /** Of those, the ones that got to run and use no new name. For them the starting code is a probe that they noticed. */
  readonly explained: readonly NewTest[]
}

const MOST_SEARCHED = 5

/** Whether each test calls a new function whose name is nowhere in the starting code. No run is needed to see it fail. */
const allCallWhatIsAbsent = (at: Submission, tests: readonly NewTest[], { functions }: ChangedCode) =>
  at.candidate.comparison.ask(({ mentioning }) => {
    const names = new Set(functions.flatMap(({ state, name }) => (state === "new" ? name.split(".", 1) : [])))
    const used = [...names].filter((name) => tests.some(({ words }) => words.has(name))).slice(0, MOST_SEARCHED)
    const absent = used.filter((name) => mentioning(name).length === 0)
    return tests.every(({ at: place, words }) => place && absent.some((name) => words.has(name)))
  })

export const onStartingCode = Effect.fnUntraced(function* (
  at: Submission,
  tests: readonly NewTest[],
  request: Request,
  code: ChangedCode,
): Program<OnStartingCode> {
  const { candidate } = at
  const harness = newHarness(at)
  const onlyTestsChanged = candidate.comparison.changes.length === harness.filter(({ mixed }) => !mixed).length
  if (onlyTestsChanged) return { failing: [], explained: [] }
  if (yield* allCallWhatIsAbsent(at, tests, code)) return { failing: tests, explained: [] }

  const plan = { tree: candidate.loop.origin.tree, overlay: overlay(candidate, harness, "after") }
  const { passed, failed, trouble } = yield* (yield* checkoutOf(at, plan))(request)
  const failing = tests.filter(({ label }) => !passed.has(label))
  const ran = failing.filter(({ label }) => (trouble ? trouble === "timeout" : failed.has(label)))
  return { failing, explained: ran.filter(({ words }) => words.isDisjointFrom(code.newNames)) }
})
