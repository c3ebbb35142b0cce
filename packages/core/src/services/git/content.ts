/**
 * Content is a tree hash from the loop's private index, which no trick on the person's index or history can fool.
 * Every tree that is committed or kept comes from `snapshot`, so what it leaves out is stored nowhere.
 */
import { accessSync, constants, existsSync, lstatSync, rmSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { leaveOut, mustStayOut, type Reason, readLeftOut, writeLeftOut } from "./left-out.ts"
import { missedExecutables } from "./modes.ts"
import { submodulesOf, takeInNested } from "./nested.ts"
import { outputNow } from "./output.ts"
import {
  type Change,
  forget,
  type GitEffect,
  type GitSteps,
  indexInfo,
  NESTED_REPOSITORY,
  nulSeparated,
  onDisk,
  type Repo,
  treeChanges,
  trimmed,
  UPDATE_INDEX,
} from "./repo.ts"
import { fields } from "./run.ts"
import { isOnDisk } from "./sparse.ts"
import { WRITE_TREE } from "./trees.ts"

/** Whether what was left out still has to be. What could not be read is tried again. */
const reasonNow = (repo: Repo, path: string, reason: Reason): Reason | undefined => {
  if (reason.why === "output" || reason.why === "edited") return outputNow(join(repo.dir, path), reason)
  if (reason.why === "repository") return existsSync(join(repo.dir, path, ".git")) ? reason : undefined
  return reason.why !== "unreadable" && isOnDisk(repo, path) && mustStayOut(repo, path) ? reason : undefined
}

const isReadable = (file: string): boolean => {
  try {
    const stat = lstatSync(file)
    if (stat.isFile()) accessSync(file, constants.R_OK)
    return stat.isFile() || stat.isSymbolicLink()
  } catch {
    return false
  }
}

const addFiles = (repo: Repo, paths: readonly string[]): GitEffect<unknown> =>
  repo.runPrivate(["update-index", "-z", "--add", "--replace", "--stdin"], { stdin: nulSeparated(paths) })

/** What `git add` gives up on. Any other complaint is a failure. */
const NOT_ADDED =
  /does not have a commit|sparse-checkout|unable to index|invalid path|unable to add|can only add regular/i

/** Adds one by one what `git add` would not: files outside a sparse cone, and those of a repository with no commit. */
const addTheRest = Effect.fnUntraced(function* (repo: Repo): GitSteps<boolean> {
  const list = (...which: string[]): GitEffect<string[]> =>
    Effect.map(repo.runPrivate(["ls-files", "-z", "--exclude-standard", ...which]), fields)
  const rest = (yield* list("--others", "--modified")).filter((path) => isOnDisk(repo, path))
  const nested = rest.filter((path) => path.endsWith("/")).map((path) => path.slice(0, -1))
  yield* takeInNested(repo, nested)
  if (nested.length > 0) return true
  const files = rest.filter((path) => !lstatSync(join(repo.dir, path)).isDirectory())
  if (files.length === 0) return false
  const readable = files.filter((path) => isReadable(join(repo.dir, path)))
  yield* addFiles(repo, readable)
  const left = new Set(yield* list("--others", "--modified"))
  yield* leaveOut(
    repo,
    files.filter((path) => left.has(path)),
    { why: "unreadable" },
  )
  return false
})

const addAll = Effect.fnUntraced(function* (repo: Repo): GitSteps<void> {
  const isWhole = yield* repo.runPrivate(["add", "--all", "--ignore-errors"]).pipe(
    Effect.as(!repo.isSparse()),
    Effect.catchIf(
      ({ message }) => NOT_ADDED.test(message),
      () => Effect.succeed(false),
    ),
  )
  if (!isWhole && (yield* addTheRest(repo))) yield* addAll(repo)
})

/** Outside git the objects lie in the store, which must not keep a credential even where nothing refers to it. */
const dropObjects = (repo: Repo, credentials: readonly Change[], others: readonly Change[]): GitEffect<void> =>
  onDisk(() => {
    for (const { oid } of credentials.map(({ after }) => after))
      if (!others.some(({ after }) => after.oid === oid))
        rmSync(join(repo.state, "content.git/objects", oid.slice(0, 2), oid.slice(2)), { force: true })
  })

/** Looks at all that is new since the start, and corrects the private index. False if there was nothing to correct. */
const correct = Effect.fnUntraced(function* (repo: Repo, changes: readonly Change[]): GitSteps<boolean> {
  const isPointer = ({ before, after }: Change): boolean =>
    after.mode === NESTED_REPOSITORY && before.mode !== after.mode
  const pointers = changes.filter(isPointer).map(({ path }) => path)
  const submodules = pointers.length > 0 && repo.real ? yield* submodulesOf(repo.dir) : []
  const nested = pointers.filter((path) => !submodules.includes(path))
  const added = changes.filter(({ kind, after }) => kind === "added" && after.mode.startsWith("100"))
  const credentials = added.filter(({ path }) => mustStayOut(repo, path))
  const marked = missedExecutables(repo, added)

  if (marked.length > 0)
    yield* repo.runPrivate(UPDATE_INDEX, {
      stdin: indexInfo(marked.map(({ path, after }) => [path, { ...after, mode: "100755" }])),
    })
  const paths = credentials.map(({ path }) => path)
  yield* forget(repo, paths)
  yield* leaveOut(repo, paths, { why: "credential" })
  if (!repo.real)
    yield* dropObjects(
      repo,
      credentials,
      changes.filter((change) => !credentials.includes(change)),
    )
  yield* takeInNested(repo, nested)
  if (nested.length > 0) yield* addAll(repo)
  return marked.length + credentials.length + nested.length > 0
})

/**
 * Garbage collection takes the objects of a look that was never committed, and `git add` writes no object again for a
 * file that has not changed. Git notices that itself, except where it must not look because it would fetch.
 */
const writeTree = Effect.fnUntraced(function* (repo: Repo, start: string): GitSteps<string> {
  const checked = repo.isSparse() ? Effect.succeed("") : trimmed(repo.runPrivate(["write-tree"]))
  const whole = yield* Effect.catchIf(
    checked,
    ({ message }) => /invalid object/.test(message),
    () => Effect.succeed(""),
  )
  if (whole) return whole
  const tree = yield* trimmed(repo.runPrivate(WRITE_TREE))
  const files = (yield* treeChanges(repo, start, tree)).filter(
    ({ kind, path, after }) => kind !== "deleted" && after.mode !== NESTED_REPOSITORY && isOnDisk(repo, path),
  )
  const stdin = files.map(({ after }) => `${after.oid}\n`).join("")
  const answers = stdin ? (yield* repo.run(["cat-file", "--batch-check"], { stdin })).split("\n") : []
  const lost = files.filter((_, index) => answers[index]?.endsWith("missing"))
  if (lost.length === 0) return tree
  // An entry that is written afresh has no file time, so git reads the file again.
  yield* repo.runPrivate(UPDATE_INDEX, { stdin: indexInfo(lost.map(({ path, after }) => [path, after])) })
  yield* addFiles(
    repo,
    lost.map(({ path }) => path),
  )
  return yield* trimmed(repo.runPrivate(WRITE_TREE))
})

/** What the working folder holds, less what is left out. `start` is the tree whose files count as tracked. */
export const snapshot = Effect.fnUntraced(function* (repo: Repo, start: string): GitSteps<string> {
  const stillOut = [...(yield* readLeftOut(repo))].flatMap(([path, reason]) => {
    const now = reasonNow(repo, path, reason)
    return now ? [[path, now] as const] : []
  })
  yield* writeLeftOut(repo, new Map(stillOut))
  yield* addAll(repo)
  for (;;) {
    const tree = yield* writeTree(repo, start)
    if (!(yield* correct(repo, yield* treeChanges(repo, start, tree)))) return tree
  }
})
