/** How what a person asks for becomes a contract, at the start and on `resume`. */
import * as Result from "effect/Result"
import type { Lang } from "../plugin/exec.ts"
import { type Condition, type Contract, conditionKey, LIMITS, type NamedCommand, splitCondition } from "./contract.ts"
import { LoopError } from "./errors.ts"
import { messages } from "./messages.ts"
import { byteLength, fit, oneLine, someOf, unique } from "./text.ts"

/** Whatever is left out keeps its default, or on `resume` its value. In a list, an empty text clears what came before. */
export interface Terms {
  readonly title?: string
  readonly lang?: Lang
  /** `TEXT`, or `TEXT :: COMMAND`. */
  readonly conditions?: readonly string[]
  readonly dropConditions?: readonly number[]
  /** Replaces the commands. Every other list adds. */
  readonly verify?: readonly string[]
  readonly lint?: string
  readonly coverage?: number
  readonly holdout?: readonly string[]
  readonly final?: readonly string[]
  readonly review?: string
  readonly reviewModel?: string
  readonly reviewCmd?: string
  readonly testFiles?: readonly string[]
  readonly codeFiles?: readonly string[]
  readonly protect?: readonly string[]
  readonly allowTestChanges?: readonly string[]
  readonly requireProof?: boolean
  readonly allowFailing?: boolean
  /** Seconds. */
  readonly checkTimeout?: number
  readonly maxIter?: number
  readonly noProgressLimit?: number
  readonly plugins?: readonly string[]
  readonly pinned?: Contract["pinned"]
}

export interface Agreement {
  readonly contract: Contract
  readonly conditions: readonly Condition[]
}

const refuse = (message: string, remedy: string): Result.Result<never, LoopError> =>
  Result.fail(new LoopError({ message, remedy }))

const titleOf = (text: string): string => fit(oneLine(text), 80)

