/** What tools put beside the project's own files, over all ecosystems. */
import { existsSync } from "node:fs"
import { basename, delimiter, join } from "node:path"
import type { Ecosystem } from "@hermes-loop/core/plugin/ecosystem.ts"
import type { ToolchainService } from "@hermes-loop/core/plugin/toolchain.ts"

export const installedBy = (
  ecosystems: readonly Ecosystem[],
): Pick<ToolchainService, "neverContent" | "kindOf" | "handWritten" | "redirect"> => {
  const all = ecosystems.flatMap(({ installed }) => installed ?? [])
  const caches = [".DS_Store", ...all.flatMap((one) => one.caches ?? [])]
  return {
    neverContent: [...all.flatMap((one) => one.neverCommitted ?? []), ...caches],
    kindOf: (path) => {
      if (caches.includes(basename(path))) return "cache"
      const kind = all
        .values()
        .map(({ kindOf }) => kindOf?.(path))
        .find(Boolean)
      return kind ?? (!/.\.\w+$/.test(basename(path)) && existsSync(join(path, "CACHEDIR.TAG")) ? "cache" : undefined)
    },
    handWritten: (folder, since, changes) =>
      existsSync(folder) ? all.flatMap((one) => one.handWritten?.(folder, since, changes) ?? []) : [],
    redirect: (folders, checkout, tmp) => {
      const moved = (entry: string): string => {
        const folder = folders.find((one) => entry === one || entry.startsWith(`${one}/`))
        const there = folder && checkout + entry.slice(folder.length)
        return there && existsSync(there) ? there : entry
      }
      const searchPaths = Object.fromEntries(
        ["PATH", ...all.flatMap((one) => one.searchPaths ?? [])].flatMap((name) =>
          process.env[name] ? [[name, process.env[name].split(delimiter).map(moved).join(delimiter)]] : [],
        ),
      )
      return Object.assign(
        {},
        searchPaths,
        ...all.map((one) => one.redirect?.({ folders, checkout, tmp, searchPaths })),
      )
    },
  }
}
