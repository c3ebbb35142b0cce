/** The shell commands that an agent may run, before each adapter puts them in its CLI's own terms. */
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import type { AgentContext } from "@hermes-loop/core/plugin/agent.ts"
import { parseShell } from "../ecosystems/shell/parse.ts"
import { quote } from "../runners/quote.ts"
import { wordsIn } from "../words/agents.ts"
import { READS_GIT } from "./policy/commands.ts"
import { otherFolders } from "./policy/paths.ts"

/** All that decides what an agent may do. It is plain data, so that a hook in another process can judge by it. */
export type Limits = Pick<
  AgentContext,
  "cwd" | "goalFile" | "notesFile" | "permissions" | "grants" | "allow" | "writable" | "sandbox"
>

export interface Grant {
  readonly command: string
  /** What may follow: further arguments, or any text, as after `node test/`. */
  readonly rest: "nothing" | "arguments" | "text"
}

const VIEWERS = ["ls", "pwd", "cat", "head", "tail", "wc", "grep", "tree", "stat", "file", "du", "nl"]
const FILTERS = [
  ...["echo", "printf", "true", "test", "[", "which", "diff", "cut", "tr", "sort", "uniq", "jq", "rg", "sed -n", "awk"],
  ...["basename", "dirname", "realpath", "date", "sleep", "seq", "comm", "paste", "cmp", "od", "xxd", "sha256sum"],
]
/** Their words do not tell where they write, so they need the sandbox. */
const EDITORS = ["sed", "tee", "patch"]

/** These may name only paths in the project. Each adapter sees to that in its own way. */
export const FILE_COMMANDS = ["cd", "mkdir", "touch", "cp", "mv", "rm", "rmdir", "chmod"]

const withArguments = (command: string): Grant => ({ command, rest: "arguments" })

/** For CLIs that do not let these through by themselves. Models pipe most commands into one. */
export const viewersOf = ({ permissions, sandbox, goalFile }: Limits): Grant[] => {
  if (permissions === "developer") return [...VIEWERS, ...FILTERS, ...(sandbox ? EDITORS : [])].map(withArguments)
  // With no goal file it works in a throwaway checkout, and reading is most of its job. `awk` can start a program.
  const filters = permissions === "narrow" && !goalFile ? FILTERS.filter((one) => one !== "awk") : []
  return [...VIEWERS, ...filters].map(withArguments)
}

/** Arguments go at the end of a line, so `rm -rf dist && make` does not grant `rm -rf dist ~`. */
export const grantsOf = (line: string): readonly Grant[] => {
  const script = parseShell(line)
  // The pieces of a loop or a substitution are not safe to allow by themselves.
  const commands = script.plain ? script.commands : []
  const parts = commands.flatMap(({ text, withoutRedirections }, index) =>
    [...new Set([text, withoutRedirections])].map(
      (command): Grant => ({ command, rest: index === commands.length - 1 ? "arguments" : "nothing" }),
    ),
  )
  return commands.some(({ text }) => text === line) ? parts : [{ command: line, rest: "nothing" }, ...parts]
}

const fromPattern = (pattern: string): Grant => {
  if (pattern.endsWith(" *")) return withArguments(pattern.slice(0, -2))
  return pattern.endsWith("*") ? { command: pattern.slice(0, -1), rest: "text" } : { command: pattern, rest: "nothing" }
}

export const grantsIn = (ctx: Limits): Grant[] => {
  const git = [
    ...READS_GIT,
    "branch --show-current",
    ...(ctx.permissions === "read-only" ? [] : ["mv", "rm", "restore"]),
  ]
  return [
    ...git.map((one) => withArguments(`git ${one}`)),
    ...ctx.grants.map(fromPattern),
    ...ctx.allow.flatMap(grantsOf),
  ]
}

/** `sh FILE` lists the lines, and `sh FILE 2` runs the second. */
export const runnerScript = (cwd: string, lines: readonly string[]): string =>
  [
    `cd ${quote(cwd)} || exit`,
    'case "$1" in',
    ...lines.map((line, index) => `${index + 1}) exec sh -c ${quote(line)} ;;`),
    `*) printf '%s\\n' ${lines.map((line, index) => quote(`${index + 1}: ${line}`)).join(" ")} ;;`,
    "esac\n",
  ].join("\n")

const MOST_NAMED = 600

/** `npm run (test|lint), node -e`: the grants in few words. Paths into node_modules and bare interpreters only repeat others. */
const summary = (patterns: readonly string[]): string => {
  const commands = new Set(
    patterns
      .map((one) => one.replace(/ -?\*$/, ""))
      .filter((one) => !/^\S*node_modules\/|^(node|.*python3?)( -)?$/.test(one)),
  )
  const byStart = Map.groupBy(commands, (command) => command.slice(0, command.lastIndexOf(" ") + 1))
  const text = [...byStart]
    .map(([start, group]) =>
      group.length > 1 && start
        ? `${start}(${group.map((one) => one.slice(start.length)).join("|")})`
        : group.join(", "),
    )
    .join(", ")
  return text.length > MOST_NAMED ? `${text.slice(0, MOST_NAMED)}…` : text
}

/** What a model is told of the grants, so that it spends no turn on finding out. */
export const describeGrants = (ctx: AgentContext): string[] => {
  const say = wordsIn(ctx.lang)
  // The prompt of a reviewer, an examiner or a planner says what it may do.
  if (ctx.permissions === "read-only" || !ctx.goalFile) return []
  const mayRun = say.mayRun(summary(ctx.grants))
  if (ctx.permissions === "narrow") return [mayRun]
  return [...(ctx.sandbox ? [say.mayDevelop] : []), mayRun, say.mayManageFiles(otherFolders(ctx).join(", "))]
}

const hasSyntax = (line: string): boolean => !/^[\w./-]+(?: [\w./:=@-]+)*$/.test(line)

/**
 * Each CLI refuses some lines whatever its rules say, such as one with `$(…)`. So that every check can be run, those
 * that `mayBeRefused` are also offered through a script, which lies where the agent cannot edit it.
 */
export const grant = (
  ctx: AgentContext,
  mayBeRefused: (line: string) => boolean = hasSyntax,
): { readonly limits: Limits; readonly notes: readonly string[] } => {
  const { cwd, goalFile, notesFile, permissions, grants, allow, writable, sandbox } = ctx
  const limits: Limits = { cwd, goalFile, notesFile, permissions, grants, allow, writable, sandbox }
  const notes = describeGrants(ctx)
  const doubtful = ctx.allow.filter((line) => hasSyntax(line) || mayBeRefused(line))
  if (doubtful.length === 0) return { limits, notes }

  const script = join(ctx.tmp, "allowed.sh")
  writeFileSync(script, runnerScript(ctx.cwd, doubtful))
  const command = `sh ${quote(script)}`
  return { limits: { ...limits, allow: [...allow, command] }, notes: [...notes, wordsIn(ctx.lang).runner(command)] }
}