export const blankAgreement = (
  typed: string,
  lang: Lang,
  mask: (text: string) => string,
): Result.Result<Agreement, LoopError> => {
  if (byteLength(typed) > LIMITS.goalBytes)
    return refuse(
      "The goal is past the limit of 256 KiB.",
      "Put the detail in a file of the project, and name that file in the goal.",
    )
  const goal = mask(typed).trim()
  if (goal === "") return refuse("The goal is empty.", 'Say what should be true at the end: --goal "…".')
  const contract: Contract = {
    goal,
    title: titleOf(goal.split("\n")[0]?.replace(/^#+\s+/, "") ?? ""),
    lang,
    verify: [],
    detected: false,
    lint: null,
    coverage: null,
    holdout: [],
    final: [],
    review: null,
    reviewModel: null,
    reviewCmd: null,
    testFiles: [],
    codeFiles: [],
    package: null,
    protect: [],
    allowTestChanges: [],
    requireProof: false,
    allowFailing: false,
    checkTimeout: 600,
    maxIter: null,
    noProgressLimit: 3,
    plugins: [],
    pinned: {},
  }
  return Result.succeed({ contract, conditions: [] })
}

export const extended = (list: readonly string[], more: readonly string[] = []): string[] => {
  const all = [...list, ...more]
  return unique(all.slice(all.findLastIndex((entry) => entry.trim() === "") + 1))
}

const freeName = (stem: string, taken: readonly (string | undefined)[], first: string): string => {
  for (let n = 1; ; n++) if (!taken.includes(n === 1 ? first : `${stem}-${n}`)) return n === 1 ? first : `${stem}-${n}`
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
  if (absent !== undefined)
    return refuse(`There is no condition ${absent} to drop.`, "`hermes-loop status ID` numbers the conditions.")
  const conditions = before.filter((_, index) => !terms.dropConditions?.includes(index + 1))
  for (const line of terms.conditions ?? []) {
    const { text: typed, command } = splitCondition(line)
    const text = oneLine(mask(typed)).replace(/^[-*] \[[ xX]?\] /, "")
    if (text === "" || command === "")
      return refuse(
        `The condition "${oneLine(mask(line))}" is incomplete.`,
        "Write --condition TEXT, or TEXT :: COMMAND.",
      )
    if (
      conditions.some(
        (old) => conditionKey(old.text) === conditionKey(text) && (old.check?.command ?? null) === command,
      )
    )
      continue
    const name = freeName(
      "condition",
      [...before, ...conditions].map(({ check }) => check?.name),
      "condition-1",
    )
    conditions.push({ text, check: command ? { name, command } : null, author: "person", done: false })
    if (conditions.length > LIMITS.conditions)
      return refuse("That is past the limit of 200 conditions.", "Join some, or split the goal over several loops.")
  }
  return Result.succeed(conditions)
}

export const agree = (
  { contract: old, conditions }: Agreement,
  terms: Terms,
  mask: (text: string) => string,
): Result.Result<Agreement, LoopError> =>
  Result.map(withConditions(conditions, terms, mask), (agreed) => ({
    conditions: agreed,
    contract: {
      goal: old.goal,
      title: titleOf(mask(terms.title ?? "")) || old.title,
      lang: terms.lang ?? old.lang,
      verify: terms.verify ? namedVerify(old.verify, extended([], terms.verify)) : old.verify,
      detected: old.detected && !terms.verify && terms.allowFailing !== false,
      lint: (terms.lint ?? old.lint) || null,
      coverage: (terms.coverage ?? old.coverage) || null,
      holdout: extended(old.holdout, terms.holdout),
      final: extended(old.final, terms.final),
      review: (terms.review ?? old.review) || null,
      reviewModel: (terms.reviewModel ?? old.reviewModel) || null,
      reviewCmd: (terms.reviewCmd ?? old.reviewCmd) || null,
      testFiles: extended(old.testFiles, terms.testFiles),
      codeFiles: extended(old.codeFiles, terms.codeFiles),
      package: old.package,
      protect: extended(old.protect, terms.protect),
      allowTestChanges: extended(old.allowTestChanges, terms.allowTestChanges),
      requireProof: terms.requireProof ?? old.requireProof,
      allowFailing: terms.allowFailing ?? old.allowFailing,
      checkTimeout: terms.checkTimeout ?? old.checkTimeout,
      maxIter: terms.maxIter ?? old.maxIter,
      noProgressLimit: terms.noProgressLimit ?? old.noProgressLimit,
      plugins: extended(old.plugins, terms.plugins),
      pinned: terms.pinned ?? old.pinned,
    },
  }))

/** One sentence for each difference, for the report. */
export const differences = (before: Agreement, after: Agreement): string[] => {
  const say = messages(after.contract.lang)
  const shown = ({ pinned: _, detected, verify, holdout, plugins, ...rest }: Contract): Record<string, unknown> => ({
    ...rest,
    allowFailing: rest.allowFailing || detected,
    verify: verify.map(({ command }) => command),
    holdout: holdout.map((command) => `#${Bun.SHA1.hash(command, "hex").slice(0, 4)}`),
    plugin: plugins,
  })
  const [old, now] = [shown(before.contract), shown(after.contract)]
  const text = (value: unknown): string => oneLine([value].flat().join(", ")) || "–"
  const flag = (key: string): string => `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`
  const repinned = Object.keys(after.contract.pinned).filter(
    (path) => after.contract.pinned[path] !== before.contract.pinned[path],
  )
  return [
    ...Object.keys(now).flatMap((key) =>
      Bun.deepEquals(old[key], now[key]) ? [] : say.changed(flag(key), text(old[key]), text(now[key])),
    ),
    ...before.conditions.flatMap((one) => (after.conditions.includes(one) ? [] : say.conditionDropped(one.text))),
    ...after.conditions.flatMap((one) => (before.conditions.includes(one) ? [] : say.conditionAdded(one.text))),
    ...(repinned.length > 0 ? [say.configAccepted(someOf(repinned))] : []),
  ]
}
