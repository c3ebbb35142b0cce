/** A commit message and a branch name in the manner of the project's own log. */

import { oneLine, someOf } from "../domain/text.ts"
import { withoutNumber } from "../plan/reading/task.ts"

export interface Habit {
  /** Conventional Commits. */
  readonly typed: boolean
  readonly lowerCase: boolean
}

export interface Work {
  /** The loop's title, which may be the cut start of `goal`. */
  readonly title: string
  readonly goal: string
  /** The agent's title. */
  readonly offered?: string | undefined
  readonly paths: readonly string[]
  /** Whether a test that failed at the start passes now. */
  readonly mendsTests: boolean
}

export const TYPE = /^(feat|fix|docs|test|refactor|perf|style|build|ci|chore|revert)(\([^)]*\))?!?:\s+/
const WIDTH = 72
/** A whole sentence is worth a long subject, up to what commitlint takes. */
const LONGEST = 100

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

/** Only what was observed gives a type. The words of a goal do not. */
const typeOf = ({ paths, mendsTests }: Work): string => {
  if (paths.length > 0 && paths.every((path) => /\.(md|mdx|rst|adoc)$/i.test(path))) return "docs: "
  return mendsTests ? "fix: " : ""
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

/** A title may have been cut to fit a terminal, or be the first line of a wrapped paragraph. */
const uncut = ({ title, goal }: Work): string => {
  const start = title.replace(/…$/, "")
  const lines = goal.replace(/\r?\n(?=\p{Ll})/gu, " ").split("\n")
  return lines.map((line) => oneLine(line).replace(/^#+ /, "")).find((line) => line.startsWith(start)) ?? title
}

/** The first sentence, or else as many of its clauses as fit. Only a clause that is too long by itself is cut. */
const opening = (text: string, most: number): string => {
  const segments = [...new Intl.Segmenter("en", { granularity: "sentence" }).segment(text)]
  // A `?` or `!` with no space after it is code.
  const second = segments.find(({ index }) => /[\s。]/.test(text[index - 1] ?? ""))
  const sentence = text.slice(0, second?.index).replace(/[.。:\s]+$/, "")
  if (sentence.length <= most) return sentence
  const ends = [...sentence.matchAll(/(?<!\.\w)[.,;:] | [-–—] | \(/g)].map(({ index }) => index)
  const isClosed = (head: string): boolean =>
    !/[([{]|`/.test(head.replace(/`[^`]*`|\([^)]*\)|\[[^\]]*\]|\{[^}]*\}/g, ""))
  const clause = ends.findLast((at) => at >= 20 && at <= most && isClosed(sentence.slice(0, at)))
  return clause ? sentence.slice(0, clause) : `${shortened(sentence, most - 1)}…`
}

/** Without the quotes or bold that a model puts around a whole line. */
const unwrapped = (title: string): string => title.replace(/^(\*\*|["'`])((?:(?!\1).)+)\1$/, "$2")

export const subjectOf = (work: Work, habit: Habit): string => {
  if (work.offered) return unwrapped(work.offered).replace(/(?<!\.)\.$/, "")
  const title = withoutNumber(uncut(work)).replace(/\*\*(.+?)\*\*/g, "$1")
  const type = TYPE.exec(title)?.[0] ?? (habit.typed ? typeOf(work) : "")
  const [name] = type.split(/\W/)
  const words = title.replace(TYPE, "").replace(/^(\w+):? /, (word, bare) => (bare.toLowerCase() === name ? "" : word))
  const sentence = opening(words, LONGEST - type.length)
  // A Latin word that opens a Korean sentence is a name. With no type, a typed log says nothing of case.
  const keepsCase = /\p{Lo}/u.test(sentence) || (habit.typed && type === "")
  return type + (keepsCase ? sentence : cased(sentence, habit.lowerCase))
}

/** The title over several commits. It has the type that weighs most in a release, of those that they have. */
export const titleOver = (subjects: readonly string[], planTitle: string | undefined, habit: Habit): string => {
  const types = subjects.flatMap((subject) => TYPE.exec(subject)?.[1] ?? [])
  const type = ["feat", "fix", "perf", ...types].find((name) => types.includes(name))
  const breaking = subjects.some((subject) => TYPE.exec(subject)?.[0].includes("!:")) ? "!" : ""
  const named = withoutNumber(
    planTitle ??
      someOf(
        subjects.map((subject) => subject.replace(TYPE, "")),
        1,
      ),
  )
  const title = type && !TYPE.test(named) ? `${type}${breaking}: ${named}` : named
  return subjectOf({ title, goal: "", paths: [], mendsTests: false }, habit)
}

const wrapped = (line: string): string => {
  const [marker = ""] = /^\s*(?:[-*+]|\d+[.)]) /.exec(line) ?? []
  const text = Bun.wrapAnsi(line.slice(marker.length), Math.max(20, WIDTH - marker.length), { hard: false })
  return marker + text.replaceAll("\n", `\n${" ".repeat(marker.length)}`)
}

/** `body` is the prose of the agent's summary, or else what it said that it did. Indented lines are code. */
export const messageFor = (subject: string, body: string): string => {
  const lines = body.split("\n").map((line) => (/^\s+[^\s*+-]/.test(line) ? line : wrapped(line)))
  return `${[subject, lines.join("\n")].filter(Boolean).join("\n\n")}\n`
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
