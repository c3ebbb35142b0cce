import { existsSync, readdirSync, realpathSync, renameSync, statSync } from "node:fs"
import { basename, dirname, join, relative } from "node:path"
import * as Effect from "effect/Effect"
import { GitError } from "../../domain/errors.ts"
import { gitDoesNotStart, gitRefusesCheckout, notAFolder } from "../../words/errors/project.ts"
import { isLocked } from "../storage/locks.ts"
import { gitEnvironment } from "./run.ts"

export interface Site {
  readonly project: string
  /** The repository's main checkout. Outside git, the project. */
  readonly main: string
  readonly git: boolean
  /** In git's common directory, where `git clean` and worktrees leave it whole. Outside git, under `.hermes`. */
  readonly store: string
  /** The folder that the call came from, relative to `project`. Empty at the top level. */
  readonly within?: string
}

const storeOutsideGit = (project: string): string => join(project, ".hermes/loops/.store")

const nearestWithLoops = (folder: string): string | undefined => {
  if (existsSync(join(folder, ".hermes/loops"))) return folder
  return dirname(folder) === folder ? undefined : nearestWithLoops(dirname(folder))
}

/** Moves the loops from before `git init` into the repository, once none of them is at work. */
const adopt = (earlier: string, store: string): string => {
  if (existsSync(store) || !existsSync(earlier)) return store
  try {
    const locks = join(earlier, "locks")
    if (readdirSync(locks).some((name) => isLocked(join(locks, name)))) return earlier
    renameSync(earlier, store)
  } catch {
    // Another process moved it first, or it lies on another disk.
  }
  return existsSync(store) ? store : earlier
}

const find = (from: string, exact: boolean): Site => {
  if (!statSync(from, { throwIfNoEntry: false })?.isDirectory()) {
    throw new GitError(notAFolder(from))
  }
  const cwd = realpathSync(from)
  const argv = ["git", "rev-parse", "--path-format=absolute", "--show-toplevel", "--git-common-dir"]
  const answer = Bun.spawnSync(argv, { cwd, env: gitEnvironment() })
  const [top, common] = answer.stdout.toString().split("\n")
  const outside = (project: string): Site => ({
    project,
    main: project,
    git: false,
    store: storeOutsideGit(project),
    within: relative(project, cwd),
  })
  if (!answer.success || !top || !common) {
    const complaint = answer.stderr.toString().trim()
    if (/not a git repository/.test(complaint)) return outside((exact ? undefined : nearestWithLoops(cwd)) ?? cwd)
    throw new GitError(gitRefusesCheckout(complaint))
  }
  const store = join(common, "hermes-loop")
  const main = basename(common) === ".git" ? dirname(common) : ""
  return { project: top, main, git: true, store: adopt(storeOutsideGit(top), store), within: relative(top, cwd) }
}

/** The git top level above `from`, else the nearest folder with loops (unless `exact`), else `from`. */
export const locate = (from: string, exact = false): Effect.Effect<Site, GitError> =>
  Effect.try({
    try: () => find(from, exact),
    catch: (cause) => (cause instanceof GitError ? cause : new GitError(gitDoesNotStart(String(cause)))),
  })
