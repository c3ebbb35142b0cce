/** `clean`: takes a finished loop's worktree and log away. Its branch, its events and any uncommitted work stay. */
import { existsSync, rmdirSync, rmSync } from "node:fs"
import { dirname } from "node:path"
import * as Effect from "effect/Effect"
import { branchOf, folderOf, type Loop } from "../domain/loop.ts"
import { logFileOf } from "../services/describe.ts"
import { Git } from "../services/Git.ts"
import { onDisk } from "../services/git/repo.ts"
import { removeWorktree } from "../services/git/worktree.ts"
import type { Program, ScopedProgram } from "../services/program.ts"
import { Storage } from "../services/Storage.ts"

export interface Cleaned {
  readonly removed: readonly string[]
  readonly kept: readonly { readonly path: string; readonly reason: string }[]
}

/** Gives the reason if the worktree has to stay. */
const removeIfCommitted = Effect.fnUntraced(function* (
  loop: Loop,
  worktree: string,
): ScopedProgram<string | undefined> {
  const git = yield* Git
  if (!(yield* (yield* Storage).tryHold(worktree))) return "it is in use"
  yield* git.recover(loop)
  const { tree, head } = yield* git.look(loop)
  if (head.branch === null && head.commit !== loop.origin.commit) return "it has commits that are on no branch"
  // What --setup and the checks left is not work, though git would count it.
  const saved =
    tree === head.tree || (tree === loop.tree && head.branch === branchOf(loop)) || tree === loop.origin.tree
  if (!saved) return "it holds uncommitted work"
  yield* removeWorktree(loop.project, worktree, true)
  yield* Effect.ignore(onDisk(() => rmdirSync(dirname(worktree))))
}, Effect.scoped)

export const clean = Effect.fnUntraced(function* (loop: Loop): Program<Cleaned> {
  if (!loop.ending) return { removed: [], kept: [{ path: folderOf(loop), reason: `${loop.id} has not finished` }] }
  const [log] = [logFileOf(yield* Storage, loop.id)].filter((file) => existsSync(file))
  if (log) yield* onDisk(() => rmSync(log))
  const worktree = loop.worktree && existsSync(loop.worktree) ? loop.worktree : undefined
  const reason =
    worktree && (yield* Effect.catch(removeIfCommitted(loop, worktree), ({ message }) => Effect.succeed(message)))
  return {
    removed: [log, reason ? undefined : worktree].flatMap((path) => path ?? []),
    kept: worktree && reason ? [{ path: worktree, reason }] : [],
  }
})
