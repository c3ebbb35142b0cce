import { statSync } from "node:fs"
import { dirname, join, resolve } from "node:path"
import { readIfThere } from "../../plugin/pins.ts"

export interface GitFolders {
  /** Holds this checkout's HEAD and index. */
  readonly own: string
  /** Holds the objects and branches, which all worktrees share. */
  readonly common: string
}

/** Follows a checkout's `.git` as gitrepository-layout(5) describes it. The folders that it names may be gone. */
export const gitFoldersOf = (checkout: string): GitFolders | undefined => {
  const entry = join(checkout, ".git")
  const stat = statSync(entry, { throwIfNoEntry: false })
  if (!stat) return undefined
  if (stat.isDirectory()) return { own: entry, common: entry }
  const own = resolve(checkout, (readIfThere(entry) ?? "").replace("gitdir: ", "").trimEnd())
  return { own, common: resolve(own, readIfThere(join(own, "commondir"))?.trimEnd() ?? ".") }
}

/** The same for a folder that was moved, and another for its copy. */
export const identityOf = (folder: string | undefined): string | undefined => {
  const stat = folder === undefined ? undefined : statSync(folder, { bigint: true, throwIfNoEntry: false })
  return stat && `${stat.dev} ${stat.ino}`
}

/** Whether two checkouts are of one repository. After `cp -a`, a worktree is still the original's. */
export const belongsTo = (checkout: string, project: string): boolean => {
  const [one, other] = [checkout, project].map((folder) => identityOf(gitFoldersOf(folder)?.common))
  return one !== undefined && one === other
}

/** A path of the project, and each folder that it lies in. */
export const withFolders = (path: string): string[] => (path === "." ? [] : [path, ...withFolders(dirname(path))])
