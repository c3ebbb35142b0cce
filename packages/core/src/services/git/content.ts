/**
 * Content is a tree hash from the loop's private index, which no trick on the person's index or history can fool.
 * Every tree that is committed or kept comes from `snapshot`, so what it leaves out is stored nowhere.
 */

import { existsSync, rmSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { GitError } from "../../domain/errors.ts"
import { nameIsNotUtf8 } from "../../words/errors/git.ts"
import { addAll, writeTree } from "./add.ts"
import { atStart, holdsCredential, leaveOut, mustStayOut, type Reason, readLeftOut, writeLeftOut } from "./left-out.ts"
import { missedExecutables } from "./modes.ts"
import { leaveOutOrphans, submodulesOf, takeInNested } from "./nested.ts"
import { outputNow } from "./output.ts"
import {
  type Change,
  forget,
  type GitEffect,
  type GitSteps,
  indexInfo,
  NESTED_REPOSITORY,
  onDisk,
  type Repo,
  treeChanges,
  UPDATE_INDEX,
} from "./repo.ts"
import { isOnDisk } from "./sparse.ts"
import { noteFolder } from "./untouched.ts"

/** Whether what was left out still has to be. What could not be read is tried again. */
const reasonNow = (repo: Repo, path: string, reason: Reason): Reason | undefined => {
  if (reason.why === "output" || reason.why === "edited") return outputNow(join(repo.dir, path), reason)
  if (reason.why === "repository") return existsSync(join(repo.dir, path, ".git")) ? reason : undefined
  return reason.why !== "unreadable" && isOnDisk(repo, path) && mustStayOut(repo, path) ? reason : undefined
}

/** Outside git the objects lie in the store, which must not keep a credential even where nothing refers to it. */
const dropObjects = (repo: Repo, credentials: readonly Change[], others: readonly Change[]): GitEffect<void> =>
  onDisk(() => {
    for (const { oid } of credentials.map(({ after }) => after))
      if (!others.some(({ after }) => after.oid === oid))
        rmSync(join(repo.state, "content.git/objects", oid.slice(0, 2), oid.slice(2)), { force: true })
  })

/** Looks at all that is new since the start, and corrects the private index. False if there was nothing to correct. */
const correctIndex = Effect.fnUntraced(function* (repo: Repo, changes: readonly Change[]): GitSteps<boolean> {
  const isPointer = ({ before, after }: Change): boolean =>
    after.mode === NESTED_REPOSITORY && before.mode !== after.mode
  const pointers = changes.filter(isPointer).map(({ path }) => path)
  const submodules = pointers.length > 0 && repo.real ? yield* submodulesOf(repo.dir) : []
  const nested = pointers.filter((path) => !submodules.includes(path))
  const arrived = changes.filter(({ kind }) => kind === "added")
  const arrivedPaths = arrived.map(({ path }) => path)
  if (yield* leaveOutOrphans(repo, arrivedPaths)) return true
  const added = arrived.filter(({ after }) => after.mode.startsWith("100"))
  // An agent can edit `.gitignore`, so that file cannot let in a credential which was there before the loop.
  const start = yield* atStart.read(repo)
  const credentials = added.filter(({ path }) =>
    start.credentials.includes(path) ? holdsCredential(repo, path) : mustStayOut(repo, path),
  )
  const executables = missedExecutables(repo, added)

  if (executables.length > 0)
    yield* repo.runPrivate(UPDATE_INDEX, {
      stdin: indexInfo(executables.map(({ path, after }) => [path, { ...after, mode: "100755" }])),
    })
  const paths = credentials.map(({ path }) => path)
  yield* forget(repo, paths)
  yield* leaveOut(repo, paths, { why: "credential" })
  const others = changes.filter((change) => !credentials.includes(change))
  if (!repo.real) yield* dropObjects(repo, credentials, others)
  if (yield* takeInNested(repo, nested)) yield* addAll(repo)
  return executables.length + credentials.length + nested.length > 0
})

/** What the working folder holds, less what is left out. `start` is the tree whose files count as tracked. */
export const snapshot = Effect.fnUntraced(function* (repo: Repo, start: string): GitSteps<string> {
  const stillOut = [...(yield* readLeftOut(repo))].flatMap(([path, reason]) => {
    const now = reasonNow(repo, path, reason)
    return now ? [[path, now] as const] : []
  })
  yield* writeLeftOut(repo, new Map(stillOut))
  noteFolder(repo)
  yield* addAll(repo)
  let previous = ""
  while (true) {
    const tree = yield* writeTree(repo, start)
    const changes = yield* treeChanges(repo, start, tree)
    const wasCorrected = yield* correctIndex(repo, changes)
    if (!wasCorrected) return tree
    // A correction that changes nothing was for a path that git did not recognise.
    if (tree === previous) return yield* new GitError(nameIsNotUtf8())
    previous = tree
  }
})
