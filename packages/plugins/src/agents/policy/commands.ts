/** What a command does, as far as its words tell. A word that only the shell can work out is undefined. */
import { existsSync, readFileSync, statSync } from "node:fs"
import { basename, join } from "node:path"
import { commandsIn, namesShipping, partsOf, ships } from "../../ecosystems/shell/grants.ts"
import { parseShell } from "../../ecosystems/shell/parse.ts"
import { isShellScript } from "../../toolchain/reading.ts"

export type Words = readonly (string | undefined)[]

const isFlag = (word: string | undefined): boolean => word?.startsWith("-") === true

export const operandsOf = (words: Words): Words => words.slice(1).filter((word) => !isFlag(word))

const startsWith = (words: Words, command: string): boolean =>
  command.split(" ").every((word, at) => words[at] === word)

/** These run the command that follows their flags, numbers and variables. */
export const WRAPPERS = ["timeout", "time", "nice", "env", "xargs", "uv run", "poetry run", "pipenv run", "bundle exec"]
const BEFORE_THE_COMMAND = /^(-|[\d.]+[smh]?$|\w+=|\{\}$)/
const SHELLS = ["sh", "bash", "zsh"]

/** The commands that this one only starts. Undefined if it does something itself. */
export const startedBy = (words: Words): Words[] | undefined => {
  const wrapper = WRAPPERS.find((one) => startsWith(words, one))
  if (!wrapper) return words[0] === "find" ? startedByFind(words) : undefined
  // These two flags change the folder.
  if (words.some((word) => /^(-C$|--chdir|--directory)/.test(word ?? "")) && words[0] !== "timeout") return undefined
  const rest = words.slice(wrapper.split(" ").length)
  const start = rest.findIndex((word) => !BEFORE_THE_COMMAND.test(word ?? ""))
  return start < 0 ? undefined : [[...rest.slice(start), ...(wrapper === "xargs" ? [undefined] : [])]]
}

const startedByFind = (words: Words): Words[] =>
  words.flatMap((word, at): Words[] => {
    if (word === "-delete") return [["rm", undefined]]
    if (/^-f(print|ls)/.test(word ?? "")) return [["touch", words[at + 1]]]
    if (!/^-(exec|ok)(dir)?$/.test(word ?? "")) return []
    const end = words.findIndex((one, index) => index > at && (one === ";" || one === "+"))
    return [words.slice(at + 1, end < 0 ? undefined : end).map((one) => (one?.includes("{}") ? undefined : one))]
  })

/** The line in `sh -c LINE`. */
export const lineIn = ([program = "", flag = "", line]: Words): string | undefined =>
  SHELLS.includes(program) && /^-[elu]*c$/.test(flag) ? line : undefined

const GIT_FLAGS_WITH_A_VALUE = ["-C", "-c", "--git-dir", "--work-tree"]

export const gitSubcommand = (words: Words): string | undefined =>
  words[0] === "git"
    ? words.find((word, at) => at > 0 && !isFlag(word) && !GIT_FLAGS_WITH_A_VALUE.includes(words[at - 1] ?? ""))
    : undefined

export const READS_GIT = [
  ...["status", "diff", "log", "show", "blame", "grep", "shortlog", "describe"],
  ...["ls-files", "ls-tree", "cat-file", "rev-parse", "rev-list", "merge-base", "check-ignore"],
]

/** Also after `--no-pager` or `-C FOLDER`. A setting from `-c` could start any program. */
export const readsGit = (words: Words): boolean => {
  const subcommand = gitSubcommand(words) ?? ""
  return READS_GIT.includes(subcommand) && !words.slice(0, words.indexOf(subcommand)).includes("-c")
}

/** Words in the name of a script or a subcommand that change a database. */
export const CHANGES_DATA = ["migrate", "seed", "seeds", "loaddata", "rollback"]
export const DESTROYS = "flush flushall flushdb drop dropdb truncate wipe purge prune reset destroy delete".split(" ")

const mayDoHarm = (words: Words): boolean =>
  words
    .filter((word) => !isFlag(word))
    .slice(0, 4)
    .map((word) => basename(word ?? ""))
    .some((name) => namesShipping(name) || partsOf(name).some((part) => [...CHANGES_DATA, ...DESTROYS].includes(part)))

/** A framework's own program can do anything to the database, so only these of its commands count as ordinary. */
export const FRAMEWORKS: Readonly<Record<string, readonly string[]>> = {
  "manage.py": "check test makemigrations showmigrations sqlmigrate makemessages startapp runserver help".split(" "),
  rails: "test generate g routes server zeitwerk:check".split(" "),
  rake: ["test", "spec"],
  artisan: ["test", "route:list", "serve"],
}

