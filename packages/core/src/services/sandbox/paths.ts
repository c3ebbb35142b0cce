import { realpathSync } from "node:fs"
import { homedir } from "node:os"
import { basename, dirname, join } from "node:path"

/** A folder counts as inside itself. */
export const isInside = (path: string, folder: string): boolean => join(path, "/").startsWith(join(folder, "/"))

/** Resolves the links in as much of the path as exists. */
export const realPath = (path: string): string => {
  try {
    return realpathSync(path)
  } catch {
    return path === dirname(path) ? path : join(realPath(dirname(path)), basename(path))
  }
}

export const cacheHome = (): string => process.env.XDG_CACHE_HOME || join(homedir(), ".cache")
