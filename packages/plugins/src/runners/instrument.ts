/** Puts hooks in a command's environment, so that any known runner that it reaches reports each test. */
import { existsSync, mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import capture from "./hooks/capture.cjs" with { type: "text" }
import goText from "./hooks/go-text.mjs" with { type: "text" }
import jest from "./hooks/jest.cjs" with { type: "text" }
import mocha from "./hooks/mocha.cjs" with { type: "text" }
import nodeTest from "./hooks/node-test.cjs" with { type: "text" }
import preload from "./hooks/preload.cjs" with { type: "text" }
import pytest from "./hooks/pytest_hook.py" with { type: "text" }
import shim from "./hooks/shim.sh" with { type: "text" }
import tape from "./hooks/tape.cjs" with { type: "text" }
import vitest from "./hooks/vitest.cjs" with { type: "text" }
import { untraced } from "./untraced.ts"

const FILES = {
  "shim.sh": shim,
  "go-text.mjs": goText,
  "preload.cjs": preload,
  "capture.cjs": capture,
  "node-test.cjs": nodeTest,
  "jest.cjs": jest,
  "mocha.cjs": mocha,
  "tape.cjs": tape,
  "vitest.cjs": vitest,
  "python/hermes_loop_pytest.py": untraced(pytest),
  "python/hermes_loop-0.dist-info/METADATA": "Metadata-Version: 2.1\nName: hermes-loop\nVersion: 0\n",
  "python/hermes_loop-0.dist-info/entry_points.txt": "[pytest11]\nhermes_loop = hermes_loop_pytest\n",
}
const SHIMMED = ["bun", "go", "cargo", "node", "pytest", "python", "python3", "uv", "poetry"]

const install = (hooks: string): void => {
  for (const [name, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(hooks, name)), { recursive: true })
    writeFileSync(join(hooks, name), text, { mode: 0o700 })
  }
  symlinkSync(process.execPath, join(hooks, "bun"))
  mkdirSync(join(hooks, "bin"))
  // A program that is not installed must stay missing for scripts that look for it.
  for (const program of SHIMMED)
    if (Bun.which(program, { PATH: process.env.PATH ?? "" })) symlinkSync("../shim.sh", join(hooks, "bin", program))
}

const quote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`

export interface Instrumented {
  readonly command: string
  /** Each runner that the command starts makes a folder in here. */
  readonly captures: string
}

/** The same arguments give the same result, which lets sources share the run. */
export const instrument = (command: string, tmp: string, coverage: boolean): Instrumented => {
  const hooks = join(realpathSync(tmp), "runner-hooks")
  if (!existsSync(hooks)) install(hooks)
  const captures = join(hooks, "captures", Bun.hash(`${coverage} ${command}`).toString(36))
  mkdirSync(captures, { recursive: true })
  const python = quote(join(hooks, "python"))
  const variables = [
    `HERMES_LOOP_CAPTURE=${quote(captures)}`,
    `HERMES_LOOP_COVERAGE=${coverage ? 1 : ""}`,
    `PATH=${quote(join(hooks, "bin"))}":$PATH"`,
    `NODE_OPTIONS=${quote(`--require "${hooks}/preload.cjs" `)}"\${NODE_OPTIONS-}"`,
    `PYTHONPATH="\${PYTHONPATH:+$PYTHONPATH:}"${python}`,
    "PYTHONDONTWRITEBYTECODE=1",
  ]
  // `PYTHONPATH=src .venv/bin/pytest` would drop the hook, and passes no shim that could put it back.
  const kept = command.replace(/^\s*PYTHONPATH=[\w./:$-]+(?=\s)/, (assignment) => `${assignment}:${python}`)
  return { command: `export ${variables.join(" ")}; ${kept}`, captures }
}
