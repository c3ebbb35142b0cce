/** Notices when work that the person had not committed at the start is lost, or taken into a commit. */
import { join } from "node:path"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Loop } from "../../domain/loop.ts"
import type { Remark } from "../../domain/remark.ts"
import { shellQuote } from "../../domain/text.ts"
import { keepTree, keptRef } from "./branch.ts"
import type { Head } from "./head.ts"
import { atStart } from "./left-out.ts"
import { type Change, type GitEffect, type GitSteps, type Repo, treeChanges } from "./repo.ts"
import { isOnDisk } from "./sparse.ts"
import { stateFile } from "./state.ts"

export const pathsOf = (changes: readonly Change[]): string[] => changes.map(({ path }) => path)
export const isFile = ({ mode }: Change["before"]): boolean => mode.startsWith("100")

export const textOf = (repo: Repo, oid: string): GitEffect<string> =>
  /^0+$/.test(oid) ? Effect.succeed("") : repo.run(["cat-file", "blob", oid])

const distinctLines = (text: string): Set<string> =>
  new Set(
    text
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean),
  )

/** Whether none of the lines that the person had added is left, as after a reset and then an edit. */
const lostItsLines = Effect.fnUntraced(function* (repo: Repo, change: Change, committed: string): GitSteps<boolean> {
  if (!isFile(change.before) || !isFile(change.after) || /^0+$/.test(committed)) return false
  const atCommit = distinctLines(yield* textOf(repo, committed))
  const personsLines = distinctLines(yield* textOf(repo, change.before.oid)).difference(atCommit)
  if (personsLines.size === 0) return false
  return personsLines.isDisjointFrom(distinctLines(yield* textOf(repo, change.after.oid)))
})

/** What was uncommitted at the start and is gone. In a worktree that is only what `--setup` wrote. */
export const wiped = Effect.fnUntraced(function* (
  repo: Repo,
  loop: Loop,
  changes: readonly Change[],
  comparesLines: boolean,
): GitSteps<Remark[]> {
  if (loop.worktree || !repo.real) return []
  const { uncommitted, credentials } = yield* atStart.read(repo)
  const moved = new Set(changes.flatMap(({ kind, after }) => (kind === "added" ? after.oid : [])))
  const gone = yield* Effect.filter(changes, (change) => {
    const committed = Object.hasOwn(uncommitted, change.path) ? uncommitted[change.path] : undefined
    if (committed === undefined || change.kind === "added" || moved.has(change.before.oid)) return Effect.succeed(false)
    if (change.kind === "deleted" || change.after.oid === committed) return Effect.succeed(true)
    return comparesLines ? lostItsLines(repo, change, committed) : Effect.succeed(false)
  })
  return [
    { kind: "wiped", about: pathsOf(gone), ref: keptRef(loop.id, "start") },
    { kind: "credentialGone", about: credentials.filter((path) => !isOnDisk(repo, path)) },
  ]
})

const MOST_FOLLOWED = 1000

/** A build may well have removed these, so they are no reason for doubt. */
export const ignoredGone = Effect.fnUntraced(function* (repo: Repo, loop: Loop): GitSteps<Remark> {
  const { ignored, repositories, credentials } = yield* atStart.read(repo)
  const isMissed = (path: string): boolean =>
    !isOnDisk(repo, path) && !credentials.includes(path) && !repo.toolchain.kindOf(join(repo.dir, path))
  const about = loop.worktree ? [] : [...repositories, ...ignored].slice(0, MOST_FOLLOWED).filter(isMissed)
  return { kind: "ignoredGone", about, ref: shellQuote(join(repo.state, "outside")) } satisfies Remark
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

/** Each file that was saved while no driver ran, and the ref of its latest copy. */
export const savedBetween = stateFile("saved.json", Schema.Record(Schema.String, Schema.String), {})

/** Keeps a copy of what `tree` holds and the last checkpoint does not, and gives what to say of it. */
export const keepSaved = Effect.fnUntraced(function* (repo: Repo, loop: Loop, tree: string): GitSteps<Remark[]> {
  const changes = repo.real ? yield* treeChanges(repo, loop.tree, tree) : []
  const changed: Remark = {
    kind: loop.iterations.length > 0 ? "changedBetween" : "changedSinceStart",
    about: pathsOf(changes),
  }
  const saved = pathsOf(changes.filter(({ kind }) => kind !== "deleted"))
  if (saved.length === 0) return [changed]
  const ref = yield* keepTree(repo, `saved-${tree.slice(0, 7)}`, tree, [])
  const earlier = yield* savedBetween.read(repo)
  yield* savedBetween.write(repo, { ...earlier, ...Object.fromEntries(saved.map((path) => [path, ref])) })
  return [changed, { kind: "keptBetween", about: saved, ref }]
})

/** The files that were uncommitted at the start, or saved while no driver ran. */
export const personsFiles = Effect.fnUntraced(function* (repo: Repo, loop: Loop): GitSteps<string[]> {
  const uncommitted = loop.worktree ? {} : (yield* atStart.read(repo)).uncommitted
  return Object.keys({ ...uncommitted, ...(yield* savedBetween.read(repo)) })
})
