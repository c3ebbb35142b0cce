/** Judges one act by the grants: for an agent that asks, and to tell which denials an `--allow` would mend. */
import { existsSync, realpathSync } from "node:fs"
import { basename, dirname, join, relative, resolve } from "node:path"
import type { AgentContext, AgentResult } from "@hermes-loop/core/plugin/agent.ts"
import { nodesIn, parseShell, type ShellCommand, shellTree } from "../ecosystems/shell/parse.ts"
import { FILE_COMMANDS, type Grant, grantsIn, viewersOf } from "./grants.ts"

/** Only what is `ungranted` is worth an `--allow`. */
export type Ruling = "allowed" | "ungranted" | "forbidden"

const real = (path: string): string =>
  existsSync(path) || dirname(path) === path ? realpathSync(path) : join(real(dirname(path)), basename(path))

export const mayWrite = (ctx: AgentContext, path: string): boolean => {
  if (ctx.permissions === "read-only") return false
  const target = real(resolve(ctx.cwd, path))
  const own = [ctx.goalFile, ctx.notesFile].some((file) => real(file) === target)
  return own || !/^(\.\.|\.git)(\/|$)/.test(relative(real(ctx.cwd), target))
}

const staysInside = (ctx: AgentContext, word: string | undefined): boolean =>
  word !== undefined && !word.startsWith("~") && (/^\/dev\/(null|std)/.test(word) || mayWrite(ctx, word))

/** Also those of a whole subshell or loop. One that the person granted with its command is theirs to judge. */
const redirectsOutside = (ctx: AgentContext, line: string, granted: readonly ShellCommand[]): boolean =>
  nodesIn(shellTree(line)).some((node) => {
    if (node.type !== "Redirect" || !node.operator.includes(">")) return false
    const { text = "$", value } = node.target ?? {}
    if (/^(\d|-)$/.test(text) || granted.some((one) => one.node.pos <= node.pos && node.end <= one.node.end))
      return false
    return /[$`]/.test(text) || !staysInside(ctx, value)
  })

const matches = (text: string, { command, rest }: Grant): boolean =>
  text === command || (rest !== "nothing" && text.startsWith(rest === "text" ? command : `${command} `))

const runsGit = ({ words }: ShellCommand, subcommand: string): boolean =>
  words[0] === "git" && (words[1] === subcommand || (Boolean(words[1]?.startsWith("-")) && words.includes(subcommand)))

const judge = (ctx: AgentContext, grants: readonly Grant[], command: ShellCommand): Ruling => {
  if (grants.some((one) => one.command === command.text || matches(command.withoutRedirections, one))) return "allowed"
  if (runsGit(command, "commit")) return "forbidden"
  const [program = "", ...operands] = command.words
  if (!FILE_COMMANDS.includes(program)) return "ungranted"
  if (operands.length === 0 || !operands.every((word) => staysInside(ctx, word?.replace(/^--[\w-]+=/, ""))))
    return "forbidden"
  return ctx.permissions === "developer" ? "allowed" : "ungranted"
}

/** Every command of the line counts, also one in a loop or a substitution. */
export const judgeLine = (ctx: AgentContext, line: string): Ruling => {
  const grants = [...grantsIn(ctx), ...viewersOf(ctx)]
  const { commands, broken } = parseShell(line)
  if (commands.some((command) => runsGit(command, "push"))) return "forbidden"
  if (ctx.allow.includes(line)) return "allowed"
  const asTyped = commands.filter(({ text }) => grants.some(({ command }) => command === text))
  const rulings = commands.map((command) => judge(ctx, grants, command))
  if (rulings.includes("forbidden") || redirectsOutside(ctx, line, asTyped)) return "forbidden"
  return broken || commands.length === 0 || rulings.includes("ungranted") ? "ungranted" : "allowed"
}

type Denials = Required<Pick<AgentResult, "denied" | "forbidden">>

/** A command that the grants allow was refused by the CLI for a reason of its own, so no `--allow` helps that either. */
export const sortDenials = (ctx: AgentContext, { denied, forbidden }: Denials): Denials => {
  const { ungranted = [], others = [] } = Object.groupBy(denied, (line) =>
    judgeLine(ctx, line) === "ungranted" ? "ungranted" : "others",
  )
  return { denied: ungranted, forbidden: [...others, ...forbidden.map((act) => act.replace(`${ctx.cwd}/`, ""))] }
}
