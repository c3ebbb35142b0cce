/** Begins to track a working folder, and keeps what it held. */

import { existsSync, lstatSync, mkdirSync, readdirSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { isSettings, mayBeCredential } from "../../domain/credentials.ts"
import { GitError } from "../../domain/errors.ts"
import { folderTooLarge, mergeUnderWay } from "../../words/errors/checkout.ts"
import { keepCommit, keepTree } from "./branch.ts"
import { commitTree } from "./commits.ts"
import { rememberFilters } from "./filters.ts"
import type { Head } from "./head.ts"
import { atStart, beginExcludes, lastingExcludes, mustStayOut, writeLeftOut } from "./left-out.ts"
import { decideOnModes } from "./modes.ts"
import { type GitSteps, onDisk, type Repo, treeChanges } from "./repo.ts"
import { fields, git } from "./run.ts"
import { isMerging, stagedChanges } from "./staged.ts"
import { emptyTree, withEntries } from "./trees.ts"

const MOST_FILES = 100_000
const MOST_BYTES = 2 * 1024 ** 3

/** Each is looked at before every masking. */
const MOST_SETTINGS = 200

const isVast = (repo: Repo): boolean => {
  let files = 0
  let bytes = 0
  const pending = [repo.dir]
  for (let path = pending.pop(); path !== undefined; path = pending.pop()) {
    const stat = lstatSync(path)
    files += 1
    bytes += stat.size
    if (files >= MOST_FILES || bytes >= MOST_BYTES) return true
    if (stat.isDirectory() && !repo.toolchain.kindOf(path))
      for (const name of readdirSync(path)) pending.push(join(path, name))
  }
  return false
}

/** Outside git the content is copied to be tracked, and the folder may well be someone's home. */
const refuseVastFolder = Effect.fnUntraced(function* (repo: Repo): GitSteps<void> {
  if (existsSync(join(repo.dir, ".gitignore")) || !(yield* onDisk(() => isVast(repo)))) return
  return yield* new GitError(folderTooLarge(repo.dir))
})

/** An ignored folder such as `secrets/` may hold credentials too. */
const namesIn = (repo: Repo, entry: string): string[] => {
  try {
    return entry.endsWith("/") ? readdirSync(join(repo.dir, entry)).map((name) => entry + name) : [entry]
  } catch {
    return []
  }
}

/** Notes what is there and is not tracked, so that no later change of `.gitignore` brings it onto the branch. */
const noteUntracked = Effect.fnUntraced(function* (repo: Repo): GitSteps<void> {
  const status = ["status", "--porcelain", "-z", "--no-renames", "--ignore-submodules", "-uall", "--ignored=matching"]
  // It reads every file, and with the lock it notes their times, so that the first snapshot need not read them again.
  const options = { config: [`core.excludesFile=${lastingExcludes(repo)}`], env: { GIT_OPTIONAL_LOCKS: "1" } }
  const lines = fields(yield* repo.runPrivate(status, options))
  const tagged = (tag: string): string[] => lines.flatMap((line) => (line.startsWith(tag) ? line.slice(3) : []))
  const ignored = tagged("!!").filter((path) => path !== ".hermes/")
  const own = ignored.filter((path) => !repo.toolchain.kindOf(join(repo.dir, path)))
  const ignoredFiles = own.flatMap((entry) => namesIn(repo, entry))
  const untracked = [...ignoredFiles, ...tagged("??")]
  yield* atStart.write(repo, {
    ignored,
    repositories: repo.real ? tagged("??").filter((path) => path.endsWith("/")) : [],
    trackedCredentials: fields(yield* repo.runPrivate(["ls-files", "-z"])).filter(mayBeCredential),
    credentials: untracked.filter((path) => mayBeCredential(path) && mustStayOut(repo, path)),
    settings: ignoredFiles.filter(isSettings).slice(0, MOST_SETTINGS),
    uncommitted: {},
  })
})

/** Starts the private index from `commit`, so that files which are tracked though ignored stay content. */
export const beginTracking = Effect.fnUntraced(function* (repo: Repo, commit: string | null): GitSteps<void> {
  if (isMerging(repo)) return yield* new GitError(mergeUnderWay())
  if (!repo.real) yield* refuseVastFolder(repo)
  yield* onDisk(() => mkdirSync(repo.state, { recursive: true, mode: 0o700 }))
  if (!repo.real) yield* git(["init", "-q", "--bare", "--template=", "content.git"], { cwd: repo.state })
  yield* atStart.remove(repo)
  yield* beginExcludes(repo)
  yield* rememberFilters(repo)
  yield* repo.runPrivate(["read-tree", commit ?? "--empty"])
  yield* decideOnModes(repo)
  yield* noteUntracked(repo)
  yield* beginExcludes(repo)
  yield* writeLeftOut(repo, new Map())
})

/** What the person has staged, as a tree without their credentials. Null if they have staged nothing. */
export const stagedTree = Effect.fnUntraced(function* (repo: Repo, committed: string): GitSteps<string | null> {
  const staged = yield* stagedChanges(repo, committed)
  const kept = staged.filter(({ kind, path, unmerged }) => !unmerged && !(kind === "added" && mustStayOut(repo, path)))
  if (staged.length === 0) return null
  const entries = kept.map(({ path, after }) => [path, after] as const)
  return yield* withEntries(repo, committed, entries)
})

/** Keeps the starting content, and like a stash what was staged. True if any of it is uncommitted. */
export const keepStart = Effect.fnUntraced(function* (repo: Repo, head: Head, tree: string): GitSteps<boolean> {
  const committed = head.tree ?? (yield* emptyTree(repo))
  const staged = yield* stagedTree(repo, committed)
  const index = staged
    ? yield* commitTree(repo, staged, [head.commit], `hermes-loop: index at the start of ${repo.id}`)
    : null
  const work = (yield* treeChanges(repo, committed, tree)).map(({ path, before }) => [path, before.oid] as const)
  yield* atStart.write(repo, { ...(yield* atStart.read(repo)), uncommitted: Object.fromEntries(work) })
  // Entries that are sparse or assumed unchanged must keep their flags, as staged ones must keep their content.
  const flagged = /^[^H\n]/m.test(yield* repo.run(["ls-files", "-v"]))
  const dirty = index !== null || flagged || tree !== head.tree
  yield* dirty || !head.commit
    ? keepTree(repo, "start", tree, [head.commit, index])
    : keepCommit(repo, "start", head.commit)
  return dirty
})
