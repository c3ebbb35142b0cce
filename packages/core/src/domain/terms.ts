/** How what a person asks for becomes a contract, at the start and on `resume`. */

import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import type { Lang } from "../plugin/exec.ts"
import {
  badTarget,
  emptyGoal,
  goalPastLimit,
  incompleteCondition,
  measureNeedsTarget,
  noSuchCondition,
  tooManyConditions,
} from "../words/errors/terms.ts"
import { messages } from "../words/messages.ts"
import { type Condition, Contract, conditionKey, LIMITS, type NamedCommand, splitCondition } from "./contract.ts"
import { type Explained, LoopError } from "./errors.ts"
import { CONTRACT_OPTIONS, flagFor } from "./options.ts"
import type { Terms } from "./requests.ts"
import { parseTarget } from "./target.ts"
import { byteLength, fit, oneLine, someOf, unique } from "./text.ts"

export interface Agreement {
  readonly contract: Contract
  readonly conditions: readonly Condition[]
}

const refuse = (why: Explained): Result.Result<never, LoopError> => Result.fail(new LoopError(why))

const titleOf = (text: string): string => fit(oneLine(text), 80)

export const goalTooLong = (): LoopError => new LoopError(goalPastLimit())

export const blankAgreement = (
  typed: string,
  lang: Lang,
  mask: (text: string) => string,
): Result.Result<Agreement, LoopError> => {
  if (byteLength(typed) > LIMITS.goalBytes) return Result.fail(goalTooLong())
  const goal = mask(typed).trim()
  if (goal === "") return refuse(emptyGoal())
  const title = titleOf(goal.split("\n")[0]?.replace(/^#+\s+/, "") ?? "")
  const contract = Schema.decodeSync(Contract)({
    goal,
    title,
    lang,
    verify: [],
    detected: false,
    awaitsTests: false,
    plugins: [],
    pinned: {},
  })
  return Result.succeed({ contract, conditions: [] })
}

/** Adds to a list. An empty entry clears all before it, as `--verify ""` does. */
export const extended = (list: readonly string[], more: readonly string[] = []): string[] => {
  const all = [...list, ...more]
  return unique(all.slice(all.findLastIndex((entry) => entry.trim() === "") + 1))
}

/** `first`, or if that is taken `stem-2`, `stem-3` and so on. */
const freeName = (stem: string, taken: readonly (string | undefined)[], first: string): string => {
  let name = first
  for (let n = 2; taken.includes(name); n++) name = `${stem}-${n}`
  return name
}

/** A command that stays keeps its name, and with it its baseline. */
const namedVerify = (before: readonly NamedCommand[], commands: readonly string[]): NamedCommand[] => {
  const taken = before.filter(({ command }) => commands.includes(command)).map(({ name }) => name)
  return commands.map((command) => {
    const name = before.find((old) => old.command === command)?.name ?? freeName("verify", taken, "verify")
    taken.push(name)
    return { name, command }
  })
}

const withConditions = (
  before: readonly Condition[],
  terms: Terms,
  mask: (text: string) => string,
): Result.Result<Condition[], LoopError> => {
  const absent = terms.dropConditions?.find((n) => !before[n - 1])
  if (absent !== undefined) return refuse(noSuchCondition(absent))
  const conditions = before.filter((_, index) => !terms.dropConditions?.includes(index + 1))
  for (const line of terms.conditions ?? []) {
    const { text: typed, command } = splitCondition(line)
    const text = oneLine(mask(typed)).replace(/^[-*] \[[ xX]?\] /, "")
    if (text === "" || command === "") return refuse(incompleteCondition(oneLine(mask(line))))
    const isRepeated = conditions.some(
      (old) => conditionKey(old.text) === conditionKey(text) && (old.check?.command ?? null) === command,
    )
    if (isRepeated) continue
    const name = freeName(
      "condition",
      [...before, ...conditions].map(({ check }) => check?.name),
      "condition-1",
    )
    conditions.push({ text, check: command ? { name, command } : null, author: "person", done: false })
    if (conditions.length > LIMITS.conditions) return refuse(tooManyConditions())
  }
  return Result.succeed(conditions)
}

/** A list is added to. Any other option is replaced, and an empty text or a zero lifts it. */
const withOptions = (old: Contract, terms: Terms): Partial<Contract> =>
  Object.fromEntries(
    (Object.keys(CONTRACT_OPTIONS) as (keyof typeof CONTRACT_OPTIONS)[]).flatMap((key) => {
      const before = old[key]
      const given = terms[key]
      if (given === undefined) return []
      if (Array.isArray(before)) return [[key, extended(before, [given].flat().map(String))]]
      return [[key, given === "" || given === 0 ? null : given]]
    }),
  )

const verifyOf = (old: Contract, { verify, detect }: Terms): Contract["verify"] => {
  if (verify) return namedVerify(old.verify, extended([], verify))
  return old.detected && detect === false ? [] : old.verify
}

const withSoundTarget = (agreement: Agreement): Result.Result<Agreement, LoopError> => {
  const { measure, target } = agreement.contract
  if (target !== null && !parseTarget(target)) return refuse(badTarget(target))
  return Boolean(measure?.trim()) === (target !== null) ? Result.succeed(agreement) : refuse(measureNeedsTarget())
}

export const agree = (
  { contract: old, conditions }: Agreement,
  terms: Terms,
  mask: (text: string) => string,
): Result.Result<Agreement, LoopError> =>
  Result.map(
    withConditions(conditions, terms, mask),
    (agreed): Agreement => ({
      conditions: agreed,
      contract: {
        ...old,
        // Naming a reviewer or an examiner either way replaces the one before.
        ...(terms.review && { reviewCmd: null }),
        ...(terms.reviewCmd && { review: null, reviewModel: null }),
        ...(terms.review === false && { reviewCmd: null, reviewModel: null }),
        ...(terms.exam !== undefined && { examCmd: null }),
        ...(terms.exam === "" && { examModel: null }),
        ...(terms.examCmd && { exam: null, examModel: null }),
        ...withOptions(old, terms),
        title: titleOf(mask(terms.title ?? "")) || old.title,
        ...(terms.title && { titleIsOwn: true }),
        lang: terms.lang ?? old.lang,
        verify: verifyOf(old, terms),
        awaitsTests: old.awaitsTests && !terms.verify && terms.detect !== false,
        detected: old.detected && !terms.verify && terms.detect !== false && terms.allowFailing !== false,
        plugins: extended(old.plugins, terms.plugins),
        pinned: terms.pinned ?? old.pinned,
      },
    }),
  ).pipe(Result.flatMap(withSoundTarget))

/** One sentence for each difference, for the report. */
export const differences = (before: Agreement, after: Agreement): string[] => {
  const say = messages(after.contract.lang)
  const shown = ({
    pinned: _,
    awaitsTests: __,
    detected,
    verify,
    holdout,
    plugins,
    ...rest
  }: Contract): Record<string, unknown> => ({
    ...rest,
    allowFailing: rest.allowFailing || detected,
    verify: verify.map(({ command }) => command),
    holdout: holdout.map((command) => `#${Bun.SHA1.hash(command, "hex").slice(0, 4)}`),
    plugin: plugins,
  })
  const old = shown(before.contract)
  const now = shown(after.contract)
  const text = (value: unknown): string => oneLine([value].flat().join(", ")) || "–"
  const repinned = Object.keys(after.contract.pinned).filter(
    (path) => after.contract.pinned[path] !== before.contract.pinned[path],
  )
  return [
    ...Object.keys(now).flatMap((key) =>
      Bun.deepEquals(old[key], now[key]) ? [] : say.changed(flagFor(key), text(old[key]), text(now[key])),
    ),
    ...before.conditions.flatMap((one) => (after.conditions.includes(one) ? [] : say.conditionDropped(one.text))),
    ...after.conditions.flatMap((one) => (before.conditions.includes(one) ? [] : say.conditionAdded(one.text))),
    ...(repinned.length > 0 ? [say.configAccepted(someOf(repinned))] : []),
  ]
}
