/** Reading a program's arguments, for the ecosystems that explain their programs. */
import { posix } from "node:path"

/** Stands for the project in an absolute path, such as the value of `$PWD`. */
export const ROOT = "/\u0001project"

/** Stands for a part of a word that only the running shell could know. */
export const UNKNOWN = "\0"

/** A word, said in `folder`, as a path relative to the project. */
export const pathIn = (folder: string, word: string): string =>
  posix.relative(ROOT, posix.resolve(ROOT, folder, word)) || "."

export interface Arguments {
  readonly operands: readonly string[]
  /** Whether an option matches, by its name with its dashes. */
  readonly has: (name: RegExp) => boolean
  readonly values: (name: RegExp) => string[]
}

/**
 * `valued` matches the options that take the next word as their value. With `"first"`, the options end at the first
 * operand, as they do for a program that starts another.
 */
export const readArguments = (args: readonly string[], valued = /^$/, until?: "first"): Arguments => {
  const operands: string[] = []
  const options: [name: string, value: string | undefined][] = []
  const pending = [...args]
  for (let word = pending.shift(); word !== undefined; word = pending.shift()) {
    if (word === "--") operands.push(...pending.splice(0))
    else if (!/^-./.test(word)) operands.push(word, ...(until ? pending.splice(0) : []))
    else {
      const [name = word, joined] = word.split(/=(.*)/s, 2)
      options.push([name, joined ?? (valued.test(name) ? pending.shift() : undefined)])
    }
  }
  return {
    operands,
    has: (name) => options.some(([one]) => name.test(one)),
    values: (name) => options.flatMap(([one, value]) => (name.test(one) ? (value ?? []) : [])),
  }
}
