/** Where a path that an agent names leads, and whether it may write there. */
import { existsSync, realpathSync } from "node:fs"
import { basename, dirname, join, relative, resolve } from "node:path"
import type { Limits } from "../grants.ts"

const real = (path: string): string =>
  existsSync(path) || dirname(path) === path ? realpathSync(path) : join(real(dirname(path)), basename(path))

/** The names that lead from the folder to the path. Undefined if the path is not inside. */
const stepsFrom = (folder: string, path: string): string[] | undefined => {
  const steps = relative(real(folder), real(path)).split("/")
  return steps[0] === ".." ? undefined : steps
}

/** The name may be a glob. The shell's `*` leaves out what starts with a dot. */
const canBe = (name: string, ...others: readonly string[]): boolean =>
  name.startsWith(".") && others.some((other) => new Bun.Glob(name).match(other))

export const isInProject = ({ cwd }: Limits, path: string): boolean => stepsFrom(cwd, resolve(cwd, path)) !== undefined

/** Git's folder or the loop's. */
export const isGuarded = ({ cwd, goalFile, notesFile }: Limits, path: string): boolean => {
  const steps = stepsFrom(cwd, resolve(cwd, path)) ?? []
  if ([goalFile, notesFile].some((file) => file && real(file) === real(resolve(cwd, path)))) return false
  return steps.some((name) => canBe(name, ".git", "..")) || canBe(steps[0] ?? "", ".hermes")
}

/** The folders beside the project that it may write. */
export const otherFolders = ({ writable, sandbox }: Limits): string[] => [
  ...writable,
  ...(sandbox ? [sandbox.tmp] : []),
]

export const mayWrite = (limits: Limits, path: string): boolean => {
  if (limits.permissions === "read-only" || isGuarded(limits, path)) return false
  const roots = [limits.cwd, limits.goalFile, limits.notesFile, ...otherFolders(limits)].filter(Boolean)
  return roots.some((root) => stepsFrom(root, resolve(limits.cwd, path)))
}

/** Removing the project, or a folder that holds it, removes its history too. */
export const holdsHistory = ({ cwd }: Limits, path: string): boolean =>
  stepsFrom(path, cwd) !== undefined || basename(path) === ".git"
