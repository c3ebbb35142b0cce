/** Finds what the person has to be told about the branch. */
import { lstatSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import type { Loop } from "../../domain/loop.ts"
import type { Remark } from "../../domain/remark.ts"
import { readIfThere } from "../../plugin/pins.ts"
import { takenOnTrust } from "./base.ts"
import { committedCredentials } from "./branch.ts"
import { gitFoldersOf } from "./folders.ts"
import { headOf } from "./head.ts"
import { atStart, holdsCredential, ignoredByProject, liesUnder, pathsLeftOut, readLeftOut } from "./left-out.ts"
import { checkedOutSubmodules, hasOwnCommits, withUncommittedWork } from "./nested.ts"
import { ignoredGone, isFile, pathsOf, textOf, wiped } from "./persons-work.ts"
import { type Change, type GitEffect, type GitSteps, NESTED_REPOSITORY, type Repo, treeChanges } from "./repo.ts"
import { isOnDisk } from "./sparse.ts"
import { hasConflictMarks } from "./staged.ts"
import { changedInProject } from "./worktree.ts"

const leftOff = Effect.fnUntraced(function* (repo: Repo, loop: Loop): GitSteps<Remark[]> {
  if (!repo.real) return []
  const leftOut = yield* readLeftOut(repo)
  const { credentials } = yield* atStart.read(repo)
  const found = pathsLeftOut(leftOut, "credential")
  // One that lay there before the loop and is untouched is no work that the branch lacks.
  const isEdited = (path: string): boolean =>
    (lstatSync(join(repo.dir, path), { throwIfNoEntry: false })?.mtimeMs ?? 0) >= Date.parse(loop.startedAt)
  return [
    { kind: "credential", about: found.filter((path) => !credentials.includes(path)) },
    { kind: "oldCredential", about: found.filter((path) => credentials.includes(path) && isEdited(path)) },
    { kind: "repository", about: pathsLeftOut(leftOut, "repository") },
    { kind: "unreadable", about: pathsLeftOut(leftOut, "unreadable") },
  ]
})

/** The person's credentials that git would commit for them, and the loop does not. */
const unignoredCredentials = Effect.fnUntraced(function* (repo: Repo, loop: Loop): GitSteps<Remark> {
  const known = yield* readLeftOut(repo)
  const isFirstIteration = repo.real && !loop.worktree && loop.iterations.length === 0
  const credentials = isFirstIteration ? (yield* atStart.read(repo)).credentials : []
  return { kind: "oldCredential", about: credentials.filter((path) => known.get(path)?.why === "credential") }
})

/** What can be told after every checkpoint, since it starts no process. */
export const remarksOn = Effect.fnUntraced(function* (repo: Repo, loop: Loop, tree: string): GitSteps<Remark[]> {
  const changes = yield* treeChanges(repo, loop.origin.tree, tree)
  return [
    ...(yield* leftOff(repo, loop)),
    ...(yield* wiped(repo, loop, changes, false)),
    yield* ignoredGone(repo, loop),
    yield* unignoredCredentials(repo, loop),
  ]
})

const inSubmodules = Effect.fnUntraced(function* (repo: Repo, changes: readonly Change[]): GitSteps<Remark[]> {
  const present = yield* checkedOutSubmodules(repo)
  const dirty = yield* withUncommittedWork(repo, present)
  const moved = pathsOf(changes.filter(({ path, after }) => after.mode === NESTED_REPOSITORY && present.includes(path)))
  const unpushed = yield* Effect.filter(moved, (path) =>
    hasOwnCommits(gitFoldersOf(join(repo.dir, path))?.own ?? path, "HEAD"),
  )
  return [
    { kind: "submodule", about: dirty },
    { kind: "submoduleCommit", about: unpushed },
  ]
})

const withNewConflictMarks = (repo: Repo, changes: readonly Change[]): GitEffect<Change[]> =>
  Effect.filter(changes, ({ kind, path, before, after }) =>
    kind === "modified" && isFile(before) && isFile(after) && hasConflictMarks(readIfThere(join(repo.dir, path)) ?? "")
      ? Effect.map(textOf(repo, before.oid), (text) => !hasConflictMarks(text))
      : Effect.succeed(false),
  )

/** What a reviewer of the branch should know. `changedOutside` are the changed files that no checkpoint holds. */
export const doubtsOn = Effect.fnUntraced(function* (
  repo: Repo,
  loop: Loop,
  tree: string,
  changedOutside: readonly string[],
): GitSteps<Remark[]> {
  if (!repo.real) return []
  const changes = yield* treeChanges(repo, loop.origin.tree, tree)
  const { ignored, repositories } = yield* atStart.read(repo)
  const { commit } = yield* headOf(repo)
  const changed = new Set(pathsOf(changes))
  const rulesChanged = [...changed].some((path) => path.endsWith(".gitignore"))
  const hidden = rulesChanged
    ? ignored.filter(
        (path) => isOnDisk(repo, path) && !changed.has(path) && !repo.toolchain.kindOf(join(repo.dir, path)),
      )
    : []
  const stillIgnored = yield* ignoredByProject(repo, hidden)
  const inRepositories = changedOutside.filter((path) => liesUnder(repositories, path))
  return [
    ...(yield* leftOff(repo, loop)),
    ...(yield* wiped(repo, loop, changes, true)),
    ...(yield* inSubmodules(repo, changes)),
    { kind: "repository", about: inRepositories },
    { kind: "noLongerIgnored", about: hidden.filter((path) => !stillIgnored.has(path)) },
    { kind: "credentialCommitted", about: commit ? yield* committedCredentials(repo, loop.origin.commit, commit) : [] },
    {
      kind: "overruled",
      about: rulesChanged
        ? pathsOf(changes.filter(({ kind, path }) => kind === "added" && holdsCredential(repo, path)))
        : [],
    },
    { kind: "conflictMarks", about: pathsOf(yield* withNewConflictMarks(repo, changes)) },
    {
      kind: "outsideWorktree",
      about: loop.worktree && changes.length === 0 ? yield* changedInProject(loop, Date.parse(loop.startedAt)) : [],
    },
    { kind: "baseOnTrust", about: yield* takenOnTrust(repo, loop) },
  ]
})
