/** Finds what is missing from the branch, and what happened to the person's own work. */
import { lstatSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import type { Loop } from "../../domain/loop.ts"
import type { Remark } from "../../domain/remark.ts"
import { shellQuote } from "../../domain/text.ts"
import { readIfThere } from "../../plugin/pins.ts"
import { takenOnTrust } from "./base.ts"
import { committedCredentials, keptRef } from "./branch.ts"
import { gitFoldersOf } from "./folders.ts"
import { type Head, headOf } from "./head.ts"
import { atStart, ignoredByProject, liesUnder, pathsLeftOut, readLeftOut } from "./left-out.ts"
import { hasOwnCommits, isRepository, submodulesOf, uncommittedIn } from "./nested.ts"
import { type Change, type GitEffect, type GitSteps, NESTED_REPOSITORY, type Repo, treeChanges } from "./repo.ts"
import { isOnDisk } from "./sparse.ts"
import { hasConflictMarks } from "./staged.ts"

const pathsOf = (changes: readonly Change[]): string[] => changes.map(({ path }) => path)
const isFile = ({ mode }: Change["before"]): boolean => mode.startsWith("100")

const textOf = (repo: Repo, oid: string): GitEffect<string> =>
  /^0+$/.test(oid) ? Effect.succeed("") : repo.run(["cat-file", "blob", oid])

/** Whether none of the lines that the person had added is left, as after a reset and then an edit. */
const lostItsLines = Effect.fnUntraced(function* (repo: Repo, change: Change, committed: string): GitSteps<boolean> {
  if (!isFile(change.before) || !isFile(change.after) || /^0+$/.test(committed)) return false
  const linesOf = (oid: string): GitEffect<Set<string>> =>
    Effect.map(
      textOf(repo, oid),
      (text) =>
        new Set(
          text
            .split("\n")
            .map((line) => line.trim())
            .filter(Boolean),
        ),
    )
  const theirs = (yield* linesOf(change.before.oid)).difference(yield* linesOf(committed))
  return theirs.size > 0 && theirs.isDisjointFrom(yield* linesOf(change.after.oid))
})

/** What was uncommitted at the start and is gone. In a worktree that is only what `--setup` wrote. */
const wiped = Effect.fnUntraced(function* (
  repo: Repo,
  loop: Loop,
  changes: readonly Change[],
  closely: boolean,
): GitSteps<Remark[]> {
  if (loop.worktree || !repo.real) return []
  const { uncommitted, credentials } = yield* atStart.read(repo)
  const moved = new Set(changes.flatMap(({ kind, after }) => (kind === "added" ? after.oid : [])))
  const gone = yield* Effect.filter(changes, (change) => {
    const committed = Object.hasOwn(uncommitted, change.path) ? uncommitted[change.path] : undefined
    if (committed === undefined || change.kind === "added" || moved.has(change.before.oid)) return Effect.succeed(false)
    if (change.kind === "deleted" || change.after.oid === committed) return Effect.succeed(true)
    return closely ? lostItsLines(repo, change, committed) : Effect.succeed(false)
  })
  return [
    { kind: "wiped", about: pathsOf(gone), ref: keptRef(loop.id, "start") },
    { kind: "credentialGone", about: credentials.filter((path) => !isOnDisk(repo, path)) },
  ]
})

/** A credential that lay there before the loop, untouched, is no work that the branch lacks. */
const leftOff = Effect.fnUntraced(function* (repo: Repo, loop: Loop): GitSteps<Remark[]> {
  if (!repo.real) return []
  const [leftOut, { credentials }] = [yield* readLeftOut(repo), yield* atStart.read(repo)]
  const isOld = (path: string): boolean =>
    credentials.includes(path) &&
    (lstatSync(join(repo.dir, path), { throwIfNoEntry: false })?.mtimeMs ?? 0) < Date.parse(loop.startedAt)
  const found = pathsLeftOut(leftOut, "credential")
  return [
    { kind: "credential", about: found.filter((path) => !isOld(path)) },
    { kind: "oldCredential", about: found.filter(isOld) },
    { kind: "repository", about: pathsLeftOut(leftOut, "repository") },
    { kind: "unreadable", about: pathsLeftOut(leftOut, "unreadable") },
  ]
})

const MOST_FOLLOWED = 1000

/** A build may well have removed these, so they are no reason for doubt. */
const ignoredGone = Effect.fnUntraced(function* (repo: Repo, loop: Loop): GitSteps<Remark> {
  const { ignored, repositories, credentials } = yield* atStart.read(repo)
  const isMissed = (path: string): boolean =>
    !isOnDisk(repo, path) && !credentials.includes(path) && !repo.toolchain.kindOf(join(repo.dir, path))
  const about = loop.worktree ? [] : [...repositories, ...ignored].slice(0, MOST_FOLLOWED).filter(isMissed)
  return { kind: "ignoredGone", about, ref: shellQuote(join(repo.state, "outside")) } satisfies Remark
})

/** What can be told after every checkpoint, since it starts no process. */
export const remarksOn = Effect.fnUntraced(function* (repo: Repo, loop: Loop, tree: string): GitSteps<Remark[]> {
  const changes = yield* treeChanges(repo, loop.origin.tree, tree)
  return [
    ...(yield* leftOff(repo, loop)),
    ...(yield* wiped(repo, loop, changes, false)),
    yield* ignoredGone(repo, loop),
  ]
})

/** Work that was uncommitted at the start, that somebody's commit took in, and that the checkpoint then took out. */
export const uncommittedAgain = Effect.fnUntraced(function* (
  repo: Repo,
  loop: Loop,
  tree: string,
  before: Head,
  after: Head,
): GitSteps<Remark> {
  const changes =
    loop.origin.dirty && before.tree && after.tree ? yield* treeChanges(repo, before.tree, after.tree) : []
  const own = new Set(changes.length > 0 ? pathsOf(yield* treeChanges(repo, loop.origin.tree, tree)) : [])
  const { uncommitted } = yield* atStart.read(repo)
  const about = changes.filter(
    ({ path, before }) => Object.hasOwn(uncommitted, path) && !own.has(path) && before.oid !== uncommitted[path],
  )
  return { kind: "uncommittedAgain", about: pathsOf(about) }
})

const inSubmodules = Effect.fnUntraced(function* (repo: Repo, changes: readonly Change[]): GitSteps<Remark[]> {
  const present = (yield* submodulesOf(repo.dir)).filter((path) => isRepository(join(repo.dir, path)))
  const isWork = (folder: string, path: string): boolean => !repo.toolchain.kindOf(join(repo.dir, folder, path))
  const dirty = yield* Effect.filter(present, (folder) =>
    Effect.map(uncommittedIn(join(repo.dir, folder)), (paths) => paths.some((path) => isWork(folder, path))),
  )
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

/** All that the gate should stop a reviewer with. `changedOutside` are the changed files that are no content. */
export const doubtsOn = Effect.fnUntraced(function* (
  repo: Repo,
  loop: Loop,
  tree: string,
  changedOutside: readonly string[],
): GitSteps<Remark[]> {
  if (!repo.real) return []
  const changes = yield* treeChanges(repo, loop.origin.tree, tree)
  const [{ ignored, repositories }, { commit }] = [yield* atStart.read(repo), yield* headOf(repo)]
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
    ...(yield* leftOff(repo, loop)).filter(({ kind }) => kind !== "oldCredential"),
    ...(yield* wiped(repo, loop, changes, true)),
    ...(yield* inSubmodules(repo, changes)),
    { kind: "repository", about: inRepositories },
    { kind: "noLongerIgnored", about: hidden.filter((path) => !stillIgnored.has(path)) },
    { kind: "credentialCommitted", about: commit ? yield* committedCredentials(repo, loop.origin.commit, commit) : [] },
    { kind: "conflictMarks", about: pathsOf(yield* withNewConflictMarks(repo, changes)) },
    { kind: "baseOnTrust", about: yield* takenOnTrust(repo, loop) },
  ]
})
