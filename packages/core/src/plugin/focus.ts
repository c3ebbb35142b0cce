import { join } from "node:path"
import { groupsOf } from "../domain/ledger.ts"
import type { TestResult } from "./source.ts"

/** The only tests that a run needs. Each runner goes by whichever of the two it can select by. */
export interface Focus {
  /** Absolute paths. */
  readonly files?: readonly string[]
  /** The titles of the tests, and of the groups and parent tests around them. */
  readonly names?: readonly string[]
  /** The titles of the tests alone. */
  readonly titles?: readonly string[]
}

/** A longer list may not fit in a variable of the environment. Without it the runner runs more. */
const MOST_BYTES = 30_000

/** `cwd` is the project's folder as the runners see it. */
export const focusOn = (cwd: string, tests: readonly TestResult[]): Focus => {
  const files = tests.flatMap(({ file }) => (file === undefined ? [] : join(cwd, file)))
  return {
    files: files.length === tests.length ? files : [],
    names: tests.flatMap((test) => [...groupsOf(test), test.name]),
    titles: tests.map(({ name }) => name),
  }
}

const variable = (name: string, values: readonly string[] = []): Record<string, string> => {
  const text = [...new Set(values)].join("\n")
  const fits = Buffer.byteLength(text) <= MOST_BYTES && !values.some((value) => /[\n\0]|^$/.test(value))
  return text && fits ? { [name]: text } : {}
}

/** The variables that ask the runners' hooks for a shorter run. A runner that cannot do so runs everything. */
export const focusEnv = ({ files, names, titles }: Focus): Record<string, string> => ({
  ...variable("HERMES_LOOP_ONLY", files),
  ...variable("HERMES_LOOP_NAMES", names),
  ...variable("HERMES_LOOP_TITLES", titles),
})
