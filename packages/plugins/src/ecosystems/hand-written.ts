/** Finds what was written among the installed dependencies since the start, other than by a package manager. */
import { type Dirent, existsSync, lstatSync, readdirSync, readFileSync, type Stats } from "node:fs"
import { join } from "node:path"
import type { ChangeSet } from "@hermes-loop/core/plugin/change-set.ts"

const MOST_IN_A_PACKAGE = 5000

const entriesIn = (folder: string): Dirent[] => {
  try {
    return readdirSync(folder, { withFileTypes: true })
  } catch {
    return []
  }
}

export const namesIn = (folder: string): string[] => entriesIn(folder).map(({ name }) => name)

export const statOf = (path: string): Stats | undefined => (existsSync(path) ? lstatSync(path) : undefined)

export const writtenSince = (path: string, since: number): boolean => (statOf(path)?.mtimeMs ?? 0) > since

export const holdsNewCode = (root: string, since: number, code: RegExp): boolean => {
  if (!statOf(root)?.isDirectory()) return code.test(root) && writtenSince(root, since)
  const pending = [root]
  for (let seen = 0, folder = pending.pop(); folder && seen < MOST_IN_A_PACKAGE; folder = pending.pop()) {
    for (const entry of entriesIn(folder)) {
      const path = `${folder}/${entry.name}`
      seen++
      if (entry.isFile() && code.test(entry.name) && lstatSync(path).mtimeMs > since) return true
      if (entry.isDirectory() && !/^(node_modules|__pycache__|\..*)$/.test(entry.name)) pending.push(path)
    }
  }
  return false
}

export const textOf = (path: string): string => (existsSync(path) ? readFileSync(path, "utf8") : "")

export const mentions = (text: string | undefined, name: string): boolean =>
  new RegExp(`(?<![\\w@-])${RegExp.escape(name)}(?![\\w-])`, "i").test(text ?? "")

/** Whether a line that names the package was added to a manifest, a lockfile or a patch. */
export const isNewlyDeclared = (name: string, changes: ChangeSet, manifests: RegExp): boolean =>
  changes.changes.some(({ path }) => {
    if (!manifests.test(path)) return false
    const old = new Set(changes.before(path)?.split("\n"))
    const added =
      changes
        .after(path)
        ?.split("\n")
        .filter((line) => !old.has(line)) ?? []
    return added.some((line) => mentions(line, name))
  })

export const holdsAny = (folder: string, ...names: string[]): boolean =>
  names.some((name) => existsSync(join(folder, name)))
