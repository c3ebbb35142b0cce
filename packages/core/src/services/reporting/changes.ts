/** What a report shows that only git can tell: the diff, the commits, and what in them deserves a look. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { folderOf, isKept, type Loop } from "../../domain/loop.ts"
import { reviewDiff } from "../../domain/review.ts"
import { globMatcher } from "../../domain/text.ts"
import { Registry } from "../../plugin/Registry.ts"
import type { ReportView } from "../../plugin/view.ts"
import { messages } from "../../words/messages.ts"
import { Git } from "../Git.ts"
import { keptRef } from "../git/branch.ts"
import { Redaction } from "../Redaction.ts"
import { Storage } from "../Storage.ts"
import { Toolchain } from "../Toolchain.ts"
import { type Comparison, Workspace, type WorkspaceService } from "../Workspace.ts"

export type Changes = Pick<ReportView, "diff" | "commits" | "review" | "touched">
export type ChangeReaders = Git | Redaction | Registry | Storage | Toolchain | Workspace

const FILES_AN_ITERATION = 500

/** Each kept iteration against the one before it. What git has since collected is left unsaid. */
const pathsByIteration = (
  workspace: WorkspaceService,
  loop: Loop,
): Effect.Effect<{ iteration: number; paths: string[] }[]> => {
  const kept = loop.iterations.filter(isKept)
  const steps = kept
    .map(({ n, tree }, index) => ({ n, from: kept[index - 1]?.tree ?? loop.origin.tree, to: tree }))
    .filter(({ from, to }) => from !== to)
  const pairs = steps.map(({ from, to }) => [from, to] as const)
  return workspace.pathsBetween(loop, pairs).pipe(
    Effect.map((all) => steps.map(({ n }, index) => ({ iteration: n, paths: all[index] ?? [] }))),
    Effect.orElseSucceed(() => []),
  )
}

/** The files whose uncommitted work is on the loop's branch now. Work that the agent wiped is attention, and not this. */
const uncommittedWork = Effect.fnUntraced(function* (
  loop: Loop,
  { ask, changeTo }: Comparison,
): Effect.fn.Return<ReadonlySet<string>, Failure, Workspace> {
  const { git, commit, tree, dirty } = loop.origin
  if (!git || loop.worktree) return new Set()
  if (!commit) return yield* ask((changes) => changes.startingPaths())
  const workspace = yield* Workspace
  const earlier = dirty ? yield* workspace.changes(loop, commit, tree) : []
  const kept = earlier.filter(({ path, before }) => {
    const since = changeTo(path)
    return since?.kind !== "deleted" && since?.after.oid !== before.oid
  })
  return new Set(kept.map(({ path }) => path))
})

/** The commits, and the files of each iteration with those in `judging` first. */
export const historyOf = Effect.fnUntraced(function* (
  loop: Loop,
  judging: ReadonlySet<string> = new Set(),
): Effect.fn.Return<Pick<Changes, "commits" | "touched">, Failure, Redaction | Workspace> {
  const { mask } = yield* Redaction
  const workspace = yield* Workspace
  const onBranch = yield* workspace.commits(loop)
  // A branch that was merged and deleted, or renamed, lists none, but the iterations know theirs.
  const made = loop.iterations
    .filter(isKept)
    .flatMap(({ commit, action }) => (commit ? { hash: commit, subject: action } : []))
  const commits = (onBranch.length > 0 ? onBranch : made).map(({ hash, subject }) => ({ hash, subject: mask(subject) }))
  const touched = (yield* pathsByIteration(workspace, loop)).map(({ iteration, paths }) => ({
    iteration,
    count: paths.length,
    files: paths
      .toSorted((a, b) => Number(judging.has(b)) - Number(judging.has(a)))
      .slice(0, FILES_AN_ITERATION)
      .map((path) => mask(path)),
  }))
  return { commits, touched }
})

export const changesOf = Effect.fnUntraced(function* (loop: Loop): Effect.fn.Return<Changes, Failure, ChangeReaders> {
  const git = yield* Git
  const { mask, watch } = yield* Redaction
  const storage = yield* Storage
  const workspace = yield* Workspace
  const toolchain = yield* Toolchain
  const { sources } = yield* Registry
  const { contract } = loop
  watch(folderOf(loop), yield* git.credentials(loop))
  const ledger = yield* storage.ledger(loop.id)
  const comparison = yield* workspace.compare(loop, loop.tree, { ledger, sources })
  const diff = (yield* workspace.diff(loop, loop.tree, comparison)).map((file) => ({
    ...file,
    path: mask(file.path),
    patch: file.patch && mask(file.patch),
  }))
  const review = reviewDiff(
    {
      diff,
      suppresses: toolchain.suppresses,
      allowed: globMatcher(contract.allowTestChanges),
      uncommitted: yield* uncommittedWork(loop, comparison),
      startRef: keptRef(loop.id, "start"),
    },
    messages(contract.lang).review,
  )
  const judging = new Set(comparison.harness().map(({ path }) => path))
  return { diff, review, ...(yield* historyOf(loop, judging)) }
})
