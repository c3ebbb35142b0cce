/** Why something fails in a scratch checkout though it passes now: what was put back, chance, or the checkout itself. */
import * as Effect from "effect/Effect"
import { failingTests } from "../../domain/check.ts"
import type { Failure } from "../../domain/errors.ts"
import { isPlaceholder, pairTests, testLabel } from "../../domain/ledger.ts"
import type { Evidence, TestResult } from "../../plugin/source.ts"
import type { Submission } from "../rule.ts"
import type { Obstacle, Request, Result, Run } from "./request.ts"
import { evidenceOf, failingOnlyIn } from "./results.ts"

export interface Blame {
  /** These fail because of what was put back or left out. */
  readonly blamed: readonly string[]
  /** Nothing is known of these: they fail in a scratch checkout whatever it holds, or the request could not run. */
  readonly unsound: readonly string[]
  readonly flaky: readonly string[]
  readonly obstacle: Obstacle | null
}

export interface BlameOptions {
  /** Keeps the part of a result that is to be judged. */
  readonly view?: (result: Result) => Run
  /** Whether a test in a changed file reads as it did at the start. */
  readonly isUnedited?: (test: TestResult) => boolean
  /** The same checks with nothing put back. By default, a clean checkout. */
  readonly control?: Request
}

/** More failures than this are no accident. */
const MOST_FLIPS = 3

/** The labels of the tests that fail in `run`, and whose results in `other` agree with `holds`. */
const failingWhere = (
  run: Run,
  other: (name: string) => Evidence | undefined,
  holds: (failed: TestResult, there: TestResult) => boolean,
): string[] =>
  run.outcomes.flatMap(({ source, evidence }) =>
    pairTests(failingTests(evidence), other(source.name)?.tests).pairs.flatMap(([failed, there]) =>
      !isPlaceholder(failed) && holds(failed, there) ? testLabel(failed) : [],
    ),
  )

export const blame = Effect.fnUntraced(function* (
  { candidate, now, flaky }: Submission,
  request: Request,
  { view = (result): Run => result, isUnedited, control }: BlameOptions = {},
): Effect.fn.Return<Blame, Failure> {
  const { lab, comparison } = candidate
  const result = yield* lab.run(request)
  if (result.obstacle) {
    const unsound = (request.sources ?? candidate.sources).map(({ name }) => name)
    return { blamed: [], unsound, flaky: [], obstacle: result.obstacle }
  }

  const first = view(result)
  const all = failingOnlyIn(first, now)
  let failing = all.filter((name) => !flaky.has(name))

  // A test that nobody edited, and that passes now, gets a second chance before anyone is accused.
  const readsAsAtStart = (test: TestResult): boolean =>
    test.file !== undefined && (!comparison.changeTo(test.file) || isUnedited?.(test) === true)
  const unedited = failingWhere(
    first,
    (name) => evidenceOf(now, name),
    (failed, there) => there.status === "pass" && readsAsAtStart(failed),
  )
  if (failing.length > 0 && failing.length <= MOST_FLIPS && failing.every((name) => unedited.includes(name))) {
    const again = yield* lab.run({ ...request, attempt: 2 })
    const stillFailing = again.obstacle ? failing : failingOnlyIn(view(again), now)
    failing = failing.filter((name) => stillFailing.includes(name))
  }

  const unchanged = { sources: request.sources, withoutLinters: request.withoutLinters }
  const blamed =
    failing.length > 0 ? failingOnlyIn(first, result.control ?? (yield* lab.run(control ?? unchanged))) : []
  return {
    blamed: failing.filter((name) => blamed.includes(name)),
    unsound: failing.filter((name) => !blamed.includes(name)),
    flaky: all.filter((name) => !failing.includes(name)),
    obstacle: null,
  }
})
