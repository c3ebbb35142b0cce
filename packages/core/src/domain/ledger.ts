/** Follows tests from one run to another, through moves between files and suites. */
import type { Evidence, TestResult } from "../plugin/source.ts"
import { failingTests } from "./check.ts"
import type { Iteration } from "./events.ts"
import { pairByKeys } from "./pairing.ts"
import { clip, oneLine } from "./text.ts"

const labelFor = (test: TestResult): string =>
  clip(oneLine([test.file, test.suite === test.file ? "" : test.suite, test.name].filter(Boolean).join(" › ")), 300)

/** A claim asks for each label dozens of times, and a suite may have tens of thousands. */
const labels = new WeakMap<TestResult, string>()

export const testLabel = (test: TestResult): string => labels.getOrInsertComputed(test, labelFor)

/** A title may hold a time, an address or a random id, and so differ on every run. This is what stays the same. */
export const withoutNumbers = (test: TestResult): string =>
  labelFor({ ...test, name: test.name.replace(/[\da-f]+/gi, (digits) => (/\d/.test(digits) ? "0" : digits)) })

/** The package, groups and parent tests around a test, outermost first. */
export const groupsOf = ({ suite }: Pick<TestResult, "suite">): string[] => (suite ? suite.split(" > ") : [])

/** A failure outside any test, which runners name in parentheses, as `(failed to load)`. It goes once it is mended. */
export const isPlaceholder = (test: TestResult): boolean => test.status === "fail" && /^\([a-z ]+\)$/.test(test.name)

export interface Pairing {
  readonly pairs: readonly (readonly [before: TestResult, after: TestResult])[]
  readonly gone: readonly TestResult[]
  readonly added: readonly TestResult[]
}

/** A placeholder says nothing but where it is, so one in another place is another failure. */
const movable = (test: TestResult): string =>
  isPlaceholder(test) ? testLabel(test) : `${test.name}\0${test.status === "skip"}`

const KEYS: readonly ((test: TestResult) => string)[] = [
  (test) => `${test.file}\0${test.suite}\0${movable(test)}`,
  (test) => `${test.file}\0${test.suite}\0${test.name}`,
  (test) => `${test.suite}\0${movable(test)}`,
  movable,
  // A doc example is named by the path of its item, which changes when the item moves.
  (test) => movable({ ...test, name: test.name.replace(/^(?:[a-z_]\w*(?:::|\.))+(?=[a-z_][\w:.]*$)/i, "") }),
]

/** Names repeat, so each test pairs with one other at most: in its own place if it can, else wherever it moved. */
export const pairTests = (before: readonly TestResult[] = [], after: readonly TestResult[] = []): Pairing => {
  const pairs = pairByKeys(before, after, KEYS)
  const paired = new Set(pairs.values())
  return {
    pairs: [...pairs],
    gone: before.filter((test) => !pairs.has(test)),
    added: after.filter((test) => !paired.has(test)),
  }
}

/** Whether a check fails only in ways that it already did at the start. */
export const failsAsBefore = (before: Evidence | undefined, now: Evidence): boolean => {
  if (!before || before.status === "pass" || now.status === "pass") return false
  if (before.tests?.length === 0 && now.tests?.length === 0) return true
  if (now.status === "error" || before.status === "error") return false
  if (failingTests(now).length === 0) return failingTests(before).length === 0
  const { pairs, added } = pairTests(before.tests, now.tests)
  return pairs.every(([a, b]) => b.status !== "fail" || a.status === "fail") && added.every((b) => b.status !== "fail")
}

export const tallyTests = (pairings: readonly Pairing[]): Iteration["tests"] => {
  const pairs = pairings.flatMap((pairing) => pairing.pairs)
  const [gone, added] = [pairings.flatMap((pairing) => pairing.gone), pairings.flatMap((pairing) => pairing.added)]
  if (pairs.length + gone.length + added.length === 0) return null
  const tally = (tests: readonly TestResult[]): { count: number; names: string[] } => ({
    count: tests.length,
    names: tests.slice(0, 20).map(testLabel),
  })
  const became = (from: TestResult["status"], to: TestResult["status"]): TestResult[] =>
    pairs.filter(([a, b]) => a.status === from && b.status === to).map(([, b]) => b)
  return {
    fixed: tally(became("fail", "pass")),
    broken: tally([...became("pass", "fail"), ...added.filter(isPlaceholder)]),
    added: tally(added.filter((test) => !isPlaceholder(test))),
    removed: tally(gone.filter((test) => !isPlaceholder(test))),
  }
}
