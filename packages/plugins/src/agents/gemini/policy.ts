/**
 * The limits as Gemini CLI's rules, since it takes no hook for one call and so cannot ask the judge.
 * A pattern is matched against the command as a JSON string. It cannot look ahead, and
 * is dropped if any group holds a quantifier, so each below is a repetition of pieces of fixed length.
 */
import { statSync } from "node:fs"
import { basename, dirname, join } from "node:path"
import { FILE_COMMANDS, type Grant, grantsIn, grantsOf, type Limits, viewersOf } from "../grants.ts"
import * as commands from "../policy/commands.ts"
import { judgeLine } from "../policy/judge.ts"
import { otherFolders } from "../policy/paths.ts"

type Rule = Readonly<Record<string, string | number | boolean | readonly string[]>>

/** Of the rules that match, the highest wins. */
const PRIORITY = { quoted: 1, ownProgram: 2, harmful: 3, granted: 4, careless: 5, asked: 6, outside: 7, never: 999 }

const SHELL = "run_shell_command"

/** By its code, since even an escaped `*` or `?` is taken for a quantifier. */
const literal = (text: string): string =>
  JSON.stringify(text)
    .slice(1, -1)
    .replace(/[\\^$.*+?()[\]{}|]/g, (sign) => `\\x${sign.charCodeAt(0).toString(16)}`)

const QUOTE = String.raw`(|'|\\")`
/** What ends a word, expands, or could begin a `..`. */
const SPECIAL = String.raw`\s"\\$\x60.=;&|<>\x7b`

/** The start of a path that lies in the project or is one of the loop's own files. */
const insideStart = (ctx: Limits): string => {
  const roots = [`${ctx.cwd}/`, ctx.notesFile, ctx.goalFile, ...otherFolders(ctx).map((folder) => `${folder}/`)]
    .filter(Boolean)
    .map(literal)
  return String.raw`${QUOTE}(${roots.join("|")}|[^/~'\x28${SPECIAL}]|\.[^${SPECIAL}])`
}

/** The rest of a line, in which each `>` writes inside the project, to another stream or to nothing. */
const safeRest = (ctx: Limits): string => {
  const targets = ["&[0-9]", "/dev/null", ...(ctx.permissions === "read-only" ? [] : [insideStart(ctx)])]
  return String.raw`([^>"\\]|\\.|(>|>>)(| )(${targets.join("|")}))*"`
}

/** A file command whose operands all lie in the project. */
const fileCommand = (ctx: Limits): string =>
  String.raw`(${FILE_COMMANDS.join("|")})( ${insideStart(ctx)}|(|\.)[^${SPECIAL}]|\\")*(| \.| ${QUOTE}${literal(ctx.cwd)}${QUOTE})`

/** What may stand between a command and the rest of its line. Each of a line's commands is then judged by itself. */
const NEXT = { nothing: String.raw`(| | 2>&1| 2>&1 | 2>/dev/null| 2>/dev/null )([;&|<]|\\n)`, arguments: " ", text: "" }

const allow = (start: string, rest: Grant["rest"], ctx: Limits, priority: number = PRIORITY.granted): Rule => ({
  toolName: SHELL,
  decision: "allow",
  priority,
  allowRedirection: true,
  commandRegex: `${start}(| 2>&1| 2>/dev/null)"|${start}${NEXT[rest]}${safeRest(ctx)}`,
})

const denyTools = (toolName: readonly string[], priority: number): Rule => ({ toolName, decision: "deny", priority })

const denyCommand = (commandRegex: string, priority: number): Rule => ({
  toolName: SHELL,
  commandRegex,
  decision: "deny",
  priority,
})

const toToml = (rule: Rule): string =>
  ["[[rule]]", ...Object.entries(rule).map(([key, value]) => `${key} = ${JSON.stringify(value)}`), ""].join("\n")

const anyOf = (texts: readonly string[]): string => `(${texts.map(literal).join("|")})`

/**
 * Between them these match each line that starts with none of the texts. There is one for each place at which a line can
 * part from them, since a single pattern would be dropped for its length.
 */
const noneOf = (texts: readonly string[], start = ""): string[] => {
  if (texts.includes(start)) return []
  const byLetter = Map.groupBy(texts, (text) => [...text.slice(start.length)][0] ?? "")
  return [
    `${literal(start)}[^${[...byLetter.keys()].map(literal).join("").replaceAll("-", "\\-")}]`,
    ...[...byLetter].flatMap(([letter, group]) => noneOf(group, start + letter)),
  ]
}

/** The person's own rules may allow the checks and their MCP servers. A reviewer gets neither. */
const nothingBut = (grants: readonly Grant[]): Rule[] => [
  ...noneOf(grants.map(({ command }) => command)).map((pattern) => denyCommand(pattern, PRIORITY.never)),
  denyTools(["mcp_*"], PRIORITY.never),
]

/** What may start another command. */
const WRAPPED = String.raw`(|timeout (\d|\d\d|\d\d\d|\d\d\d\d)(|s|m) |time )(|uv run |poetry run |bundle exec )`
const INTERPRETED = String.raw`${WRAPPED}(|\.venv/bin/|venv/bin/)${anyOf(commands.INTERPRETERS)} `

const MOST_PROGRAMS = 100

