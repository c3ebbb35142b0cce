/** What an agent must be able to write outside the project: its own state, logins, and the tools' caches. */
import { existsSync, mkdirSync } from "node:fs"
import { homedir } from "node:os"
import { basename, join, resolve } from "node:path"
import type { Agent } from "@hermes-loop/core/plugin/agent.ts"
import { parseShell } from "../ecosystems/shell/parse.ts"

/** The folder that a variable names, or its default in the home folder. */
const folder = (variable: string, usual: string): string => resolve(homedir(), process.env[variable] || usual)

const inHome = (...paths: readonly string[]): string[] => paths.map((path) => join(homedir(), path))

const data = (name: string): string => join(folder("XDG_DATA_HOME", ".local/share"), name)

const xdgFolders = (name: string): string[] => [
  join(folder("XDG_CONFIG_HOME", ".config"), name),
  join(folder("XDG_STATE_HOME", ".local/state"), name),
  data(name),
]

/** The sandbox can open only what exists, and a tool that has never run has not made its folder. */
const made = (folders: readonly string[]): string[] =>
  folders.filter((path) => {
    try {
      mkdirSync(path, { recursive: true })
      return true
    } catch {
      return false
    }
  })

const STATE = {
  claude: () => [folder("CLAUDE_CONFIG_DIR", ".claude")],
  codex: () => [folder("CODEX_HOME", ".codex")],
  gemini: () => [join(folder("GEMINI_CLI_HOME", "."), ".gemini")],
  opencode: () => xdgFolders("opencode"),
} satisfies Record<string, () => string[]>

/** These are refreshed as they expire: by the agents, the clouds that serve their models, and remote MCP servers. */
const logins = (): string[] => [
  ...inHome(".claude.json", ".aws/sso/cache", ".aws/cli/cache", ".azure", ".mcp-auth", "Library/Keychains"),
  folder("CLOUDSDK_CONFIG", ".config/gcloud"),
]

/** By the file that marks a project that needs them. */
const projectCaches = (): Record<string, string[]> => ({
  "pnpm-lock.yaml": [folder("PNPM_HOME", data("pnpm"))],
  "yarn.lock": inHome(".yarn"),
  "bun.lock": [join(folder("BUN_INSTALL", ".bun"), "install/cache")],
  "uv.lock": [data("uv")],
  "go.mod": [join(folder("GOPATH", "go"), "pkg")],
  "Cargo.toml": [folder("CARGO_HOME", ".cargo")],
  "pom.xml": inHome(".m2"),
  gradlew: [folder("GRADLE_USER_HOME", ".gradle")],
  Gemfile: [data("gem"), ...inHome(".gem", ".bundle")],
})

const CACHE_VARIABLES = ["UV_CACHE_DIR", "PIP_CACHE_DIR", "GOCACHE", "GOMODCACHE", "CARGO_TARGET_DIR", "VIRTUAL_ENV"]

export const cachesFor = (cwd: string): string[] =>
  [
    ...made([folder("XDG_CACHE_HOME", ".cache"), folder("npm_config_cache", ".npm")]),
    ...Object.entries(projectCaches()).flatMap(([marker, folders]) =>
      existsSync(join(cwd, marker)) ? made(folders) : folders,
    ),
    ...inHome("Library/Caches", "Library/pnpm", ".nuget", ".hex"),
    ...CACHE_VARIABLES.flatMap((variable) => (process.env[variable] ? folder(variable, "") : [])),
  ].filter(existsSync)

export const writesOf =
  (name: keyof typeof STATE): NonNullable<Agent["writes"]> =>
  ({ cwd }) => [...made(STATE[name]()), ...logins(), ...cachesFor(cwd)]

/** The command names the agent: a known one, as in `npx claude-agent-acp`, or by its program. */
export const writesOfAcp: NonNullable<Agent["writes"]> = ({ cwd, command = "" }) => {
  const programs = parseShell(command).commands.flatMap(({ words: [program] }) => (program ? basename(program) : []))
  return [
    ...Object.entries(STATE).flatMap(([name, folders]) => (command.includes(name) ? made(folders()) : [])),
    ...programs.flatMap((name) => [...inHome(`.${name}`), ...xdgFolders(name)]),
    ...logins(),
    ...cachesFor(cwd),
  ]
}
