/** Throwaway repositories for the benchmark and the soak. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { parseArgs } from "node:util"

export const { values: options, positionals } = parseArgs({
  options: { cli: { type: "string" }, seed: { type: "string" }, kills: { type: "string" }, rounds: { type: "string" } },
  allowPositionals: true,
})

/** `--cli PATH` measures an installed command in place of the checkout's. */
export const CLI: string = options.cli ?? join(import.meta.dir, "../packages/cli/bin/hermes-loop.js")

export const SCRATCH: string = realpathSync(mkdtempSync(join(tmpdir(), "hermes-loop-scratch-")))
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }))
writeFileSync(join(SCRATCH, ".gitconfig"), "[user]\nname = Test\nemail = test@localhost\n[gc]\nauto = 0\n")

export const ENV: Record<string, string | undefined> = { PATH: process.env.PATH, HOME: SCRATCH, LANG: "C.UTF-8" }

export const run = (cwd: string, argv: readonly string[], okay: readonly number[] = [0]): string => {
  const done = Bun.spawnSync([...argv], { cwd, env: ENV, maxBuffer: 1 << 30 })
  if (!okay.includes(done.exitCode)) throw new Error(`${argv.join(" ")} exited ${done.exitCode}: ${done.stderr}`)
  return done.stdout.toString()
}

export const repository = (files = 10): string => {
  const cwd = mkdtempSync(join(SCRATCH, "project-"))
  for (let n = 0; n < files; n++) {
    mkdirSync(join(cwd, `src/${Math.floor(n / 100)}`), { recursive: true })
    writeFileSync(join(cwd, `src/${Math.floor(n / 100)}/${n}.js`), `export const n = ${n}\n`)
  }
  run(cwd, ["sh", "-c", "git init -q -b main && git add -A && git commit -qm first"])
  return cwd
}

export const init = (cwd: string, ...flags: readonly string[]): string =>
  /^LOOP_ID:(.*)/m.exec(run(cwd, [CLI, "init", "--goal", "Keep busy", "--no-progress-limit", "9999", ...flags]))?.[1] ??
  ""
