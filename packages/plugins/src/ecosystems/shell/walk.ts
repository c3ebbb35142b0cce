/** Goes through a script as the shell would, taking every branch, and hands each program that it starts to a host. */
import { posix } from "node:path"
import type { Assignment, Command, Redirection, SyntaxNode, Word } from "unbash"
import { pathIn, ROOT, UNKNOWN } from "../arguments.ts"
import { expand, joined, plain, type Value } from "./expand.ts"
import { childrenOf, nodesIn, shellTree } from "./parse.ts"

/** What a shell remembers from one command to the next. A subshell has a copy. */
export interface ShellState {
  folder: string
  /** `set -e`. */
  exitsOnError: boolean
  readonly variables: Map<string, Value>
  readonly functions: Map<string, SyntaxNode>
}

/** Where in the script a command stands. */
export interface Position {
  readonly shell: ShellState
  /** Its output is piped, redirected or captured, so something else judges it. */
  readonly observed: boolean
  /** It is left out if an earlier run of the project's code fails. */
  readonly conditional: boolean
  readonly input: Value | undefined
}

export interface Host {
  readonly run: (command: Value & { readonly words: readonly string[] }, at: Position) => Value
  readonly matching: (glob: string, folder: string) => readonly string[]
  readonly writes: (path: string) => void
}

export const newShell = (folder: string, variables: ShellState["variables"] = new Map()): ShellState => ({
  folder,
  exitsOnError: false,
  variables: new Map(variables),
  functions: new Map(),
})

export const inSubshell = (at: Position): Position => ({
  ...at,
  shell: { ...at.shell, variables: new Map(at.shell.variables), functions: new Map(at.shell.functions) },
})

export const setArguments = ({ variables }: ShellState, args: readonly string[]): void => {
  for (const [index, word] of args.entries()) variables.set(String(index + 1), plain([word]))
  for (const all of ["@", "*"]) variables.set(all, plain(args))
}

/** Output that only goes through these is shown or kept, and nothing judges it. */
const onlyShows = (node: SyntaxNode): boolean =>
  node.type === "Command" && /^(tee|cat|head|tail)$/.test(node.name?.value ?? "")

const mayExit = (node: SyntaxNode): boolean =>
  nodesIn(node).some((one) => one.type === "Command" && /^(exit|return)$/.test(one.name?.value ?? ""))

