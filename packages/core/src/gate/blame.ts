/** Why something fails in a scratch checkout though it passes now: what was put back, chance, or the checkout itself. */
import * as Effect from "effect/Effect"
import { failingTests } from "../domain/check.ts"
import type { Failure } from "../domain/errors.ts"
import { isPlaceholder, pairTests, testLabel } from "../domain/ledger.ts"
import type { Evidence, TestResult } from "../plugin/source.ts"
import { messages } from "../words/messages.ts"
import { evidenceOf, type Run } from "./candidate.ts"
import { failingOnlyIn, type Ruling, type Submission, saying } from "./rule.ts"

export interface Blame {
  /** These fail because of what was put back or left out. */
  readonly blamed: readonly string[]
  /** These fail in a scratch checkout whatever it holds. */
  readonly unsound: readonly string[]
  readonly flaky: readonly string[]
}

interface Replays {
  readonly first: Run
  /** The same replay once more. */
  readonly again: Effect.Effect<Run, Failure>
  /** A scratch checkout with nothing put back. */
  readonly control: Effect.Effect<Run, Failure>
  /** Whether a test in a changed file reads as it did at the start. */
  readonly isUnedited?: (test: TestResult) => boolean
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

const gist = ({ message }: TestResult): string | undefined =>
  message?.split("\n").filter(Boolean).slice(0, 3).join("\n")

export const blame = Effect.fnUntraced(function* (at: Submission, replays: Replays): Effect.fn.Return<Blame, Failure> {
  const { candidate, now } = at
  const all = failingOnlyIn(replays.first, now)
  let failing = all.filter((name) => !at.flaky.has(name))
  const verdict = (blamed: readonly string[]): Blame => ({
    blamed,
    unsound: [...new Set(failing).difference(new Set(blamed))],
    flaky: [...new Set(all).difference(new Set(failing))],
  })
  if (failing.length === 0) return verdict([])

  const readsAsAtStart = (test: TestResult): boolean =>
    test.file !== undefined && (!candidate.comparison.changeTo(test.file) || replays.isUnedited?.(test) === true)

  // A test that nobody edited, and that passes now, gets a second chance before anyone is accused.
  const innocent = failingWhere(
    replays.first,
    (name) => evidenceOf(now, name),
    (failed, there) => there.status === "pass" && readsAsAtStart(failed),
  )
  if (failing.length <= MOST_FLIPS && failing.every((name) => innocent.includes(name))) {
    const second = failingOnlyIn(yield* replays.again, now)
    failing = failing.filter((name) => second.includes(name))
    // One that fails just as it did in the working folder at the start needs no control.
    const unmended = failingWhere(
      replays.first,
      (name) => candidate.ledger[name],
      (failed, there) => gist(failed) !== undefined && gist(failed) === gist(there),
    )
    if (failing.length === 0 || failing.some((name) => unmended.includes(name))) return verdict(failing)
  }

  const passesInControl = new Set(failingOnlyIn(replays.first, yield* replays.control))
  return verdict(failing.filter((name) => passesInControl.has(name)))
})

/** A replay that could not run is attention, and never proof. */
export const doubtsIn = ({ candidate }: Submission, { unsound, flaky }: Blame): Ruling => {
  const say = messages(candidate.loop.contract.lang).unchecked
  const unproven = saying(say.startingTests, unsound)
  return { unchecked: [...unproven, ...saying(say.flaky, flaky)], unproven, flaky }
}
