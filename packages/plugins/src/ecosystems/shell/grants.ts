/** Tells a project's tasks for ordinary work from those that ship it, or whose purpose is unknown. */
import { posix } from "node:path"
import type { ProjectFiles } from "@hermes-loop/core/plugin/ecosystem.ts"
import { parseShell } from "./parse.ts"

const ORDINARY =
  /^(tests?|specs?|unit|e2e|integration|cover(age)?|build|compile|bundle|all|lint|format|fmt|prettier|eslint|fix|types?|typecheck|typing|tsc|check|verify|validate|vet)$/
const SHIPS = /^(deploy|publish|release|push|upload|ship|commit|migrate|sudo|gh-pages|np)$/
const REMOTE =
  /^(vercel|netlify|wrangler|firebase|flyctl|heroku|aws|gcloud|az|kubectl|helm|terraform|ssh|scp|rsync|twine|gh)$/

export const partsOf = (name: string): string[] =>
  name.split(/[^A-Za-z\d]+|(?<=[a-z])(?=[A-Z])/).map((part) => part.toLowerCase())

export const namesShipping = (word: string): boolean => [word, ...partsOf(word)].some((part) => SHIPS.test(part))

/** `test:unit` and `format-check` are; `build:deploy` and `seed` are not. */
export const namesOrdinaryWork = (name: string): boolean =>
  ORDINARY.test(partsOf(name)[0] ?? "") && !namesShipping(name)

/** The words of each command in a task's body, without flags. */
export const commandsIn = (body: string): string[][] =>
  parseShell(body).commands.map(({ words }) => words.flatMap((word) => (word && !word.startsWith("-") ? word : [])))

/** By its program or subcommand, or the name of the script that it runs. A test file may have any name. */
export const ships = (words: readonly string[]): boolean =>
  words.some((word) => REMOTE.test(word)) ||
  words
    .slice(0, 4)
    .some(
      (word) =>
        !/(^|\/)(tests?|spec|src|lib)\/|[._](test|spec)\.|(^|\/)test_/.test(word) &&
        namesShipping(posix.basename(word)),
    )

export interface Tasks {
  /** The bodies that run for a task, or none if there is no such task. */
  readonly bodiesOf: (name: string) => readonly string[]
  /** The tasks that a command calls. */
  readonly calledBy: (words: readonly string[]) => readonly string[]
}

/** Whether a task ships, or calls one that does. */
export const taskShips = (name: string, tasks: Tasks, seen = new Set<string>()): boolean => {
  if (seen.has(name)) return false
  seen.add(name)
  return tasks
    .bodiesOf(name)
    .flatMap(commandsIn)
    .some((words) => ships(words) || tasks.calledBy(words).some((called) => taskShips(called, tasks, seen)))
}

export const onPath = (program: string): boolean => Bun.which(program) !== null

/** Each command with any further arguments. */
export const withArguments = (commands: readonly string[]): string[] => commands.map((command) => `${command} *`)

export const grants = ({ list, read }: ProjectFiles): string[] => {
  const scripts = [".", "scripts", "script", "bin"]
    .flatMap((folder) => list(folder).map((name) => posix.join(folder, name)))
    .filter((path) => /^[\w/.-]+\.sh$/.test(path) && namesOrdinaryWork(posix.basename(path)))
    .filter((path) => !commandsIn(read(path)).some(ships))
  return withArguments([
    ...scripts.flatMap((path) => [`./${path}`, `sh ${path}`, `bash ${path}`]),
    ...(scripts.length > 0 ? ["sh -n", "bash -n", ...["shellcheck", "shfmt"].filter(onPath)] : []),
  ])
}
