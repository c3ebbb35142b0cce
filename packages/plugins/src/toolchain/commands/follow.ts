/** Follows a command through wrappers, tasks and scripts. The ecosystems say what each program does. */
import { posix } from "node:path"
import type { ProgramEffect } from "@hermes-loop/core/plugin/program.ts"
import { pathIn, ROOT, readArguments, UNKNOWN } from "../../ecosystems/arguments.ts"
import { joined, plain, type Value } from "../../ecosystems/shell/expand.ts"
import { inSubshell, newShell, type Position, setArguments, walk } from "../../ecosystems/shell/walk.ts"
import type { Project } from "../project.ts"
import { atStart, isShellScript } from "../reading.ts"
import { inspect } from "./inspecting.ts"
import { emptyReach, type Reach } from "./reach.ts"
import { roleOf } from "./scripts.ts"

type Command = Value & { readonly words: readonly string[] }

/** How the walk got here. */
interface Route {
  /** The tasks and scripts that are open, so that one which calls itself ends. */
  readonly open: readonly string[]
  readonly script?: string
  readonly building?: boolean
}

const BUILDING = /^(pre|post)?(build|compile|bundle|generate|codegen|all)\b/
const LOADS_A_FILE = /^(-r|--(require|import|preload|loader|config|config-file|setup|env-file|file|rcfile))$/
/** What lies beyond these counts as a command that cannot be followed. */
const [MOST_CALLS, MOST_NESTED] = [5000, 30]

