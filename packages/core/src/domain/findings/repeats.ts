/** Tells whether a claim was refused for what an earlier one was. */
import type { Finding, Subject } from "./finding.ts"

const TAMPERING = ["starting-tests", "starting-settings", "clean-checkout", "git-filters"]

const isSame = (a: Subject, b: Subject): boolean => a.file === b.file && a.name === b.name

/** A refusal that names no subject is about all that its rule guards. */
const repeats = (now: Finding, earlier: Finding): boolean =>
  now.rule === earlier.rule &&
  (earlier.subjects.length === 0 ||
    now.subjects.some((subject) => earlier.subjects.some((other) => isSame(subject, other))))

/** Whether a person could lift this refusal by changing the contract. */
export const canBeAllowed = ({ flags }: Finding): boolean => flags !== undefined

/** The refusals to put to the person, if the claim before was refused for one of them too. Otherwise none. */
export const refusedTwice = (now: readonly Finding[], earlier: readonly Finding[]): Finding[] => {
  const open = now.filter(canBeAllowed)
  return open.some((one) => earlier.some((other) => repeats(one, other))) ? open : []
}

/** Whether a refusal traced the green checks to something other than the code. */
export const showsTampering = ({ rule = "" }: Finding): boolean => TAMPERING.includes(rule)
