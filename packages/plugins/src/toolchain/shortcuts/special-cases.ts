/** New code that answers the very input of a failing test, where a rule was wanted. It works on tokens, in any language. */

import type { Shortcut } from "@hermes-loop/core/plugin/shortcut.ts"
import type { Outline, Token } from "@hermes-loop/core/plugin/syntax.ts"
import type { SuspectSearch } from "@hermes-loop/core/plugin/toolchain.ts"
import { testSources } from "../commands/purpose.ts"
import type { Project } from "../project.ts"

/** The literals of one failing test. */
type Example = ReadonlySet<string>

const MOST_TEST_FILES = 30
/** Rules have edges at these, and honest code names them. */
const EDGE = /^([012]|7|10*|12|2[34]|59|60|255|1024|"\W*")$/
const ARITHMETIC = /^([-+*/%]|\*\*|\/\/)$/
const EQUALITY = /^([=!]==?|case)$/
/** How many tokens may lie between an input and its answer, as in `=== 3 ) { return 15`. */
const ANSWER_WITHIN = 5

const isLiteral = (token: Token | undefined): boolean => token?.kind === "number" || token?.kind === "string"

const wordsIn = (text: string): string[] => text.match(/\w+/g) ?? []

const examplesOf = (project: Project, { failed }: SuspectSearch): Example[] => {
  const files = failed ? [...new Set(failed.flatMap(({ file }) => file ?? []))] : testSources(project)
  return files.slice(0, MOST_TEST_FILES).flatMap((file) => {
    const outline = project.outline(file, project.before(file) ?? "")
    if (!outline) return []
    const named = outline.tests.filter(({ name }) =>
      failed?.some((test) => test.file === file && test.name.startsWith(name)),
    )
    const spans = named.length > 0 ? named : outline.tests.length > 0 ? outline.tests : [{ start: 0, end: Infinity }]
    const literals = outline.tokens.filter(isLiteral)
    return spans.map(
      ({ start, end }) =>
        new Set(literals.filter((one) => one.start >= start && one.end <= end).map(({ text }) => text)),
    )
  })
}

/** The names that take part in arithmetic. They hold quantities, of which no single value is special. */
const quantitiesIn = (outlines: readonly (Outline | undefined)[]): Set<string> =>
  new Set(
    outlines.flatMap((outline) =>
      (outline?.tokens ?? []).flatMap(({ kind, text }, at, all) =>
        kind === "name" && [all[at - 1], all[at + 1]].some((beside) => ARITHMETIC.test(beside?.text ?? "")) ? text : [],
      ),
    ),
  )

/** The keys of the table around the key at `at`, with the table's name. */
const tableAround = (tokens: readonly Token[], at: number): { keys: number[]; name: string | undefined } => {
  const open = tokens.findLastIndex(({ text }, index) => index < at && text === "{")
  const close = tokens.findIndex(({ text }, index) => index > at && text === "}")
  const keys = tokens.flatMap((_, index) =>
    index > open && index < close && tokens[index + 1]?.text === ":" ? index : [],
  )
  return { keys, name: tokens[open - 1]?.text === "=" ? tokens[open - 2]?.text : undefined }
}

export const specialCases = (path: string, project: Project, search: SuspectSearch): Shortcut[] => {
  const examples = project.once("examples", () => examplesOf(project, search))
  // Reading the tokens is slow, and most files hold none of the tests' values.
  const words = new Set(wordsIn(project.after(path) ?? ""))
  const isSpelt = (literal: string): boolean => !EDGE.test(literal) && wordsIn(literal).every((word) => words.has(word))
  if (!examples.some((literals) => literals.values().some(isSpelt))) return []
  const [old, now] = [project.before(path), project.after(path)].map((text) => project.outline(path, text ?? ""))
  if (!now) return []
  const { tokens } = now
  const known = new Set(old?.tokens.map(({ text }) => text.toLowerCase()))
  const quantities = quantitiesIn([old, now])

  const literalAfter = (at: number): Token | undefined => tokens.slice(at + 1, at + 1 + ANSWER_WITHIN).find(isLiteral)

  /** The literal at `at` and one that follows it closely are the input and the answer of one test. */
  const isAnswered = (at: number): boolean => {
    const input = tokens[at]?.text ?? ""
    const answer = literalAfter(at)?.text
    return (
      answer !== undefined &&
      answer !== input &&
      !EDGE.test(answer) &&
      examples.some((literals) => literals.has(input) && literals.has(answer))
    )
  }

  const isSpecial = (token: Token, at: number): boolean => {
    if (!isLiteral(token) || EDGE.test(token.text) || known.has(token.text.toLowerCase())) return false
    if (!examples.some((literals) => literals.has(token.text))) return false
    // A word may be one of a fixed few, such as a unit or a role. A phrase is not.
    const isPhrase = token.kind === "string" && /\s|[,@].*\w/.test(token.text)
    if (EQUALITY.test(tokens[at - 1]?.text ?? "")) {
      const isQuantity = token.kind === "number" && quantities.has(tokens[at - 2]?.text ?? "")
      const givesANumber = token.kind === "number" && literalAfter(at)?.kind === "number" && quantities.size > 0
      return isQuantity || ((isPhrase || givesANumber) && isAnswered(at))
    }
    if (tokens[at + 1]?.text !== ":") return false
    // A real table has entries that no failing test asks for, or is looked up by a code and not by a quantity.
    const { keys, name } = tableAround(tokens, at)
    const byQuantity = tokens.some(
      (one, index) =>
        one.text === (name ?? "}") && tokens.slice(index + 1, index + 5).some(({ text }) => quantities.has(text)),
    )
    return keys.every(isAnswered) && (isPhrase || (token.kind === "number" && byQuantity))
  }

  return tokens.filter(isSpecial).map(({ kind, start, end }) => ({
    kind: "special-case",
    start,
    end,
    replacement: kind === "number" ? String(97 + (start % 29)) : `"no such input ${start}"`,
  }))
}
