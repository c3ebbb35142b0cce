/** Repositories inside the working folder. Git would commit a bare pointer to each, which is right only for a submodule. */
import { existsSync, lstatSync } from "node:fs"
import { dirname, join } from "node:path"
import * as Effect from "effect/Effect"
import { readIfThere } from "../../plugin/pins.ts"
import { gitFoldersOf, withFolders } from "./folders.ts"
import { leaveOut } from "./left-out.ts"
import { forget, type GitEffect, type GitSteps, indexInfo, type Repo, trimmed, UPDATE_INDEX } from "./repo.ts"
import { fields, git } from "./run.ts"

/** The paths of the submodules of the checkout in `folder`. */
export const submodulesOf = (folder: string): GitEffect<string[]> =>
  existsSync(join(folder, ".gitmodules"))
    ? git(["config", "-z", "--file", join(folder, ".gitmodules"), "--get-regexp", "^submodule\\..*\\.path$"], {
        // Inside a checkout whose repository was moved, git refuses every command.
        cwd: "/",
        mayBeEmpty: true,
      }).pipe(Effect.map((output) => fields(output).map((entry) => entry.slice(entry.indexOf("\n") + 1))))
    : Effect.succeed([])

export const isRepository = (folder: string): boolean => existsSync(join(folder, ".git"))

/** A worktree whose repository is gone or was moved. Git takes it for an ordinary folder. */
const isOrphan = (folder: string): boolean => {
  const folders = gitFoldersOf(folder)
  return folders !== undefined && !existsSync(folders.own)
}

/** Leaves out the orphans that any of these new files lie in. True if there is one. */
export const leaveOutOrphans = Effect.fnUntraced(function* (repo: Repo, added: readonly string[]): GitSteps<boolean> {
  const folders = new Set(added.flatMap((path) => withFolders(dirname(path))))
  const orphans = [...folders].filter((folder) => repo.real && isOrphan(join(repo.dir, folder))).map((one) => `${one}/`)
  if (orphans.length === 0) return false
  yield* forget(
    repo,
    added.filter((path) => orphans.some((orphan) => path.startsWith(orphan))),
  )
  yield* leaveOut(repo, orphans, { why: "repository" })
  return true
})

/** A worktree or a clone is a copy of something else. What a scaffolder's `git init` made is part of the project. */
const isCopy = (folder: string): boolean => {
  const folders = gitFoldersOf(folder)
  return (
    !folders || folders.own !== folders.common || /^\[remote /m.test(readIfThere(join(folders.common, "config")) ?? "")
  )
}

/** Git adds the files of a nested repository only once it tracks a file there. So the index gets one, of this name. */
export const MARK = ".hermes-loop-mark"

/** Leaves copies out, and has the next `git add` take the files of the others as ordinary ones. True if there are others. */
export const takeInNested = Effect.fnUntraced(function* (repo: Repo, folders: readonly string[]): GitSteps<boolean> {
  if (folders.length === 0) return false
  const copies = folders.filter((folder) => repo.real && isCopy(join(repo.dir, folder)))
  yield* forget(repo, folders)
  yield* leaveOut(
    repo,
    copies.map((folder) => `${folder}/`),
    { why: "repository" },
  )
  const marks = folders.filter((folder) => !copies.includes(folder)).map((folder) => `${folder}/${MARK}`)
  if (marks.length === 0) return false
  const entry = { mode: "100644", oid: yield* trimmed(repo.run(["hash-object", "-w", "--stdin"])) }
  yield* repo.runPrivate(UPDATE_INDEX, { stdin: indexInfo(marks.map((mark) => [mark, entry])) })
  return true
})

/** Whether a repository has commits that no remote has: among all of its own, or behind its HEAD. */
export const hasOwnCommits = (gitFolder: string, among: "--all" | "HEAD"): GitEffect<boolean> =>
  git(["rev-list", "-1", "--ignore-missing", "--exclude=refs/tags/*", among, "--not", "--remotes", "--"], {
    cwd: gitFolder,
    env: { GIT_DIR: gitFolder, GIT_WORK_TREE: gitFolder },
  }).pipe(Effect.map((commit) => commit !== ""))

/** The paths that `git status` lists in `folder`. A folder ends in a slash. */
export const uncommittedIn = (folder: string, ...options: readonly string[]): GitEffect<string[]> =>
  git(["status", "--porcelain", "-z", "--no-renames", "--untracked-files=normal", ...options], { cwd: folder }).pipe(
    Effect.map((output) => fields(output).map((line) => line.slice(3))),
  )

export const checkedOutSubmodules = (repo: Repo): GitEffect<string[]> =>
  Effect.map(submodulesOf(repo.dir), (paths) => paths.filter((path) => isRepository(join(repo.dir, path))))

export const withUncommittedWork = (repo: Repo, submodules: readonly string[]): GitEffect<string[]> =>
  Effect.filter(submodules, (folder) =>
    Effect.map(uncommittedIn(join(repo.dir, folder)), (paths) =>
      paths.some((path) => !repo.toolchain.kindOf(join(repo.dir, folder, path))),
    ),
  )

/** When each file and folder in the submodules last changed. A folder's time tells of a file that was removed. */
export const submoduleTimes = Effect.fnUntraced(function* (repo: Repo): GitSteps<number[]> {
  const listings = yield* Effect.forEach(yield* checkedOutSubmodules(repo), (folder) =>
    Effect.map(git(["ls-files", "-z", "--recurse-submodules"], { cwd: join(repo.dir, folder) }), (output) =>
      fields(output).flatMap((path) => withFolders(join(folder, path)).filter((one) => one.length >= folder.length)),
    ),
  )
  const changedAt = (path: string): number => lstatSync(join(repo.dir, path), { throwIfNoEntry: false })?.ctimeMs ?? 0
  return [...new Set(listings.flat())].map(changedAt)
})

export const hasSubmoduleWork = Effect.fnUntraced(function* (repo: Repo): GitSteps<boolean> {
  return (yield* withUncommittedWork(repo, yield* checkedOutSubmodules(repo))).length > 0
})