/** The ways to start the project's executables and Python packages that the judge allows. */
const ownPrograms = (ctx: Limits): string[] => {
  const found = (pattern: string): string[] => [...new Bun.Glob(pattern).scanSync(ctx.cwd)].slice(0, MOST_PROGRAMS)
  const files = ["*", "bin/*", "scripts/*"].flatMap(found).filter((path) => /^\w[\w./-]*$/.test(path))
  const executables = files.filter((path) => statSync(join(ctx.cwd, path)).mode & 0o100)
  const packages = ["*/__init__.py", "src/*/__init__.py"].flatMap(found).map((path) => basename(dirname(path)))
  return [
    ...executables.flatMap((path) => [`./${path}`, ...(path.includes("/") ? [path] : [])]),
    ...files.filter((path) => path.endsWith(".sh")).flatMap((path) => [`sh ${path}`, `bash ${path}`]),
    ...packages.flatMap((name) => [`python -m ${name}`, `python3 -m ${name}`]),
  ].filter((line) => judgeLine(ctx, line) === "allowed")
}

/** What a developer may do once the sandbox is there. */
const inTheSandbox = (ctx: Limits): Rule[] => {
  const may = (start: string, rest: Grant["rest"]): Rule => allow(start, rest, ctx, PRIORITY.ownProgram)
  const mayNot = (pattern: string): Rule => denyCommand(pattern, PRIORITY.harmful)
  const started = `(${INTERPRETED}|${WRAPPED})`
  const harm = anyOf([...commands.CHANGES_DATA, ...commands.DESTROYS, "deploy", "publish", "release", "push", "upload"])
  const installing = String.raw`(|\.venv/bin/)${anyOf(commands.INSTALLS)}`
  const frameworks = Object.entries(commands.FRAMEWORKS)
  return [
    may(String.raw`${INTERPRETED}(|\./)\w[\w-]*[./]`, "text"),
    may(String.raw`${WRAPPED}\./(build|dist|out|target)/`, "text"),
    ...[...ownPrograms(ctx), ...commands.RUNS_THE_PROJECT, "go run ."].map((line) =>
      may(WRAPPED + literal(line), "arguments"),
    ),
    allow(installing, "arguments", ctx),
    mayNot(String.raw`[^;&|]*(\b|_)${harm}(\b|_)`),
    mayNot(String.raw`${INTERPRETED}(/|(|\./)node_modules/)|${INTERPRETED}\S*\.\./`),
    denyCommand(`${installing}.*( ${anyOf(commands.NOT_THE_PROJECTS)}|://| git(|hub)[:+@])`, PRIORITY.careless),
    mayNot(String.raw`${started}[\w./-]*\b${anyOf(frameworks.map(([name]) => name))} `),
    ...frameworks.map(([name, subcommands]) =>
      allow(String.raw`${started}(|\./)(|bin/)${literal(name)} ${anyOf(subcommands)}`, "arguments", ctx),
    ),
  ]
}

export const policyOf = (ctx: Limits): string => {
  const develops = ctx.permissions === "developer"
  const find: Grant = { command: "find", rest: "arguments" }
  const grants = [...grantsIn(ctx), ...viewersOf(ctx), find]
  const open = grants.flatMap(({ command, rest }) => (rest === "arguments" ? command : []))
  const rules: Rule[] = [
    ...grants.map(({ command, rest }) => allow(WRAPPED + literal(command), rest, ctx)),
    ...ctx.allow.flatMap(grantsOf).map(({ command, rest }) => allow(literal(command), rest, ctx, PRIORITY.asked)),
    ...(develops ? [allow(fileCommand(ctx), "nothing", ctx)] : []),
    ...(develops && ctx.sandbox ? inTheSandbox(ctx) : []),
    // For a `>` inside quotes. Under this rule Gemini CLI itself refuses a real redirection.
    { toolName: SHELL, decision: "allow", priority: PRIORITY.quoted, commandPrefix: open },
    denyCommand(`${WRAPPED}find .* -(delete|exec|ok|fprint|fls)`, PRIORITY.careless),
    denyCommand(String.raw`git restore.* (\.|\./|:/)("| )|git restore.*(\x2a|/"|/ )`, PRIORITY.careless),
    // A name with neither a dot nor a capital may be a folder's.
    denyCommand(`git restore[^;&|]*[ /][a-z0-9_][a-z0-9_-]*("| )`, PRIORITY.careless),
    // Git's folder and the loop's, a pattern that may stand for them, and the whole project.
    denyCommand(String.raw`(rm|rmdir|mv|cd)\b.*[ /'"]\.(git|hermes)([ /'"]|\\)`, PRIORITY.careless),
    denyCommand(String.raw`${anyOf(FILE_COMMANDS)}\b[^;&|]*\.git/|.*> *\S*\.git/`, PRIORITY.careless),
    denyCommand(String.raw`(rm|rmdir|mv)\b.*[ /]\.\w*(\x2a|\x3f|\x5b)`, PRIORITY.careless),
    denyCommand(String.raw`rm\b.* ${QUOTE}(\.|${literal(ctx.cwd)})(|/)${QUOTE}("| )`, PRIORITY.careless),
    // A redirection that climbs out again, and `cd` to the home folder.
    denyCommand(String.raw`.*[^=]> *[\w./-]*\.\./|cd"|cd -`, PRIORITY.outside),
    denyCommand(String.raw`git push\b|git -.* push\b`, PRIORITY.never),
    ...(ctx.goalFile ? [] : nothingBut(grants)),
    // Leaving plan mode turns on the mode that allows everything.
    denyTools(["enter_plan_mode", "exit_plan_mode"], PRIORITY.never),
    denyTools(["web_fetch"], 0),
    ...(ctx.permissions === "read-only" ? [denyTools(["write_file", "replace"], PRIORITY.never)] : []),
  ]
  return rules.map(toToml).join("\n")
}
