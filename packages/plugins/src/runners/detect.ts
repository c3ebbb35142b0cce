import { existsSync, readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"

interface Project {
  readonly has: (...paths: string[]) => boolean
  /** Empty for a file that cannot be read. */
  readonly read: (path: string) => string
  /** Whether a file's name matches, at the top or in a folder where tests usually are. */
  readonly holds: (name: RegExp) => boolean
}

const TEST_FOLDERS = ["test", "tests", "src", "__tests__"]

const orElse = <A>(attempt: () => A, fallback: A): A => {
  try {
    return attempt()
  } catch {
    return fallback
  }
}

const projectAt = (cwd: string): Project => {
  const list = (folder: string): string[] =>
    orElse(() => readdirSync(join(cwd, folder), { recursive: folder !== ".", encoding: "utf8" }), [])
  return {
    has: (...paths) => paths.some((path) => existsSync(join(cwd, path))),
    read: (path) => orElse(() => readFileSync(join(cwd, path), "utf8").replace(/^\uFEFF/, ""), ""),
    holds: (name) => [".", ...TEST_FOLDERS].some((folder) => list(folder).some((file) => name.test(file))),
  }
}

const packageScript = ({ has, read }: Project): string | false => {
  const Manifest = Schema.Struct({
    scripts: Schema.Struct({ test: Schema.String }),
    packageManager: Schema.optional(Schema.String),
  })
  const manifest = Option.getOrUndefined(
    Schema.decodeUnknownOption(Schema.fromJsonString(Manifest))(read("package.json")),
  )
  if (!manifest?.scripts.test.trim() || /no tests? specified/i.test(manifest.scripts.test)) return false
  const manager =
    manifest.packageManager?.match(/^(npm|pnpm|yarn|bun)@/)?.[1] ??
    (has("bun.lock", "bun.lockb") ? "bun" : has("pnpm-lock.yaml") ? "pnpm" : has("yarn.lock") ? "yarn" : "npm")
  // `bun test` is Bun's own runner, not the script.
  return manager === "bun" ? "bun run test" : `${manager} test`
}

const bunTest = ({ has, holds }: Project): string | false =>
  has("bun.lock", "bun.lockb", "bunfig.toml") && holds(/[._](test|spec)\.[cm]?[jt]sx?$/) && "bun test"

const pytest = ({ has, read, holds }: Project): string | false => {
  const configured =
    has("pytest.ini", "pytest.toml", "conftest.py") ||
    ["pyproject.toml", "setup.cfg", "tox.ini"].some((file) => /^\[(tool[.:])?pytest/m.test(read(file)))
  if (!configured && !holds(/(^|\/)(test_[^/]*|[^/]*_test)\.py$/)) return false
  if (has("uv.lock")) return "uv run pytest"
  if (has("poetry.lock")) return "poetry run pytest"
  const environment = [".venv", "venv"].find((folder) => has(`${folder}/bin/pytest`))
  if (environment) return `${environment}/bin/python -m pytest`
  return "pytest"
}

/** What the project says of itself comes before what its files suggest. */
const DETECTORS: readonly ((project: Project) => string | false)[] = [
  packageScript,
  ({ has }) => has("Cargo.toml") && "cargo test",
  ({ has }) => has("go.mod") && "go test ./...",
  bunTest,
  pytest,
  ({ read }) =>
    ["GNUmakefile", "Makefile", "makefile"].some((file) => /^test\s*:(?!=)/m.test(read(file))) && "make test",
  ({ has }) => has("pom.xml") && (has("mvnw") ? "./mvnw test" : "mvn test"),
  ({ has }) => has("build.gradle", "build.gradle.kts") && (has("gradlew") ? "./gradlew test" : "gradle test"),
  ({ has }) => has("deno.json", "deno.jsonc") && "deno test",
  ({ has }) => has("mix.exs") && "mix test",
]

/** The project's own test command, from its files alone. */
export const detectTestCommand = (cwd: string): string | undefined => {
  const project = projectAt(cwd)
  for (const detect of DETECTORS) {
    const command = detect(project)
    if (command) return command
  }
  return undefined
}
