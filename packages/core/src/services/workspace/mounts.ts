/** Which of the project's folders a sandbox with overlays shows in a checkout, so that they need not be copied. */
import { lstatSync, mkdirSync, readdirSync } from "node:fs"
import { dirname, join } from "node:path"
import { isThere, isWithin } from "../copier.ts"
import type { Repo } from "../git/repo.ts"
import type { IgnoredChanges } from "./ignored.ts"

/** A mount point cannot be removed, as `rm -rf dist` would, so an ordinary folder is copied while that costs little. */
const MOST_COPIED = 500

const largeFolders = ({ folders, files }: IgnoredChanges): string[] => {
  const counts = new Map<string, number>()
  for (const file of files.keys())
    for (let folder = dirname(file); folder !== "."; folder = dirname(folder))
      counts.set(folder, (counts.get(folder) ?? 0) + 1)
  return folders.filter((folder) => (counts.get(folder) ?? 0) > MOST_COPIED)
}

/** `asTheyWere` are the paths that the checkout may not have as they are now. A folder that holds one is copied. */
export const mountFolders = (repo: Repo, scratch: string, ignored: IgnoredChanges, asTheyWere: string[]): string[] => {
  const large = largeFolders(ignored)
  const built = repo.toolchain.borrowing.flatMap(({ buildOutput }) => buildOutput ?? [])
  const mounted: string[] = []
  for (const folder of [...large, ...ignored.bulky, ...ignored.dependencies, ...built]) {
    if (!lstatSync(join(repo.dir, folder), { throwIfNoEntry: false })?.isDirectory()) continue
    if (asTheyWere.some((path) => isWithin(folder, path)) || mounted.some((outer) => isWithin(outer, folder))) continue
    if (holdsContent(join(scratch, folder))) continue
    mkdirSync(join(scratch, folder), { recursive: true })
    mounted.push(folder)
  }
  return mounted
}

const holdsContent = (path: string): boolean =>
  isThere(path) && (!lstatSync(path).isDirectory() || readdirSync(path).length > 0)
