/** Follows the checks' commands through package scripts, Makefiles and shell scripts, as they were at the start. */
import { posix } from "node:path"
import type { ChangeSet } from "hermes-loop/core"
import { isJudge, isShellScript } from "./scripts.ts"
import { type SimpleCommand, simpleCommands } from "./shell.ts"
import { tasksCalledBy } from "./tasks.ts"
import { isInterpreter, isReader, isShell, isTaskRunner, loadsAFile, runsInlineCode } from "./tools.ts"

export interface Tool {
  /** The command line, starting with the program's base name. */
  readonly line: string
  /** Each of its words, read as a path in the project. */
  readonly paths: readonly string[]
}

export interface Reach {
  /** Package scripts and make targets that the checks run. */
  readonly tasks: Set<string>
  /** Files that the checks run as judges of the code, or load as settings. */
  readonly scripts: Set<string>
  /** Files that the checks run, which may as well be the program under test. */
  readonly programs: Set<string>
  /** The tools that are finally called. */
  readonly tools: Tool[]
}

interface Context {
  readonly folder: string
  readonly level: "check" | "task" | "script"
  /** It is all that the check does. */
  readonly alone: boolean
}

/** Making the product is the code's business, unless that is all the check does. */
const BUILDING = /^(pre|post)?(build|compile|bundle|generate|codegen|all)\b/

const pathIn = (folder: string, word: string): string =>
  posix.join(folder, word.replace(/^\$\{?\w+\}?\//, "").replace(/::.*/, "")).replace(/\/$/, "")

const splitOptions = (words: readonly string[]): string[] =>
  words.flatMap((word) => (/^--[\w-]+=/.test(word) ? word.split(/=(.*)/s, 2) : word))

export const reachOf = (commands: readonly string[], changes: ChangeSet): Reach => {
  const reach: Reach = { tasks: new Set(), scripts: new Set(), programs: new Set(), tools: [] }
  const followed = new Set<string>()
  const isFirstVisit = (key: string): boolean => followed.size < followed.add(key).size
  const exists = (path: string): boolean => changes.startingPaths().has(path)

  /** Gives whether the command called any task. */
  const followTasks = (line: string, operands: readonly string[], { folder, alone }: Context): boolean => {
    const tasks = tasksCalledBy(line, operands, folder, changes)
    for (const task of tasks) {
      // A check that calls a task which is not there asks for it to be written.
      const awaited = task.name !== "test" && !tasks.some(({ name, body }) => name === task.name && body)
      if (awaited || (BUILDING.test(task.name) && !alone)) continue
      for (const name of [`pre${task.name}`, task.name, `post${task.name}`]) reach.tasks.add(name)
      if (task.body && isFirstVisit(`${task.folder} ${task.name}`)) follow(task.body, task.folder, "task")
    }
    return tasks.some(({ body }) => body)
  }

  const followFile = (file: string, sourced: boolean, observed: boolean, { folder, level }: Context): void => {
    const nested = level === "script"
    if (sourced || isJudge({ file, observed, nested }, changes)) {
      const text = changes.before(file) ?? ""
      reach.scripts.add(file)
      if (isShellScript(file, text) && isFirstVisit(file)) follow(text, folder, "script")
    } else if (!observed && !nested) reach.programs.add(file)
  }

  const followCommand = ({ words, observed }: SimpleCommand, context: Context): void => {
    const [first = "", ...args] = splitOptions(words)
    const line = [posix.basename(first), ...args].join(" ")
    const pathOf = (word: string): string => pathIn(context.folder, word)
    if (isShell(line) && /^-\w*c$/.test(args[0] ?? "")) {
      follow(args[1] ?? "", context.folder, context.level)
      return
    }

    const loaded = isReader(line) ? [] : args.filter((_, index) => loadsAFile(args[index - 1] ?? ""))
    for (const path of loaded.map(pathOf).filter(exists)) reach.scripts.add(path)
    const operands = args.filter((word) => !word.startsWith("-") && !loaded.includes(word))
    const module = /^python\S* -m (\S+)/.exec(line)?.[1]?.replaceAll(".", "/")
    const run = [
      first,
      ...(module ? [`${module}.py`] : isInterpreter(line) && !runsInlineCode(line) ? operands.slice(0, 2) : []),
    ]
    // `$(dirname "$0")/other.sh` leaves a word that starts with a slash, and lies beside the script that says it.
    const beside = (word: string): string[] => [...reach.scripts].map((one) => pathIn(posix.dirname(one), word))
    const file = [...run.map(pathOf), ...run.filter((word) => /^[$/]/.test(word)).flatMap(beside)].find(exists)

    if (!file && isTaskRunner(line) && followTasks(line, args, context)) return
    const isOpened = file !== undefined && isShellScript(file, changes.before(file) ?? "")
    if (file) followFile(file, first === "source" || first === ".", observed, context)
    // The commands of a shell script that was followed stand in for it.
    if (!(isOpened && reach.scripts.has(file))) reach.tools.push({ line, paths: [first, ...args].map(pathOf) })
  }

  const follow = (script: string, from: string, level: Context["level"]): void => {
    const all = simpleCommands(script)
    let folder = from
    for (const command of all) {
      const [first, target = "."] = command.words
      if (first !== "cd") followCommand(command, { folder, level, alone: level === "check" && all.length === 1 })
      else if (!/[$~]|^\//.test(target)) folder = pathIn(folder, target)
    }
  }

  for (const command of commands) follow(command, ".", "check")
  return reach
}
