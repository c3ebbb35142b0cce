/** `find` and `xargs`, which hand files to a program that the command line does not pair them with. */
import { posix } from "node:path"
import type { ProgramCall, ProgramEffect } from "@hermes-loop/core/plugin/program.ts"
import { pathIn, readArguments, UNKNOWN } from "../arguments.ts"

/** The starting files beneath these folders, as the call would spell them. */
export const filesUnder = (folders: readonly string[], { folder, project }: ProgramCall): string[] => {
  const prefixes = folders.map((one) => `${pathIn(folder, one)}/`.replace(/^\.\/$/, ""))
  return [...project.paths]
    .filter((path) => prefixes.some((prefix) => `${path}/`.startsWith(prefix)))
    .map((path) => posix.relative(folder, path))
}

/** As `find` and git match: a star also stands for slashes. */
export const wildcard = (pattern: string): RegExp =>
  new RegExp(
    `^${pattern
      .replace(/^\.\//, "")
      .replace(/[^*?[\]-]+|[*?]/g, (piece) => ({ "*": ".*", "?": "." })[piece] ?? RegExp.escape(piece))
      .replace(/\[(?!.*\])/g, "\\[")}$`,
    "i",
  )

/** A file may match if any one name or path does. Other tests only narrow that, and are left out. */
const found = (call: ProgramCall, expression: readonly string[], roots: readonly string[]): string[] => {
  const tests = expression.flatMap((word, at) => {
    const wanted = /^-i?(name|path)$/.test(word) && !/^(!|-not)$/.test(expression[at - 1] ?? "")
    if (!wanted || expression[at + 2] === "-prune") return []
    const pattern = wildcard(expression[at + 1] ?? "")
    return (path: string): boolean => pattern.test(word.endsWith("name") ? posix.basename(path) : path)
  })
  return filesUnder(roots, call).filter((path) => tests.length === 0 || tests.some((test) => test(path)))
}

const onEach = (command: readonly string[], mark: string, items: readonly string[]): ProgramEffect["starts"] =>
  (items.length > 0 ? items : [UNKNOWN]).map((item) => ({
    words: command.map((word) => word.replaceAll(mark, () => item)),
  }))

export const find = (call: ProgramCall): ProgramEffect => {
  const { args } = call
  const action = args.findIndex((word) => /^-(exec|ok)(dir)?$/.test(word))
  const expression = action < 0 ? args : args.slice(0, action)
  const firstTest = expression.findIndex((word) => /^(-[a-z]|[!(]$)/.test(word))
  const roots = expression.slice(0, firstTest < 0 ? undefined : firstTest).filter((word) => !word.startsWith("-"))
  const files = found(call, expression, roots.length > 0 ? roots : ["."])
  if (action < 0) return { does: "inspects", prints: files }
  const end = args.findIndex((word, at) => at > action && (word === ";" || word === "+"))
  return { starts: onEach(args.slice(action + 1, end < 0 ? undefined : end), "{}", files) }
}

export const xargs = ({ args, input }: ProgramCall): ProgramEffect => {
  const { operands, values } = readArguments(args, /^-[InLPsdEa]$/, "first")
  const mark = values(/^-I$/)[0] ?? args.find((word) => /^-I./.test(word))?.slice(2)
  const command = operands.length > 0 ? operands : ["echo"]
  return { starts: onEach(mark ? command : [...command, "{}"], mark ?? "{}", input ?? []) }
}