export const walk = (script: string, start: Position, host: Host): Value => {
  const wordOf = (word: Word, at: Position): ReturnType<typeof expand> =>
    expand(word, {
      variable: (name) => (name === "PWD" ? plain([posix.join(ROOT, at.shell.folder)]) : at.shell.variables.get(name)),
      substitute: (inner) => visit(inner, { ...inSubshell(at), observed: true }),
      matching: (glob) => host.matching(glob, at.shell.folder),
    })

  const assign = ({ name, value }: Assignment, at: Position): Value => {
    const assigned = joined((value.type === "Word" ? [value] : value.elements).map((word) => wordOf(word, at)))
    at.shell.variables.set(name, assigned)
    return assigned
  }

  const redirected = (redirects: readonly Redirection[], at: Position): Position => {
    let { input, observed } = at
    for (const redirect of redirects) {
      const target =
        redirect.type === "HereDoc"
          ? plain([redirect.body.text])
          : redirect.target
            ? wordOf(redirect.target, at)
            : plain([])
      const path = pathIn(at.shell.folder, target.words?.[0] ?? "")
      if (redirect.type !== "Redirect") input = target
      else if (redirect.operator === "<") input = joined([target, { ...plain(), files: [path] }])
      else if (!redirect.operator.endsWith("&") && target.words?.[0] !== "/dev/null") {
        host.writes(path)
        observed ||= !/(\b|_)logs?\b/.test(path)
      }
    }
    return { ...at, input, observed }
  }

  /** Undefined for a command that the shell does not handle by itself. */
  const builtIn = ([name = "", ...args]: readonly string[], at: Position): Value | undefined => {
    const { shell } = at
    const [body, target = UNKNOWN] = [shell.functions.get(name), args.find((word) => !word.startsWith("-"))]
    if (body) {
      const inner = inSubshell(at)
      // A function that calls itself is followed once.
      inner.shell.functions.set(name, shellTree(""))
      setArguments(inner.shell, args)
      return visit(body, inner)
    }
    if (name === "cd" || name === "pushd") {
      const folder = pathIn(shell.folder, target)
      if (!folder.includes(UNKNOWN) && !/^(\.\.|~)/.test(folder)) shell.folder = folder
    } else if (name === "set") shell.exitsOnError ||= args.some((word) => /^-\w*e|^errexit$/.test(word))
    else if (name === "read") shell.variables.set(args.at(-1) ?? "", at.input ?? plain())
    else if (!/^(export|local|readonly|declare)$/.test(name)) return undefined
    return plain([])
  }

  const command = (node: Command, outer: Position): Value => {
    const assignments = node.prefix.filter((part) => part.type === "Assignment")
    const at = redirected(node.redirects, node.name && assignments.length > 0 ? inSubshell(outer) : outer)
    const assigned = joined(assignments.map((one) => assign(one, at)))
    if (!node.name) return assigned
    const given = [node.name, ...node.args].map((one) => (one.type === "Word" ? wordOf(one, outer) : assign(one, at)))
    const words = given.flatMap((one) => one.words ?? [])
    return builtIn(words, at) ?? host.run({ ...joined(given), words }, at)
  }

  const inTurn = <A>(
    steps: readonly A[],
    at: Position,
    run: (step: A, at: Position) => Value,
    stops: (step: A) => boolean,
  ): Value => {
    let conditional = at.conditional
    return joined(
      steps.map((step) => {
        const value = run(step, { ...at, conditional })
        conditional ||= value.ran && (at.shell.exitsOnError || stops(step))
        return value
      }),
    )
  }

  const visit = (node: SyntaxNode, at: Position): Value => {
    switch (node.type) {
      case "Command":
        return command(node, at)
      case "Script":
      case "CompoundList":
        return inTurn(node.commands, at, visit, mayExit)
      case "AndOr":
        return inTurn(node.commands, at, visit, (one) => node.operators[node.commands.indexOf(one)] === "&&")
      case "Pipeline": {
        const stage = (input: Value | undefined, one: SyntaxNode, index: number): Value =>
          visit(one, {
            ...inSubshell(at),
            input,
            observed: at.observed || !node.commands.slice(index + 1).every(onlyShows),
          })
        return node.commands.reduce(stage, at.input) ?? plain()
      }
      case "Subshell":
        return visit(node.body, inSubshell(at))
      case "Redirected":
        return visit(node.command, redirected(node.redirects, at))
      case "Function":
        at.shell.functions.set(node.name.value, node.body)
        return plain([])
      case "For":
      case "While": {
        const list = node.type === "For" ? joined((node.wordlist ?? []).map((word) => wordOf(word, at))) : at.input
        const round = (word: string, here: Position): Value => {
          const item = { ...(list ?? plain()), words: [word] }
          if (node.type === "For") here.shell.variables.set(node.name.value, item)
          const clause = node.type === "While" ? [visit(node.clause, { ...here, input: item })] : []
          return joined([...clause, visit(node.body, { ...here, input: undefined })])
        }
        return inTurn(list?.words?.length ? list.words : [UNKNOWN], at, round, () => mayExit(node.body))
      }
      case "TestCommand": {
        const words = nodesIn(node).filter((one) => one.type === "Word")
        const given = joined(words.map((word) => wordOf(word, at)))
        return host.run({ ...given, words: ["test", ...(given.words ?? [])] }, at)
      }
      case "ArithmeticCommand":
        // Bash would calculate here, but a plain `sh` starts two subshells.
        return walk(node.body, inSubshell(at), host)
      case "Word":
        return wordOf(node, at)
      default:
        return joined(childrenOf(node).map((child) => visit(child, at)))
    }
  }

  const tree = shellTree(script)
  // What does not parse may start anything.
  if (tree.errors?.length) host.run({ ...plain(), words: [UNKNOWN] }, start)
  return visit(tree, start)
}
