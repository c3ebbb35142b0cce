/** Writes the runners' hooks to disk, once for each installation. */
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs"
import { homedir } from "node:os"
import { dirname, join } from "node:path"
import type { Runner, SearchEntry } from "@hermes-loop/core/plugin/runner.ts"
import { quote } from "./quote.ts"
import shimStart from "./shim.sh" with { type: "text" }

export const searchEntriesOf = (runners: readonly Runner[], hooks: string): SearchEntry[] =>
  runners.flatMap((runner) => runner.searchEntries?.(hooks) ?? [])

export const shimmedBy = (runners: readonly Runner[]): string[] => [
  ...new Set(runners.flatMap(({ shim }) => shim?.programs ?? [])),
]

const shimOf = (program: string, runners: readonly Runner[], hooks: string): string => {
  const forEachEntry = (action: string): string =>
    searchEntriesOf(runners, hooks)
      .map(
        ({ variable, text, separator, last }) =>
          `${action} ${[variable, text, separator, last ? "last" : "first"].map(quote).join(" ")}; `,
      )
      .join("")
  return [
    "#!/bin/sh",
    `hooks=${quote(hooks)}`,
    `hide_hooks() { ${forEachEntry("remove")}:; }`,
    `show_hooks() { ${forEachEntry("restore")}:; }`,
    shimStart,
    ...runners.flatMap(({ name, shim }) => (shim?.programs.includes(program) ? [`runner=${name}`, shim.script] : [])),
    'exec "$real" "$@"\n',
  ].join("\n")
}

type Files = readonly (readonly [path: string, text: string])[]

const filesOf = (runners: readonly Runner[], hooks: string): Files => [
  ...runners.flatMap((runner) => Object.entries(runner.files ?? {})),
  ...shimmedBy(runners).map((program) => [`by-path/${program}`, shimOf(program, runners, hooks)] as const),
  ["search-entries.json", JSON.stringify(searchEntriesOf(runners, hooks))],
]

/** A cleaner may have thinned the cache out, and an agent can write to it. */
const isIntact = (hooks: string, files: Files, installed: readonly string[]): boolean => {
  try {
    return (
      readdirSync(join(hooks, "bin")).length === installed.length &&
      installed.every((program) => readlinkSync(join(hooks, "bin", program)) === `../by-path/${program}`) &&
      files.every(([path, text]) => readFileSync(join(hooks, path), "utf8") === text)
    )
  } catch {
    return false
  }
}

/** Whole or not at all, since other processes may be doing the same. */
const write = (hooks: string, files: Files, installed: readonly string[]): void => {
  const draft = mkdtempSync(`${hooks}-draft-`)
  try {
    for (const [path, text] of files) {
      mkdirSync(dirname(join(draft, path)), { recursive: true })
      writeFileSync(join(draft, path), text, { mode: 0o700 })
    }
    symlinkSync(process.execPath, join(draft, "bun"))
    mkdirSync(join(draft, "bin"))
    for (const program of installed) symlinkSync(`../by-path/${program}`, join(draft, "bin", program))
    if (isIntact(hooks, files, installed)) return
    if (existsSync(hooks)) rmSync(hooks, { recursive: true })
    renameSync(draft, hooks)
  } catch (error) {
    if (!isIntact(hooks, files, installed)) throw error
  } finally {
    rmSync(draft, { recursive: true, force: true })
  }
}

const digests = new WeakMap<Runner, string>()

const digestOf = (runner: Runner): string =>
  digests.getOrInsertComputed(runner, ({ name, shim, files, searchEntries }) =>
    Bun.hash(JSON.stringify([name, shim, files, searchEntries?.("")])).toString(36),
  )

interface Installation {
  readonly hooks: string
  readonly paths: readonly string[]
  readonly stamp: string
}

/** No program can set a file's ctime, so this changes with any edit. */
const stampOf = (paths: readonly string[]): string =>
  paths.map((path) => statSync(path, { throwIfNoEntry: false })?.ctimeMs).join()

const install = (runners: readonly Runner[], folder: string): Installation => {
  // A program that is not installed must stay missing for scripts that look for it.
  const installed = shimmedBy(runners).filter((program) => Bun.which(program, { PATH: process.env.PATH ?? "" }))
  const name = Bun.hash(JSON.stringify([process.execPath, installed, shimStart, runners.map(digestOf)])).toString(36)
  mkdirSync(join(folder, "runner-hooks"), { recursive: true, mode: 0o700 })
  const hooks = join(realpathSync(folder), "runner-hooks", name)
  const files = filesOf(runners, hooks)
  if (!isIntact(hooks, files, installed)) write(hooks, files, installed)
  const paths = ["bin", ...files.map(([path]) => path)].map((path) => join(hooks, path))
  return { hooks, paths, stamp: stampOf(paths) }
}

const cached = new Map<string, Installation>()

/** The hooks' folder: in the user's cache, or in `tmp` where that cannot be used. Its name changes with its content. */
export const installHooks = (runners: readonly Runner[], tmp: string): string => {
  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "hermes-loop")
  const key = [cache, process.env.PATH, ...runners.map(digestOf)].join("\0")
  const known = cached.get(key)
  if (known && known.stamp === stampOf(known.paths)) return known.hooks
  try {
    const installation = install(runners, cache)
    cached.set(key, installation)
    return installation.hooks
  } catch {
    return install(runners, tmp).hooks
  }
}
