/** A worktree names its repository by path, so it has to be told when that was moved. */
import { existsSync, realpathSync, writeFileSync } from "node:fs"
import { basename, join, resolve } from "node:path"
import * as Effect from "effect/Effect"
import { readIfThere } from "../../plugin/pins.ts"
import { gitFoldersOf } from "./folders.ts"
import { submodulesOf } from "./nested.ts"
import { type GitEffect, type GitSteps, onDisk } from "./repo.ts"
import { git } from "./run.ts"

const link = (checkout: string, gitFolder: string): GitEffect<void> =>
  onDisk(() => writeFileSync(join(checkout, ".git"), `gitdir: ${gitFolder}\n`))

/** Each submodule has a git folder inside the worktree's `own`, and the two name each other. */
const relinkSubmodules = Effect.fnUntraced(function* (checkout: string, own: string): GitSteps<void> {
  for (const path of yield* submodulesOf(checkout)) {
    const folder = join(checkout, path)
    const [, name] = gitFoldersOf(folder)?.own.split(`/worktrees/${basename(own)}/modules/`) ?? []
    if (name === undefined || !folder.startsWith(`${checkout}/`) || !existsSync(join(own, "modules", name))) continue
    const gitFolder = join(own, "modules", name)
    yield* git(["config", "--file", join(gitFolder, "config"), "core.worktree", folder], { cwd: "/" })
    yield* link(folder, gitFolder)
    yield* relinkSubmodules(folder, own)
  }
})

/** This is `git worktree repair` for the one worktree, and for no other. */
export const followMovedRepository = Effect.fnUntraced(function* (worktree: string, project: string): GitSteps<void> {
  const [old, now] = yield* onDisk(() => [gitFoldersOf(worktree), gitFoldersOf(project)])
  if (!old || !now || existsSync(old.own)) return
  const own = join(now.common, "worktrees", basename(old.own))
  const entry = join(realpathSync(worktree), ".git")
  // With `worktree.useRelativePaths`, the way back starts from where the repository was.
  if (resolve(old.own, readIfThere(join(own, "gitdir"))?.trim() ?? "") !== entry) return
  yield* onDisk(() => writeFileSync(join(own, "gitdir"), `${entry}\n`))
  // The worktree's own link goes last, so that a repair that is cut off is made again.
  yield* relinkSubmodules(worktree, own)
  yield* link(worktree, own)
})
