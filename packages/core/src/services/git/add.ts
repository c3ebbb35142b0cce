/** Brings the private index up to date with the working folder, also where `git add` gives up. */
import { accessSync, constants, lstatSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { leaveOut } from "./left-out.ts"
import { MARK, takeInNested } from "./nested.ts"
import { replacing } from "./replacing.ts"
import {
  forget,
  type GitEffect,
  type GitSteps,
  NESTED_REPOSITORY,
  nulSeparated,
  type Repo,
  treeChanges,
  trimmed,
} from "./repo.ts"
import { fields } from "./run.ts"
import { isOnDisk } from "./sparse.ts"
import { quotedEntries, WRITE_TREE } from "./trees.ts"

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

/** How deep repositories inside repositories are followed. It needs a bound: an empty one is found again each time. */
const DEEPEST = 3

/** Adds one by one what `git add` would not: files outside a sparse cone, and those of a repository with no commit. */
const addTheRest = Effect.fnUntraced(function* (repo: Repo, goesDeeper: boolean): GitSteps<boolean> {
  const list = (...which: string[]): GitEffect<string[]> =>
    Effect.map(repo.runPrivate(["ls-files", "-z", "--exclude-standard", ...which]), fields)
  const listed = yield* list("--others", "--modified")
  yield* forget(
    repo,
    listed.filter((path) => path.endsWith(`/${MARK}`)),
  )
  const rest = listed.filter((path) => isOnDisk(repo, path))
  const nested = rest.filter((path) => goesDeeper && path.endsWith("/")).map((path) => path.slice(0, -1))
  const files = rest.filter((path) => !lstatSync(join(repo.dir, path)).isDirectory())
  if (files.length === 0) return yield* takeInNested(repo, nested)
  const readable = files.filter((path) => isReadable(join(repo.dir, path)))
  yield* addFiles(repo, readable)
  const left = new Set(yield* list("--others", "--modified"))
  yield* leaveOut(
    repo,
    files.filter((path) => left.has(path)),
    { why: "unreadable" },
  )
  return yield* takeInNested(repo, nested)
})

export const addAll = Effect.fnUntraced(function* (repo: Repo, depth = 0): GitSteps<void> {
  const isWhole = yield* repo.runPrivate(["add", "--all", "--ignore-errors"]).pipe(
    Effect.as(!repo.isSparse()),
    Effect.catchIf(
      ({ message }) => NOT_ADDED.test(message),
      () => Effect.succeed(false),
    ),
  )
  if (!isWhole && (yield* addTheRest(repo, depth < DEEPEST))) yield* addAll(repo, depth + 1)
})

/** Writes the index as a tree, and writes again those of its objects that are gone. */
const writeTreeAndLostObjects = Effect.fnUntraced(function* (repo: Repo, start: string): GitSteps<string> {
  const tree = yield* trimmed(repo.runPrivate(WRITE_TREE))
  // A name that is not UTF-8 cannot be looked for on the disk.
  const isHere = (path: string): boolean => path.includes("\uFFFD") || isOnDisk(repo, path)
  const stdin = (yield* treeChanges(repo, start, tree))
    .filter(({ kind, path, after }) => kind !== "deleted" && after.mode !== NESTED_REPOSITORY && isHere(path))
    .map(({ after }) => `${after.oid}\n`)
    .join("")
  const answers = stdin ? yield* repo.run(["cat-file", "--batch-check"], { stdin }) : ""
  const lost = new Set(answers.match(/^\w+(?= missing$)/gm))
  if (lost.size === 0) return tree
  const entries = (yield* quotedEntries(repo, start, tree))
    .split(/(?<=\n)/)
    .filter((entry) => lost.has(entry.split(/\s/)[1] ?? ""))
  const names = entries.map((entry) => entry.slice(entry.indexOf("\t") + 1))
  // An entry that is written afresh has no file time, so git reads the file again.
  yield* repo.runPrivate(["update-index", "--add", "--replace", "--index-info"], { stdin: entries.join("") })
  yield* repo.runPrivate(["update-index", "--add", "--replace", "--stdin"], { stdin: names.join("") })
  return yield* trimmed(repo.runPrivate(WRITE_TREE))
})

/**
 * Writes the private index as a tree. Garbage collection may have taken objects that were never committed, and `git add`
 * does not write them again for unchanged files. A plain `write-tree` notices, but in a sparse checkout it would fetch.
 */
export const writeTree = (repo: Repo, start: string): GitEffect<string> =>
  Effect.suspend(() => {
    if (repo.isSparse()) return writeTreeAndLostObjects(repo, start)
    return Effect.catchIf(
      replacing([join(repo.state, "index")], trimmed(repo.runPrivate(["write-tree"]))),
      ({ message }) => /invalid object/.test(message),
      () => writeTreeAndLostObjects(repo, start),
    )
  })
