/** The shell commands that an agent may run, before each adapter puts them in its CLI's own terms. */
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import type { AgentContext } from "hermes-loop"
import { quote, simpleCommands, withoutRedirections } from "./shell-line.ts"

export interface Grant {
  readonly command: string
  /** Further arguments may follow. */
  readonly open: boolean
}

const GIT = ["status", "diff", "log", "show", "blame", "ls-files", "rev-parse", "branch --show-current"]

/** For CLIs that do not let these through by themselves. Models pipe most commands into one. */
export const VIEWERS: readonly Grant[] = ["ls", "pwd", "cat", "head", "tail", "wc", "grep"].map((command) => ({
  command,
  open: true,
}))

/** Arguments go at the end of a line, so `rm -rf dist && make` does not grant `rm -rf dist ~`. */
export const grantsOf = (line: string): readonly Grant[] => {
  const commands = simpleCommands(line) ?? []
  const parts = commands.flatMap((typed, index) =>
    [...new Set([typed, withoutRedirections(typed)])].map((command) => ({
      command,
      open: index === commands.length - 1,
    })),
  )
  return commands.includes(line) ? parts : [{ command: line, open: false }, ...parts]
}

const isPlain = (line: string): boolean => /^[\w./-]+(?: [\w./:=@-]+)*$/.test(line)

/** `sh FILE` lists the lines, and `sh FILE 2` runs the second. */
export const runnerScript = (cwd: string, lines: readonly string[]): string =>
  [
    `cd ${quote(cwd)} || exit`,
    'case "$1" in',
    ...lines.map((line, index) => `${index + 1}) exec sh -c ${quote(line)} ;;`),
    `*) printf '%s\\n' ${lines.map((line, index) => quote(`${index + 1}: ${line}`)).join(" ")} ;;`,
    "esac\n",
  ].join("\n")

/**
 * Each CLI refuses some shell syntax whatever its rules say, such as `$(…)`. So that every check can be run, lines
 * with any syntax at all are also offered through a script, which lies where the agent cannot edit it.
 */
export const grant = (ctx: AgentContext): { readonly grants: readonly Grant[]; readonly notes: readonly string[] } => {
  const git = ctx.permissions === "read-only" ? GIT : [...GIT, "mv", "rm"]
  const grants = [...git.map((subcommand) => `git ${subcommand}`), ...ctx.allow].flatMap(grantsOf)
  const intricate = ctx.allow.filter((line) => !isPlain(line))
  if (intricate.length === 0) return { grants, notes: [] }

  const script = join(ctx.tmp, "allowed.sh")
  writeFileSync(script, runnerScript(ctx.cwd, intricate))
  const command = `sh ${quote(script)}`
  return {
    grants: [...grants, { command, open: true }],
    notes: [`If a check is refused as typed, run \`${command}\` to list the checks, then add a number to run one.`],
  }
}
