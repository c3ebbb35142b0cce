/** Whether an iteration moved the loop forward, judged by evidence and content and never by the agent's word. */
import type { Check } from "./check.ts"
import type { Iteration } from "./events.ts"
import { refusalsOf } from "./findings/finding.ts"
import { showsTampering } from "./findings/repeats.ts"
import { testLabel } from "./ledger.ts"
import { isKept, type Loop, validChecks } from "./loop.ts"

/** How well one check did, in figures that can be compared. */
interface Standing {
  readonly rank: number
  readonly score: number | undefined
  readonly passed: number
  readonly failed: number
}

interface Pair {
  readonly name: string
  readonly now: Standing
  readonly before: Standing
}

const RANK = { error: 0, fail: 1, pass: 2 } as const

/** A flaky test counts as passing whichever way it fell, so that its flips move nothing. */
const standing = (check: Check, flaky: ReadonlySet<string>): Standing => {
  const flips = flaky.size === 0 ? 0 : check.failing.filter((test) => flaky.has(testLabel(test))).length
  const failed = (check.metrics.failed ?? 0) - flips
  const passes = flaky.has(check.name) || (flips > 0 && failed === 0)
  return {
    rank: RANK[passes ? "pass" : check.status],
    score: check.score,
    passed: (check.metrics.passed ?? 0) + flips,
    failed,
  }
}

/** More passing tests count only along with fewer failing ones: padding a suite is no progress. */
const beats = (now: Standing, best: Standing, before: Standing): boolean =>
  now.rank > best.rank ||
  (now.score !== undefined && best.score !== undefined && now.score > best.score) ||
  (now.passed > best.passed && now.failed < before.failed)

const falls = (now: Standing, before: Standing): boolean =>
  now.rank < before.rank ||
  (now.score !== undefined && before.score !== undefined && now.score < before.score) ||
  (now.failed > before.failed && now.passed <= before.passed)

const named = (checks: readonly Check[], name: string): Check | undefined => checks.find((check) => check.name === name)

/** The gate found that its checks pass only through a changed test, so their results do not count. */
const isTampered = (iteration: Pick<Iteration, "verdict" | "findings">): boolean =>
  iteration.verdict !== "blocked" && refusalsOf(iteration).some(showsTampering)

/** A long loop's history is read only for a check that may beat it: one that beats the last, or has its first score. */
const beatsItsBest = (loop: Loop, { name, now, before }: Pair, flaky: ReadonlySet<string>): boolean => {
  if (!beats(now, before, before) && (now.score === undefined || before.score !== undefined)) return false
  const trusted = loop.iterations.filter((iteration) => !isTampered(iteration))
  const history = [loop.baseline, ...trusted.map((iteration) => validChecks(loop, iteration))]
  const best = history.reduce((soFar, checks) => {
    const check = named(checks, name)
    if (!check) return soFar
    const { rank, score, passed } = standing(check, flaky)
    const higher = score !== undefined && score > (soFar.score ?? Number.NEGATIVE_INFINITY) ? score : soFar.score
    return {
      rank: Math.max(rank, soFar.rank),
      score: higher,
      passed: Math.max(passed, soFar.passed),
      failed: before.failed,
    }
  }, before)
  return beats(now, best, before)
}

/** Whether a hidden test that has failed passes for the first time. */
const mendsExam = ({ iterations }: Loop, { exam = [] }: Pick<Iteration, "exam">): boolean => {
  if (exam.length === 0) return false
  const earlier = Map.groupBy(
    iterations.flatMap((iteration) => iteration.exam ?? []),
    ({ label }) => label,
  )
  return exam.some(({ label, passed }) => passed && earlier.get(label)?.every((result) => !result.passed))
}

export interface Trend {
  readonly movement: Iteration["movement"]
  /** Some check fell behind the content that the loop had kept, and none beat its best. */
  readonly worse: boolean
}

export const trendOf = (
  loop: Loop,
  now: Pick<Iteration, "checks" | "tree" | "ticked" | "verdict" | "findings" | "grade" | "exam">,
  flaky: ReadonlySet<string>,
): Trend => {
  const last = loop.iterations.findLast((iteration) => isKept(iteration) && !isTampered(iteration))
  const kept = last ? validChecks(loop, last) : []
  const pairs = now.checks.flatMap((check): Pair[] => {
    const previous = named(kept, check.name) ?? named(loop.baseline, check.name)
    return previous ? [{ name: check.name, now: standing(check, flaky), before: standing(previous, flaky) }] : []
  })
  const better = !isTampered(now) && pairs.some((pair) => beatsItsBest(loop, pair, flaky))
  const worse = !better && pairs.some((pair) => falls(pair.now, pair.before))
  if (better || now.ticked.length > 0 || now.grade || mendsExam(loop, now)) return { movement: "progress", worse }
  const isOldContent = now.tree === loop.origin.tree || loop.iterations.some((iteration) => iteration.tree === now.tree)
  return { movement: isOldContent ? "idle" : "busy", worse }
}

/** The tests, or else the checks, whose result differs between two runs on the same content. */
export const flipped = (before: readonly Check[], now: readonly Check[]): string[] =>
  now.flatMap((check) => {
    const earlier = named(before, check.name)
    if (!earlier || earlier.status === "error" || check.status === "error") return []
    // A long list of failures is stored only in part.
    const comparable = [earlier, check].every((one) => one.failing.length === (one.metrics.failed ?? 0))
    if (!comparable || earlier.metrics.total !== check.metrics.total) return []
    const failedEarlier = new Set(earlier.failing.map(testLabel))
    const failsNow = new Set(check.failing.map(testLabel))
    const tests = [...failedEarlier.symmetricDifference(failsNow)]
    return tests.length === 0 && earlier.status !== check.status ? [check.name] : tests
  })