const follow = (command: string, project: Project, onlyBuilds = false): Reach => {
  const reach = emptyReach()
  const files = { paths: project.startingPaths(), read: project.before }
  let calls = 0
  /** The scripts that are judges if nothing runs after them. */
  const ending = new Set<string>()
  const goOn = (): void => {
    for (const file of ending) reach.undecided.add(file)
    ending.clear()
  }

  const inShell = (script: string, at: Position, route: Route): Value =>
    walk(script, at, {
      run: (one, here) => run(one, here, route),
      writes: (path) => reach.written.add(path),
      matching: (glob, folder) => {
        const pattern = new Bun.Glob(pathIn(folder, glob))
        return [...files.paths].filter((path) => pattern.match(path)).map((path) => posix.relative(folder, path))
      },
    })

  const runTasks = ({ tasks = [], inSequence }: ProgramEffect, at: Position, route: Route): Value => {
    let { conditional } = at
    const values = tasks.map(({ name, file, folder, steps, builds }) => {
      const key = `${file} ${name}`
      // A check that calls a task which is not there asks for it to be written.
      if (route.open.includes(key) || (steps.length === 0 && name !== "test")) return plain([])
      const building = route.building || builds || (BUILDING.test(name) && !onlyBuilds)
      const names = reach.tasks.getOrInsert(file, { checking: new Set(), building: new Set() })
      for (const one of [`pre${name}`, name, `post${name}`]) names[building ? "building" : "checking"].add(one)
      const script = steps.map((step) => `(${step}\n)`).join(" && ")
      const there = { ...at, conditional, shell: newShell(folder, at.shell.variables) }
      const value = inShell(script, there, { open: [...route.open, key], building })
      conditional ||= inSequence === true && value.ran
      return value
    })
    return joined(values)
  }

  /** Gives a value if the file is a shell script, whose commands then stand in for it. */
  const runFile = (file: string, { words }: Command, at: Position, route: Route): Value | undefined => {
    const sourced = /^(\.|source)$/.test(words[0] ?? "")
    const observed = at.observed || route.building === true
    const args = words.slice(words.findIndex((word) => word.endsWith(posix.basename(file))) + 1)
    const role = roleOf({ file, observed, sourced, caller: route.script, hasArguments: args.length > 0 }, project)
    const isShell = sourced || isShellScript(atStart(file, project)) || /^(ba)?sh$/.test(words[0] ?? "")
    const isFollowed = isShell && role !== "product" && !route.open.includes(file)
    const value = isFollowed ? runShellScript(file, args, sourced, at, route) : undefined
    const files = { judge: reach.scripts, "judge if last": ending, product: reach.products, unknown: reach.undecided }
    files[role].add(file)
    if (sourced && role === "product") reach.sourced.add(file)
    return value
  }

  const runShellScript = (
    file: string,
    args: readonly string[],
    sourced: boolean,
    at: Position,
    route: Route,
  ): Value => {
    const shell = sourced ? at.shell : newShell(at.shell.folder, at.shell.variables)
    if (!sourced) {
      for (const name of ["0", "BASH_SOURCE"]) shell.variables.set(name, plain([posix.join(ROOT, file)]))
      setArguments(shell, args)
    }
    return inShell(
      atStart(file, project).text.replaceAll("\r\n", "\n"),
      { ...at, shell },
      { ...route, open: [...route.open, file], script: file },
    )
  }

  const run = (command: Command, at: Position, route: Route): Value => {
    const [first = "", ...args] = command.words
    const { folder, variables } = at.shell
    const [, name, assigned = ""] = /^(\w+)=(.*)/s.exec(first) ?? []
    if (name) variables.set(name, plain([assigned]))
    if (name) return run({ ...command, words: args }, at, route)
    if (first === "") return plain([])

    // A folder that is not known is taken to be this one, or that of the script which says it.
    const places = (word: string): string[] =>
      word.startsWith(`${UNKNOWN}/`)
        ? [folder, posix.dirname(route.script ?? ".")].map((one) => pathIn(one, word.slice(2)))
        : [pathIn(folder, word)]
    const existing = (words: readonly string[]): string[] =>
      words.flatMap(places).filter((path) => files.paths.has(path))
    const own = first.includes("/") && !/(^|\/)(\.bin|v?env\/bin|(mvn|gradle)w$)/.test(first) ? existing([first]) : []
    const env = Object.fromEntries([...variables].map(([key, value]) => [key, value.words?.join(" ") ?? UNKNOWN]))
    const call = { program: posix.basename(first), args, env, input: at.input?.words, folder, project: files }
    const isLost = ++calls > MOST_CALLS || route.open.length > MOST_NESTED
    const effect: ProgramEffect = isLost ? {} : own.length > 0 ? { runs: [first] } : project.effectOf(call)
    const inner = { ...route, open: [...route.open, ""] }

    if (effect.script !== undefined) return inShell(effect.script, inSubshell(at), inner)
    if (effect.tasks?.some(({ steps }) => steps.length > 0)) return runTasks(effect, at, route)
    if (effect.tasks) runTasks(effect, at, route)
    if (effect.starts)
      return joined(
        effect.starts.map(({ words, folder: to = "." }) => {
          const there = { ...inSubshell(at), input: effect.starts?.length === 1 ? at.input : undefined }
          there.shell.folder = pathIn(folder, to)
          return run({ ...command, words }, there, route)
        }),
      )

    const given = joined([command, at.input ?? plain()])
    const loads = effect.does === "inspects" ? [] : readArguments(args, LOADS_A_FILE).values(LOADS_A_FILE)
    for (const path of existing([...loads, ...(effect.loads ?? [])])) reach.scripts.add(path)
    const started = existing(effect.runs ?? []).concat(
      effect.runs?.includes("-") ? given.files.filter((path) => files.paths.has(path)) : [],
    )
    const does = effect.does ?? "runs"
    if (does === "runs") goOn()
    const opened = [...new Set(started)].map((file) => runFile(file, command, at, route))
    if (opened.length > 0 && opened.every(Boolean)) return joined(opened.flatMap((value) => value ?? []))

    const paths = command.words.flatMap((word) => places(word.replace(/^--[\w-]+=|^@|::.*/g, "")))
    reach.tools.push({ words: command.words, does, paths, inline: effect.inline, building: route.building === true })
    if (does !== "runs") return inspect(call, effect, given, reach, project)
    const isBuild = route.building || args.some((word) => /^(build|install|ci|sync)$/.test(word))
    reach.stopsEarly ||= at.conditional && !isBuild && !at.observed
    for (const path of given.files) reach.fed.add(path)
    return { ...plain(), ran: !isBuild || at.observed }
  }

  inShell(command, { shell: newShell("."), observed: false, conditional: false, input: undefined }, { open: [] })
  for (const file of ending) reach.scripts.add(file)
  // Making the product is the code's business, unless that is all the check does.
  const checks = reach.tools.some(({ building, words }) => !building && !/^(echo|true)$/.test(words[0] ?? ""))
  return checks || onlyBuilds || reach.tools.length === 0 ? reach : follow(command, project, true)
}

export const reachOf = (command: string, project: Project): Reach =>
  project.once(`reach ${command}`, () => follow(command, project))

/** Whether any check's command has `path` among these of its files. */
export const reached = (
  kind: "scripts" | "products" | "sourced" | "undecided",
  path: string,
  project: Project,
): boolean => project.commands.some((command) => reachOf(command, project)[kind].has(path))

export const allTools = (project: Project): Reach["tools"] =>
  project.once("tools", () => project.commands.flatMap((command) => reachOf(command, project).tools))

export const isGivenToARun = (path: string, project: Project): boolean =>
  allTools(project).some(({ does, paths }) => does === "runs" && paths.includes(path))