export const INTERPRETERS = [
  ...["node", "bun run", "bun", "deno run", "tsx", "npx tsx", "python", "python3", "ruby", "php", "perl", "java"],
  "go run",
]
export const RUNS_THE_PROJECT = ["cargo run", "dotnet run", "swift run", "go generate"]

const MOST_SCRIPT_BYTES = 200_000

const scriptShips = (file: string): boolean => {
  const stats = statSync(file)
  const text = stats.isFile() && stats.size < MOST_SCRIPT_BYTES ? readFileSync(file, "utf8") : ""
  return isShellScript({ path: file, text }) && commandsIn(text).some(ships)
}

/** `find` gives the absolute path of a file that is the project's own, and not a dependency's. */
export const runsOwnProgram = (words: Words, find: (path: string) => string | undefined): boolean => {
  if (mayDoHarm(words)) return false
  if (RUNS_THE_PROJECT.some((command) => startsWith(words, command))) return true
  const [program = "", ...rest] = words
  const named = [basename(program).replace(/^python3\.\d+$/, "python"), ...rest]
  const interpreter = [...INTERPRETERS, ...SHELLS].find((one) => startsWith(named, one))
  if (!interpreter && !program.includes("/") && !program.endsWith(".py")) return false
  const [script = "", subcommand = ""] = interpreter
    ? operandsOf(words.slice(interpreter.split(" ").length - 1))
    : words
  const allowed = Object.hasOwn(FRAMEWORKS, basename(script)) ? FRAMEWORKS[basename(script)] : undefined
  if (allowed && !allowed.includes(subcommand)) return false
  // `python -m shop.cli` names a module.
  const module = script.replaceAll(".", "/")
  const paths = rest[0] === "-m" ? [module, `${module}.py`].flatMap((path) => [path, join("src", path)]) : [script]
  return (
    script !== "" && paths.flatMap((path) => find(path) ?? []).some((file) => existsSync(file) && !scriptShips(file))
  )
}

export const INSTALLS = [
  ...["npm install", "npm i", "npm ci", "npm uninstall", "pnpm install", "pnpm i", "pnpm add", "pnpm remove"],
  ...["yarn install", "yarn add", "yarn remove", "bun install", "bun add", "bun remove"],
  ...[
    "pip install",
    "pip3 install",
    "python -m pip install",
    "python3 -m pip install",
    "python -m venv",
    "python3 -m venv",
  ],
  ...[
    "uv sync",
    "uv add",
    "uv remove",
    "uv lock",
    "uv venv",
    "uv pip install",
    "poetry install",
    "poetry add",
    "poetry lock",
  ],
  ...["go get", "go mod download", "cargo add", "cargo fetch", "bundle install", "bundle add"],
  ...["composer install", "composer require", "mix deps.get", "dotnet restore"],
]

/** For the whole machine, or from somewhere else than the project's registry. */
export const NOT_THE_PROJECTS = [
  "-g",
  "--global",
  "--user",
  "--system",
  "--registry",
  "--index",
  "--extra-index",
  "--git",
]

export const installsDependencies = ([program = "", ...rest]: Words): boolean =>
  INSTALLS.some((command) => startsWith([basename(program), ...rest], command)) &&
  rest.every(
    (word) => word && !/:\/\/|^git(hub)?[:+@]/.test(word) && !NOT_THE_PROJECTS.some((flag) => word.startsWith(flag)),
  )

const READS_OR_FETCHES = [...READS_GIT, "fetch", "ls-remote", "add", "bisect"]
const REMOVES = "rm rmdir unlink shred dd mkfs sudo kill pkill killall down clean force del".split(" ")

const destroys = (words: Words): boolean => {
  const line = lineIn(words)
  if (line !== undefined) return isDestructive(line)
  const started = startedBy(words)
  if (started) return started.some(destroys)
  if (words[0] === "git") return !READS_OR_FETCHES.includes(gitSubcommand(words) ?? "")
  // A migration is ordinary work on a database that the person can spare, so they are asked.
  const parts = words.flatMap((word) => partsOf(word ?? "")).filter((part) => part !== "migrate")
  return parts.some((part) => namesShipping(part) || DESTROYS.includes(part) || REMOVES.includes(part))
}

/** Whether a line may destroy work or data, or ship something. The person is never offered an `--allow` for one. */
export const isDestructive = (line: string): boolean => parseShell(line).commands.some(({ words }) => destroys(words))
