/** Grades a result by whether anything that passes now fails on the starting code. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import type { Grade } from "../../domain/events.ts"
import { mended } from "../../domain/integrity.ts"
import { messages } from "../../domain/messages.ts"
import { someOf, unique } from "../../domain/text.ts"
import type { Evidence } from "../../plugin/source.ts"
import type { Toolchain } from "../../services/Toolchain.ts"
import { evidenceOf } from "./exam.ts"
import { type Case, failingOnlyIn } from "./rule.ts"
import { guardedChanges, overlay, type Replayed, suitesOf } from "./starting-tests.ts"

export const grade = Effect.fnUntraced(function* (
  { exam, now, flaky }: Case,
  replayed: Replayed,
): Effect.fn.Return<Grade, Failure, Toolchain> {
  const say = messages(exam.loop.contract.lang).proof
  const unverified = (detail: string): Grade => ({ proof: "unverified", detail })
  const mendedSince = (name: string, before: Evidence | undefined): string[] =>
    before ? mended({ name, now: evidenceOf(now, name), replayed: before, flaky }) : []
  const proven = (what: readonly string[]): Grade => ({ proof: "proven", detail: say.proven(someOf(unique(what), 3)) })

  if (now.outcomes.every(({ evidence }) => evidence.status === "error")) return unverified(say.noCheck)
  if (exam.comparison.changes.length === 0) return unverified(say.nothingChanged)

  const suites = yield* suitesOf(exam)
  const harness = exam.comparison.harness().filter(({ unsure }) => !unsure)
  const unreplayed = suites.length > 0 && !replayed.run && guardedChanges(exam).some(({ unsure }) => !unsure)
  if (unreplayed) return unverified(say.unreplayed)

  // A suite's failure at the baseline speaks only for tests that were not allowed to change since.
  const rewritten = harness.some(({ path }) => exam.allowed(path))
  const trusted = exam.sources.filter(
    (source) =>
      !suites.includes(source) ||
      (!rewritten && (!replayed.run || evidenceOf(replayed.run, source.name).status !== "error")),
  )
  const fixed = trusted.flatMap(({ name }) => mendedSince(name, exam.ledger[name]))
  if (fixed.length > 0) return proven(fixed)

  if (harness.length > 0 && suites.length > 0) {
    const old = yield* exam.replay(suites, { tree: exam.loop.origin.tree, overlay: overlay(exam, harness, "after") })
    const failsThere = old.outcomes.flatMap(({ source, evidence, trouble }) =>
      trouble === "not-found" ? [] : mendedSince(source.name, evidence),
    )
    const sound =
      failsThere.length > 0 &&
      (replayed.run !== undefined || failingOnlyIn(yield* exam.cleanRun, now, flaky).length === 0)
    if (sound) return proven(failsThere)
  }

  if (now.outcomes.some(({ evidence }) => evidence.status !== "pass")) return unverified(say.oldFailures)
  const failedThen = exam.sources.some(({ name }) => exam.ledger[name]?.status === "fail")
  return failedThen ? unverified(say.onlyFlaky) : { proof: "no-regression", detail: say.noRegression }
})
