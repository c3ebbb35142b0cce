import { existsSync, mkdirSync, writeFileSync } from "node:fs"
import { delimiter, join } from "node:path"
import { untraced } from "../runners/untraced.ts"
import sitecustomize from "./sitecustomize.py" with { type: "text" }

const SEARCH_PATHS = ["PATH", "PYTHONPATH", "NODE_PATH", "RUBYLIB", "PERL5LIB"]

export const redirect = (folders: readonly string[], checkout: string, tmp: string): Record<string, string> => {
  const moved = (entry: string): string => {
    const folder = folders.find((one) => entry === one || entry.startsWith(`${one}/`))
    const there = folder && checkout + entry.slice(folder.length)
    return there && existsSync(there) ? there : entry
  }
  const paths = Object.fromEntries(
    SEARCH_PATHS.flatMap((name) =>
      process.env[name] ? [[name, process.env[name].split(delimiter).map(moved).join(delimiter)]] : [],
    ),
  )
  const python = join(tmp, "python")
  mkdirSync(python, { recursive: true })
  writeFileSync(join(python, "sitecustomize.py"), untraced(sitecustomize))
  return {
    ...paths,
    PYTHONPATH: [python, paths.PYTHONPATH].filter(Boolean).join(delimiter),
    HERMES_REDIRECT: JSON.stringify([folders, checkout]),
    PYTHONDONTWRITEBYTECODE: "1",
    pnpm_config_verify_deps_before_run: "false",
    // These would write to the project's own environment, or take its build for this checkout's.
    ...(existsSync(join(checkout, ".venv")) && { UV_NO_SYNC: "1" }),
    ...(existsSync(join(checkout, "Cargo.toml")) && { CARGO_TARGET_DIR: join(checkout, "target") }),
  }
}
