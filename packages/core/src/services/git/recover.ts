/** Puts right what a crash, or a move of the repository, left behind. Only the holder of the folder may. */

import { existsSync, rmSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { GitError } from "../../domain/errors.ts"
import { branchOf, type Loop } from "../../domain/loop.ts"
import { commandLine } from "../../domain/text.ts"
import { foreignFolder } from "../../words/errors/checkout.ts"
import { shareIndex, sharesIndex } from "./checkpoint.ts"
import { belongsTo } from "./folders.ts"
import { removeOwnLocks } from "./locks.ts"
import { followMovedRepository } from "./moved.ts"
import { type GitEffect, type GitSteps, onDisk, type Repo } from "./repo.ts"

/** Fails unless the loop's folder is a checkout of `project`'s repository, so that nothing is written to another. */
export const requireOwnFolder = Effect.fnUntraced(function* (repo: Repo, loop: Loop, project: string): GitSteps<void> {
  if (!repo.real || !existsSync(repo.dir)) return
  yield* followMovedRepository(repo.dir, project)
  if (belongsTo(repo.dir, project)) return
  const anew = commandLine("run", "GOAL", "--worktree", "--from", branchOf(loop))
  return yield* new GitError(foreignFolder(loop.id, repo.dir, anew))
})

const isIndex = (file: string): GitEffect<boolean> =>
  Effect.promise(() =>
    Bun.file(file)
      .slice(0, 4)
      .text()
      .then(
        (start) => start === "DIRC",
        () => false,
      ),
  )

/** The private index only saves time, so a damaged one is made again. So is the person's, where they are one file. */
const mendIndex = Effect.fnUntraced(function* (repo: Repo, tree: string): GitSteps<void> {
  const file = join(repo.state, "index")
  if (yield* isIndex(file)) return
  const wasShared = repo.real && sharesIndex(repo)
  yield* onDisk(() => rmSync(file, { force: true }))
  yield* repo.runPrivate(["read-tree", tree])
  if (wasShared) yield* onDisk(() => shareIndex(repo))
})

export const recover = Effect.fnUntraced(function* (repo: Repo, loop: Loop): GitSteps<void> {
  yield* onDisk(() => {
    for (const name of ["index.lock", "commit-index.lock"]) rmSync(join(repo.state, name), { force: true })
  })
  yield* removeOwnLocks(repo)
  yield* mendIndex(repo, loop.tree)
})
