/** Judges one act by the grants: for an agent that asks, and to tell which denials an `--allow` would mend. */
import { existsSync, realpathSync } from "node:fs"
import { basename, dirname, join, relative, resolve } from "node:path"
import type { AgentContext, AgentResult } from "hermes-loop"
import { nodesIn, parseShell, type ShellCommand } from "../ecosystems/shell/parse.ts"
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

const filesWrittenBy = ({ node }: ShellCommand): (string | undefined)[] =>
  nodesIn(node).flatMap((one) => {
    if (one.type !== "Redirect" || !one.operator.includes(">") || /^(\d|-)$/.test(one.target?.text ?? "")) return []
    return [/[$`]/.test(one.target?.text ?? "$") ? undefined : one.target?.value]
  })

const matches = (text: string, { command, rest }: Grant): boolean =>
  text === command || (rest !== "nothing" && text.startsWith(rest === "text" ? command : `${command} `))

const runsGit = ({ words }: ShellCommand, subcommand: string): boolean =>
  words[0] === "git" && (words[1] === subcommand || (Boolean(words[1]?.startsWith("-")) && words.includes(subcommand)))

const judge = (ctx: AgentContext, grants: readonly Grant[], command: ShellCommand): Ruling => {
  if (runsGit(command, "push")) return "forbidden"
  if (grants.some((one) => one.command === command.text)) return "allowed"
  if (!filesWrittenBy(command).every((file) => staysInside(ctx, file))) return "forbidden"
  if (grants.some((one) => matches(command.withoutRedirections, one))) return "allowed"
  if (runsGit(command, "commit")) return "forbidden"
  const [program = "", ...operands] = command.words
  if (!FILE_COMMANDS.includes(program)) return "ungranted"
  if (operands.length === 0 || !operands.every((word) => staysInside(ctx, word?.replace(/^--[\w-]+=/, ""))))
    return "forbidden"
  return ctx.permissions === "developer" ? "allowed" : "ungranted"
}

export const judgeLine = (ctx: AgentContext, line: string): Ruling => {
  const grants = [...grantsIn(ctx), ...viewersOf(ctx)]
  const { commands, plain } = parseShell(line)
  const rulings = commands.map((command) => judge(ctx, grants, command))
  if (commands.some((command) => runsGit(command, "push"))) return "forbidden"
  if (ctx.allow.includes(line)) return "allowed"
  if (rulings.includes("forbidden")) return "forbidden"
  // A redirection of a whole subshell belongs to no one command.
  const whole =
    plain &&
    commands.length > 0 &&
    !/\)\s*[\d&]?>(?!&)/.test(commands.reduce((rest, { text }) => rest.replace(text, ""), line))
  return whole && !rulings.includes("ungranted") ? "allowed" : "ungranted"
}

type Denials = Required<Pick<AgentResult, "denied" | "forbidden">>

/** A command that the grants allow was refused by the CLI for a reason of its own, so no `--allow` helps that either. */
export const sortDenials = (ctx: AgentContext, { denied, forbidden }: Denials): Denials => {
  const { ungranted = [], others = [] } = Object.groupBy(denied, (line) =>
    judgeLine(ctx, line) === "ungranted" ? "ungranted" : "others",
  )
  return { denied: ungranted, forbidden: [...others, ...forbidden.map((act) => act.replace(`${ctx.cwd}/`, ""))] }
}
