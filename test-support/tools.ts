import { test } from "bun:test"
import { existsSync } from "node:fs"
import { homedir, tmpdir } from "node:os"
import { delimiter, isAbsolute, join } from "node:path"

/** Where `.ci/tools` installs the real runners, linters and agent CLIs. */
export const TOOLS = join(import.meta.dir, "../.tools")
export const TOOL_MODULES = join(TOOLS, "node_modules")
export const TOOL_PATH = [join(TOOL_MODULES, ".bin"), join(TOOLS, "conda/bin"), process.env.PATH].join(delimiter)

/** The tools that need a newer Node, or that would change the others. A test puts them on its PATH itself. */
export const CURRENT = join(TOOLS, "current")
export const pathWith = (...folders: string[]): string =>
  [...folders.flatMap((folder) => [join(folder, "node_modules/.bin"), join(folder, "conda/bin")]), TOOL_PATH].join(
    delimiter,
  )

/** The tests import these, or rely on their exact output. Only the versions in `.ci/tools.json` will do. */
const PINNED = ["claude", "codex", "gemini", "opencode", "eslint", "jest", "mocha", "tape", "vitest"]

interface Requirement {
  /** The command that prints the version. It starts with the program that the tests run. */
  readonly ask: string
  readonly oldest: string
  /** What stands before the version, where the command prints several. */
  readonly after?: string
}

/** What a machine's own tool must answer. A name on PATH may be too old, lack a plugin, or be a shim with nothing behind it. */
const REQUIREMENTS: Readonly<Record<string, Requirement>> = {
  actionlint: { ask: "actionlint -version", oldest: "1.7" },
  cargo: { ask: "cargo --version", oldest: "1.95" },
  chromium: { ask: "chromium --version", oldest: "130" },
  coverage: { ask: "coverage --version", oldest: "7" },
  go: { ask: "go version", oldest: "1.26" },
  node: { ask: "node --version", oldest: "20.20" },
  npm: { ask: "npm --version", oldest: "10" },
  pytest: { ask: "pytest --version", oldest: "8.4" },
  "pytest-cov": { ask: "pytest --version --version", oldest: "5", after: "pytest-cov-" },
  python: { ask: "python --version", oldest: "3.11" },
  python3: { ask: "python3 --version", oldest: "3.11" },
  ruff: { ask: "ruff --version", oldest: "0.16" },
  tmux: { ask: "tmux -V", oldest: "3.3" },
}

const answers = ({ ask, oldest, after = "" }: Requirement, PATH: string): boolean => {
  // A test has a throwaway home, so what was installed into the real one does not count.
  const env = { PATH, HOME: tmpdir(), RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), ".rustup") }
  const { success, stdout, stderr } = Bun.spawnSync(["/bin/sh", "-c", ask], { env, cwd: tmpdir(), timeout: 60_000 })
  const version = new RegExp(`${after}(\\d+(\\.\\d+)+)`).exec(`${stdout}${stderr}`)?.[1]
  return success && version !== undefined && version.localeCompare(oldest, "en", { numeric: true }) >= 0
}

/** Where the program behind `name` is on `PATH`, if it is fit for the tests. */
export const findTool = (name: string, PATH: string): string | null => {
  const requirement = REQUIREMENTS[name]
  const path = Bun.which(requirement?.ask.split(" ")[0] ?? name, { PATH })
  if (path === null || path.startsWith(TOOLS)) return path
  if (PINNED.includes(name)) return null
  return requirement === undefined || answers(requirement, PATH) ? path : null
}

const found = new Map<string, string | null>()

/** A program on the tests' PATH that is fit for them, or any file by its absolute path. */
export const tool = (name: string): string | null => {
  if (isAbsolute(name)) return existsSync(name) ? name : null
  return found.getOrInsertComputed(name, () => findTool(name, TOOL_PATH))
}

const wanted = (name: string): string => {
  if (PINNED.includes(name)) return `${name} from .ci/tools`
  return name in REQUIREMENTS ? `${name} ${REQUIREMENTS[name]?.oldest} or later` : name
}

/** `needs("go")("name", body)` skips visibly without the tool. Under `.ci/run` it fails instead. */
export const needs =
  (...names: string[]) =>
  (title: string, body: () => unknown): void => {
    const missing = names
      .filter((name) => tool(name) === null)
      .map(wanted)
      .join(", ")
    if (!missing) test(title, body as () => Promise<void>)
    else if (!process.env.REQUIRE_TOOLS) test.skip(`${title} (needs ${missing})`, () => {})
    else
      test(title, () => {
        throw new Error(`This test needs ${missing}: run .ci/tools`)
      })
  }
