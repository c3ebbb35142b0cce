/** A commit message and a branch name in the manner of the project's own log. */

import { oneLine } from "../domain/text.ts"
import { withoutNumber } from "../plan/reading/task.ts"
import { WORDS_OF_TYPE } from "../words/typed.ts"

export interface Habit {
  /** Conventional Commits. */
  readonly typed: boolean
  readonly lowerCase: boolean
}

export interface Work {
  readonly title: string
  readonly paths: readonly string[]
  /** Whether a test that failed at the start passes now. */
  readonly mendsTests: boolean
}

const TYPE = /^(feat|fix|docs|test|refactor|perf|style|build|ci|chore|revert)(\([^)]*\))?!?:\s+/
const WIDTH = 72

/** `subjects` are those of the base's latest commits. */
export const habitOf = (subjects: readonly string[]): Habit => {
  const typed = subjects.filter((subject) => TYPE.test(subject))
  const isTyped = typed.length > 0 && 2 * typed.length >= subjects.length
  const openings = (isTyped ? typed : subjects).map((subject) => subject.replace(TYPE, ""))
  const count = (pattern: RegExp): number => openings.filter((opening) => pattern.test(opening)).length
  const lower = count(/^\p{Ll}/u)
  const upper = count(/^\p{Lu}/u)
  return { typed: isTyped, lowerCase: isTyped ? lower >= upper : lower > upper }
}

const typeOf = ({ title, paths, mendsTests }: Work): string => {
  if (paths.length > 0 && paths.every((path) => /\.(md|mdx|rst|adoc)$/i.test(path))) return "docs"
  return WORDS_OF_TYPE.find(([, words]) => words.test(withoutNumber(title)))?.[0] ?? (mendsTests ? "fix" : "feat")
}

/** Whole words, unless the first is too long by itself. */
const shortened = (text: string, most: number): string => {
  if (text.length <= most) return text
  const head = text.slice(0, most + 1)
  return (head.includes(" ") ? head.replace(/[\s,;:]+\S*$/, "") : head.slice(0, most)).toWellFormed()
}

/** Only an ordinary word changes its case: `total()`, `README` and `macOS` are names. */
const cased = (text: string, lowerCase: boolean): string =>
  text.replace(/^\p{L}(?=\p{Ll}*(\s|$))/u, (letter) => (lowerCase ? letter.toLowerCase() : letter.toUpperCase()))

export const subjectOf = (work: Work, habit: Habit): string => {
  const title = withoutNumber(oneLine(work.title))
  const type = TYPE.exec(title)?.[0] ?? (habit.typed ? `${typeOf(work)}: ` : "")
  const words = title.replace(TYPE, "").replace(/\*\*(.+?)\*\*/g, "$1")
  // A title that was cut to fit a terminal ends in half a word.
  const whole = words.replace(/\s\S*…$/, "").replace(/[.。:\s]+$/, "")
  return type + cased(shortened(whole, WIDTH - type.length), habit.lowerCase)
}

/** `actions` are what the agent said that it did. */
export const messageFor = (subject: string, actions: readonly string[]): string => {
  const wrapped = (text: string, width: number): string => Bun.wrapAnsi(text, width, { hard: false })
  const body =
    actions.length === 1
      ? actions.map((action) => wrapped(action, WIDTH))
      : actions.map((action) => `- ${wrapped(action, WIDTH - 2).replaceAll("\n", "\n  ")}`)
  return `${[subject, body.join("\n")].filter(Boolean).join("\n\n")}\n`
}

/** Git keeps branches as files, so `fix/a` cannot stand beside `fix`. */
export const clashes = (name: string, branches: readonly string[]): boolean =>
  branches.some((other) => other === name || other.startsWith(`${name}/`) || name.startsWith(`${other}/`))

/** A name that none of `branches` has, such as `fix/count-quantities`. */
export const branchNameFor = (subject: string, branches: readonly string[]): string => {
  const type = TYPE.exec(subject)?.[1]
  const words = subject.replace(TYPE, "").normalize().toLowerCase().replace(/['’]/g, "")
  const slug = shortened(words.replace(/[^\p{L}\p{N}]+/gu, " ").trim(), 48).replaceAll(" ", "-") || "change"
  const stem = type ? `${type}${branches.includes(type) ? "-" : "/"}${slug}` : slug
  for (let n = 1; ; n++) {
    const name = n === 1 ? stem : `${stem}-${n}`
    if (!clashes(name, branches)) return name
  }
}
