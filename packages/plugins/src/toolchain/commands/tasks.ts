/** The package scripts and make targets behind a task runner's command line. */
import { posix } from "node:path"
import type { ChangeSet } from "hermes-loop/core"
import { defaultTarget, expanded, MAKEFILES, rulesFor } from "../grafts/makefile.ts"
import { scriptsIn } from "../grafts/manifests.ts"
import { spansPackages } from "./tools.ts"

export interface Task {
  readonly name: string
  readonly folder: string
  /** As a shell script. Empty for a task that the project does not have. */
  readonly body: string
}

const MOST_PACKAGES = 200

const packageTasks = (manifest: string, names: readonly string[], text: string): Task[] => {
  const scripts = scriptsIn(text)
  const matching = (name: string): string[] =>
    name.includes("*") ? Object.keys(scripts).filter((script) => new Bun.Glob(name).match(script)) : [name]
  return names.flatMap(matching).map((name) => ({
    name,
    folder: posix.dirname(manifest),
    body: [`pre${name}`, name, `post${name}`].flatMap((script) => scripts[script] ?? []).join("\n"),
  }))
}

const makeTasks = (makefile: string, names: readonly string[], text: string): Task[] =>
  (names.length > 0 ? names : [defaultTarget(text)]).map((name) => {
    const lines = rulesFor(text, name).flatMap((rule) => {
      const [needs = "", ...recipe] = expanded(rule.replace(/^[^:]*:+/, ""), text).split("\n")
      return [needs.trim() ? `make ${needs}` : "true", ...recipe.map((line) => line.replace(/^\t[@-]*/, ""))]
    })
    return { name, folder: posix.dirname(makefile), body: lines.join("\n") }
  })

export const tasksCalledBy = (line: string, args: readonly string[], folder: string, changes: ChangeSet): Task[] => {
  const make = /^g?make\b/.test(line)
  const fileNames = make ? MAKEFILES : ["package.json"]
  const files = spansPackages(line)
    ? [...changes.startingPaths()].filter((path) => fileNames.includes(posix.basename(path))).slice(0, MOST_PACKAGES)
    : fileNames
        .map((name) => posix.join(folder, name))
        .filter((path, at) => at === 0 || changes.startingPaths().has(path))
  const names = args
    .filter((word) => !/^(-.*|\w+=.*|run|run-script|exec|x)$/.test(word))
    .map((word) => (word === "t" ? "test" : word.replace(/^npm:/, "")))
  return files.flatMap((file) => (make ? makeTasks : packageTasks)(file, names, changes.before(file) ?? ""))
}
