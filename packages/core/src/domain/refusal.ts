/** Tells whether a claim was refused for what an earlier one was. */
import type { Refusal, Subject } from "./gate-result.ts"

export const inFiles = (paths: readonly string[]): Subject[] => paths.map((file) => ({ file, test: null }))

/** Older stores name the rule by the first word of `change`, and its subjects by the rest. */
const OLDER_NAMES: Readonly<Record<string, string>> = {
  protect: "protected-paths",
  filtered: "git-filters",
  config: "pinned-config",
  ignored: "clean-checkout",
  lost: "starting-tests",
  tests: "starting-tests",
}

const TAMPERING = ["starting-tests", "starting-settings", "clean-checkout", "git-filters"]

const repeats = (now: Refusal, earlier: Refusal): boolean => {
  if (now.change !== undefined) return now.change === earlier.change
  const named = ({ file, test }: Subject): boolean =>
    earlier.subjects
      ? earlier.subjects.some((other) => other.file === file && other.test === test)
      : [file, test].some((name) => name !== null && earlier.change?.includes(name))
  const [word = "", ...rest] = earlier.change?.split(" ") ?? []
  if (earlier.rule !== undefined) return earlier.rule === now.rule && Boolean(now.subjects?.some(named))
  return (
    OLDER_NAMES[word] === now.rule && (word === "filtered" || rest.length === 0 || Boolean(now.subjects?.some(named)))
  )
}

/** Whether a person could lift this refusal by changing the contract. */
export const canBeAllowed = ({ change, flags }: Refusal): boolean => change !== undefined || flags !== undefined

/** The refusals to put to the person, if the claim before was refused for one of them too. Otherwise none. */
export const refusedTwice = (now: readonly Refusal[], earlier: readonly Refusal[]): Refusal[] => {
  const open = now.filter(canBeAllowed)
  return open.some((one) => earlier.some((other) => repeats(one, other))) ? open : []
}

/** A refusal as the agent reads it. */
export const forAgent = ({ text, order }: Refusal): string => (order ? `${text} ${order}` : text)

/** Whether it traced the green checks to something other than the code. */
export const showsTampering = ({ rule, change }: Refusal): boolean =>
  TAMPERING.includes(rule ?? OLDER_NAMES[change?.split(" ")[0] ?? ""] ?? "")
