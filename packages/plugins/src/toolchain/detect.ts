import { existsSync, readdirSync, readFileSync } from "node:fs"
import { dirname, join, relative } from "node:path"
import type { Ecosystem, ProjectFiles } from "@hermes-loop/core/plugin/ecosystem.ts"
import { withBuiltIn } from "../ecosystems/index.ts"

const TEST_FOLDERS = ["test", "tests", "src", "__tests__"]

const orElse = <A>(attempt: () => A, fallback: A): A => {
  try {
    return attempt()
  } catch {
    return fallback
  }
}

/** `.`, `..` and so on, up to the repository's top level. Outside a repository nothing above belongs to the project. */
const foldersUp = (cwd: string): string[] => {
  const folders = ["."]
  for (let folder = cwd; !existsSync(join(folder, ".git")); folder = dirname(folder)) {
    if (folder === dirname(folder)) return ["."]
    folders.push(relative(cwd, dirname(folder)))
  }
  return folders
}

export const projectAt = (cwd: string): ProjectFiles => {
  const list = (folder: string, recursive: boolean): string[] =>
    orElse(() => readdirSync(join(cwd, folder), { recursive, encoding: "utf8" }), [])
  return {
    has: (...paths) => paths.some((path) => existsSync(join(cwd, path))),
    nearest: (...paths) =>
      foldersUp(cwd)
        .flatMap((up) => paths.map((path) => join(up, path)))
        .find((path) => existsSync(join(cwd, path))),
    read: (path) => orElse(() => readFileSync(join(cwd, path), "utf8").replace(/^\uFEFF/, ""), ""),
    list: (folder) => list(folder, false),
    holds: (name) =>
      [".", ...TEST_FOLDERS].some((folder) => list(folder, folder !== ".").some((file) => name.test(file))),
  }
}

/** The project's own test command, from its files alone. */
export const detectTestCommand = (cwd: string, registered?: readonly Ecosystem[]): string | undefined => {
  const project = projectAt(cwd)
  for (const ecosystem of withBuiltIn(registered)) {
    const command = ecosystem.detect?.(project)
    if (command) return command
  }
  return undefined
}
