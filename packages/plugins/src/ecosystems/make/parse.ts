/** Reads a Makefile's rules and variables. Both sides of a conditional count. */
import type { Block } from "../edits.ts"

export const MAKEFILES = ["GNUmakefile", "makefile", "Makefile"]

export interface Rule extends Block {
  readonly targets: readonly string[]
  /** As written, with its variables. */
  readonly needs: string
  readonly recipe: readonly (Block & { readonly text: string })[]
}

export interface Variable extends Block {
  readonly name: string
  readonly operator: string
  readonly value: string
}

export interface Makefile {
  readonly rules: readonly Rule[]
  readonly variables: readonly Variable[]
  readonly includes: readonly (Block & { readonly files: string })[]
}

/** A line with those that continue it, or a whole `define`. */
const LINE = /^define [\s\S]*?^endef.*|(?:\\\r?\n|[^\r\n])+/gm
const ASSIGNMENT = /^(?:(?:export|override)\s+)*([^\s:#=]+?)\s*([:+?!]{0,3}=)\s*(.*)/s
const RULE = /^((?:\$\([^)]*\)|[^:#=])+)::?([^;]*)(?:;(.*))?/s

export const parseMakefile = (text: string): Makefile => {
  const [rules, variables, includes]: [Rule[], Variable[], Makefile["includes"][number][]] = [[], [], []]
  for (const { 0: line, index: start } of text.matchAll(LINE)) {
    const end = start + line.length
    const open = line.startsWith("\t") ? rules.pop() : undefined
    const bare = line.replace(/\\\r?\n\s*/g, " ").trim()
    const [, name, operator = "=", value = ""] =
      /^define (\S+)\s*(=)?(.*)\nendef/s.exec(line) ?? ASSIGNMENT.exec(bare.replace(/\s*#.*/, "")) ?? []
    const [, targets, needs = "", inline] = RULE.exec(bare) ?? []
    const [, files] = /^[-s]?include (.*)/.exec(bare) ?? []
    if (open) rules.push({ ...open, end, recipe: [...open.recipe, { start, end, text: line }] })
    else if (name) variables.push({ start, end, name, operator, value })
    else if (files) includes.push({ start, end, files })
    else if (targets && !/^(if|else|endif|vpath)/.test(bare)) {
      const recipe = inline ? [{ start: end - inline.length, end, text: inline }] : []
      rules.push({ start, end, targets: targets.trim().split(/\s+/), needs: needs.replace(/#.*/, "").trim(), recipe })
    }
  }
  return { rules, variables, includes }
}

/** An innermost reference, such as `$(CC)` or `$(wildcard *.c)`. */
const REFERENCE = /\$\(([^()]*)\)|\$\{([^{}]*)\}/g
const DEFAULTS: Readonly<Record<string, string>> = { MAKE: "make", CC: "cc", CXX: "c++", RM: "rm", CURDIR: "\u0003PWD" }
const MOST_NESTED = 12

export const namesIn = (text: string): string[] =>
  [...text.matchAll(REFERENCE)].map(([, round, curly]) => round ?? curly ?? "")

/** `text` as make hands it to the shell. What cannot be worked out becomes a variable that the shell does not know. */
export const expanded = (text: string, { variables }: Makefile): string => {
  const valueIn = (reference: string): string => {
    const [, call, argument] = /^(wildcard|shell|sort|strip) (.*)/s.exec(reference) ?? []
    if (call) return call === "shell" ? `\`${argument}\`` : (argument ?? "")
    if (/[\s:]/.test(reference)) return "\u0003UNKNOWN"
    const assigned = variables.filter(({ name }) => name === reference)
    const value = assigned.reduce(
      (so, { operator, value }) => (operator === "+=" ? `${so} ${value}` : operator === "?=" ? so || value : value),
      "",
    )
    return (assigned.length > 0 ? value : (DEFAULTS[reference] ?? "")).replaceAll("$$", "\u0003")
  }
  let result = text.replaceAll("$$", "\u0003")
  for (let depth = 0; depth < MOST_NESTED && result.length < 100_000; depth++)
    result = result.replace(REFERENCE, (_, round, curly) => valueIn(round ?? curly))
  return result.replaceAll("\u0003", "$")
}

export const makes = (rule: Rule, target: string, makefile: Makefile): boolean =>
  (rule.targets.some((one) => one.includes("$"))
    ? expanded(rule.targets.join(" "), makefile).split(/\s+/)
    : rule.targets
  ).some((one) => {
    const [before = "", after] = one.split("%")
    return after === undefined ? one === target : one !== "%" && target.startsWith(before) && target.endsWith(after)
  })
