import { afterAll, beforeAll, setDefaultTimeout } from "bun:test"
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { Shell } from "@hermes-loop/core/services/Shell.ts"
import { runRound } from "@hermes-loop/core/services/verification/round.ts"
import * as Effect from "effect/Effect"
import type { Evidence, Plugin } from "hermes-loop"
import { TOOL_MODULES, TOOL_PATH } from "../../../../test-support/tools.ts"

export type Files = Readonly<Record<string, string>>

/** Gives a test file the real tools on PATH, and a maker of throwaway projects whose path has a space and Hangul. */
export const useProjects = (toolPath = TOOL_PATH): ((files?: Files) => string) => {
  // Compilers start slowly with a cold cache.
  setDefaultTimeout(180_000)
  const path = process.env.PATH
  let root = ""
  let empty = ""
  beforeAll(() => {
    // `bun test --parallel` sets this, and Playwright then refuses to run, as it would inside Jest.
    delete process.env.JEST_WORKER_ID
    root = mkdtempSync(join(tmpdir(), "sources-"))
    empty = mkdtempSync(join(root, "modules-"))
    process.env.PATH = `${toolPath}:${join(import.meta.dir, "../../../../node_modules/.bin")}`
  })
  afterAll(() => {
    process.env.PATH = path
    rmSync(root, { recursive: true, force: true })
  })
  return (files = {}) => {
    const cwd = mkdtempSync(join(root, "my 프로젝트 "))
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true })
      writeFileSync(join(cwd, name), text, { mode: text.startsWith("#!") ? 0o755 : 0o644 })
    }
    // Without the tools the link would dangle, which `node --test` refuses.
    if ("package.json" in files) symlinkSync(existsSync(TOOL_MODULES) ? TOOL_MODULES : empty, join(cwd, "node_modules"))
    return cwd
  }
}

export const manifest = (scripts: Files, rest: object = {}): Files => ({
  "package.json": JSON.stringify({ name: "shop", scripts, ...rest }),
})

/** Each test as `status file | suite | name`, sorted. */
export const ledger = ({ tests }: Evidence): string[] | undefined =>
  tests?.map(({ status, file = "", suite = "", name }) => `${status} ${file} | ${suite} | ${name}`).sort()

export const messageOf = ({ tests }: Evidence, name: string): string | undefined =>
  tests?.find((test) => test.name === name && test.status === "fail")?.message

/** Runs sources in one round, where they share commands. */
export const runTogether = (plugins: readonly Plugin[], cwd: string): Promise<Evidence[]> =>
  runRound(
    plugins.flatMap((plugin) => plugin.sources ?? []),
    {
      common: { lang: "en", changedLines: async () => ({}), formats: [], runners: [] },
      place: { cwd },
      baseline: () => undefined,
      changedFiles: () => [],
      timeout: { seconds: 170, summary: "timed out" },
      caller: { count: () => Effect.void },
    },
  ).pipe(
    Effect.map(({ outcomes }) => outcomes.map(({ evidence }) => evidence)),
    Effect.provide(Shell.layer),
    Effect.runPromise,
  )
