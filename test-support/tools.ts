import { test } from "bun:test"
import { existsSync } from "node:fs"
import { delimiter, isAbsolute, join } from "node:path"

/** Where `.ci/tools` installs the real runners, linters and agent CLIs. */
export const TOOLS = join(import.meta.dir, "../.tools")
export const TOOL_MODULES = join(TOOLS, "node_modules")
export const TOOL_PATH = [join(TOOL_MODULES, ".bin"), join(TOOLS, "conda/bin"), process.env.PATH].join(delimiter)

/** The tools that need a newer Node, or that would change the others. A test puts them on its PATH itself. */
export const CURRENT = join(TOOLS, "current")
export const pathWith = (...folders: string[]): string =>
  [...folders.flatMap((folder) => [join(folder, "node_modules/.bin"), join(folder, "conda/bin")]), TOOL_PATH].join(
    delimiter,
  )

/** A program on the tests' PATH, or any file by its absolute path. */
export const tool = (name: string): string | null =>
  isAbsolute(name) ? (existsSync(name) ? name : null) : Bun.which(name, { PATH: TOOL_PATH })

/** `needs("go")("name", body)` skips visibly without the tool. Under `.ci/run` it fails instead. */
export const needs =
  (...names: string[]) =>
  (title: string, body: () => unknown): void => {
    const missing = names.filter((name) => tool(name) === null).join(", ")
    if (!missing) test(title, body as () => Promise<void>)
    else if (!process.env.REQUIRE_TOOLS) test.skip(`${title} (needs ${missing})`, () => {})
    else
      test(title, () => {
        throw new Error(`${missing} is not installed: run .ci/tools`)
      })
  }
