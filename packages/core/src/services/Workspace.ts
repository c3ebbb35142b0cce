import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Failure } from "../domain/errors.ts"
import { branchOf, type Loop } from "../domain/loop.ts"
import type { FileDiff, ReportView } from "../plugin/view.ts"
import { newlyFiltered } from "./git/filters.ts"
import { mustStayOut } from "./git/left-out.ts"
import { settle } from "./git/output.ts"
import { type Change, changesBetween, type GitEffect, lookUpChanges, type Repo, trimmed } from "./git/repo.ts"
import { type Comparison, compare, type Known } from "./workspace/comparison.ts"
import { changedLines, commitsBetween, fileDiffs } from "./workspace/diff.ts"
import { type RenewWatches, watchEdits } from "./workspace/edits.ts"
import { compareIgnored, type IgnoredChanges, rememberIgnored } from "./workspace/ignored.ts"
import { isFile, listTree, pathsBetween, readBlobs } from "./workspace/objects.ts"
import { buildScratch, newFilesIn, type Scratch, type ScratchPlan } from "./workspace/scratch.ts"
import { lookAside } from "./workspace/uncommitted.ts"

export { NESTED_REPOSITORY } from "./git/repo.ts"
export type { Change, Comparison, IgnoredChanges, ScratchPlan }

export interface DiffNow {
  readonly from: string
  readonly tree: string
  readonly files: readonly FileDiff[]
  /** New credential files, which `files` leaves out as a checkpoint would. */
  readonly credentials: readonly string[]
}

type TreePair = readonly [from: string, to: string]

/** Every read can fail. A failure of git never reads as an empty file or an unchanged tree. */
export interface WorkspaceService {
  /** The start against `tree`, with both sides of every changed file read and sorted. */
  readonly compare: (loop: Loop, tree: string, known: Known) => GitEffect<Comparison>
  readonly changes: (loop: Loop, from: string, to: string) => GitEffect<Change[]>
  /** For `ctx.changedFiles`, which plugins read synchronously and most checks never read. It throws if git fails. */
  readonly changedFilesNow: (loop: Loop, tree: string) => string[]
  readonly changedLines: (loop: Loop, tree: string) => GitEffect<Record<string, number[]>>
  /** For each pair of trees, the paths in which they differ. */
  readonly pathsBetween: (loop: Loop, pairs: readonly TreePair[]) => GitEffect<string[][]>
  /** Every changed file, tests and configuration first, with patches for as many as fit. */
  readonly diff: (loop: Loop, tree: string, comparison: Comparison) => GitEffect<FileDiff[]>
  /**
   * The same for the working folder as it is now, or `earlier` itself if nothing has changed since that. Tests are told by their
   * names, as sorting many files takes seconds.
   */
  readonly diffNow: (loop: Loop, earlier?: DiffNow) => Effect.Effect<DiffNow, Failure>
  /** Calls `onEdit` whenever `diffNow` may have changed, until the scope ends. */
  readonly watchEdits: (loop: Loop, onEdit: () => void) => Effect.Effect<RenewWatches, never, Scope.Scope>
  /** The text of those of `paths` that are files in `tree`. */
  readonly read: (loop: Loop, tree: string, paths: readonly string[]) => GitEffect<Map<string, string>>
  /** The commits of the loop's branch, oldest first. */
  readonly commits: (loop: Loop) => GitEffect<ReportView["commits"]>
  /** A commit's content, and when it was made, in milliseconds. */
  readonly commit: (loop: Loop, commit: string) => GitEffect<{ readonly tree: string; readonly madeAt: number }>
  /** Notes the ignored files as those of the start. `isNew` leaves files out. */
  readonly rememberIgnored: (
    loop: Loop,
    mask: (text: string) => string,
    isNew: (path: string, changedAt: number) => boolean,
  ) => GitEffect<void>
  readonly ignored: (loop: Loop, comparison: Comparison) => GitEffect<IgnoredChanges>
  /** The files that pass through a git filter which was set up or changed since the start. */
  readonly newlyFiltered: (loop: Loop) => GitEffect<string[]>
  /** Call after a run in the working folder: sets apart the files that it wrote, and gives those that it rewrote. */
  readonly settle: (loop: Loop) => GitEffect<string[]>
  /** The files in a scratch checkout of `tree` that it does not hold, less those that git ignores. */
  readonly newFiles: (loop: Loop, tree: string, folder: string) => GitEffect<string[]>
  /** Builds a scratch checkout inside `parent`. */
  readonly scratch: (loop: Loop, parent: string, plan: ScratchPlan) => GitEffect<Scratch>
}

export const makeWorkspace = (repoOf: (loop: Loop) => Repo, repo: (loop: Loop) => Repo): WorkspaceService => {
  return {
    compare: (loop, tree, known) => compare(repo(loop), loop, tree, known),
    changes: (loop, from, to) => changesBetween(repo(loop), from, to),
    changedFilesNow: (loop, tree) => lookUpChanges(repo(loop), loop.origin.tree, tree).map(({ path }) => path),
    changedLines: (loop, tree) => changedLines(repo(loop), loop.origin.tree, tree),
    pathsBetween: (loop, pairs) => pathsBetween(repo(loop), pairs),
    diff: (loop, tree, { harness }) => {
      const roles = new Map(harness().flatMap(({ path, role, unsure }) => (unsure ? [] : [[path, role] as const])))
      return fileDiffs(repo(loop), loop.origin.tree, tree, (path) => roles.get(path) ?? "code")
    },
    diffNow: Effect.fnUntraced(function* (loop: Loop, earlier?: DiffNow) {
      const from = loop.origin.tree
      const aside = yield* lookAside(repoOf(loop))
      if (aside.tree === earlier?.tree && from === earlier.from) return earlier
      const { kindByName } = aside.repo.toolchain
      const all = yield* fileDiffs(aside.repo, from, aside.tree, (path) =>
        kindByName(path) === "test" ? "test" : "code",
      )
      const isNew = ({ change }: FileDiff): boolean => change === "added" || change === "renamed"
      const credentials = all
        .filter((file) => isNew(file) && mustStayOut(aside.repo, file.path))
        .map(({ path }) => path)
      const files = all.filter(({ path }) => !credentials.includes(path))
      return { from, tree: aside.tree, files, credentials }
    }, Effect.scoped),
    watchEdits: (loop, onEdit) => watchEdits(repoOf(loop), onEdit),
    read: Effect.fnUntraced(function* (loop: Loop, tree: string, paths: readonly string[]) {
      const entries = yield* listTree(repo(loop), tree)
      const files = paths.flatMap((path) => {
        const entry = entries.get(path)
        return entry && isFile(entry) ? [{ path, oid: entry.oid }] : []
      })
      const texts = yield* readBlobs(
        repo(loop),
        files.map(({ oid }) => oid),
      )
      return new Map(
        files.flatMap(({ path, oid }) => {
          const text = texts.get(oid)
          return text === undefined ? [] : [[path, text] as const]
        }),
      )
    }),
    commits: (loop) =>
      loop.origin.git
        ? commitsBetween(repo(loop), loop.origin.commit, `refs/heads/${branchOf(loop)}`)
        : Effect.succeed([]),
    commit: (loop, commit) =>
      Effect.map(
        trimmed(repo(loop).run(["log", "-1", "--no-show-signature", "--format=%T %ct", commit, "--"])),
        (line) => {
          const [tree = "", seconds] = line.split(" ")
          return { tree, madeAt: Number(seconds) * 1000 }
        },
      ),
    rememberIgnored: (loop, mask, isNew) => rememberIgnored(repoOf(loop), mask, isNew),
    ignored: (loop, { askWith }) => askWith((changes) => compareIgnored(repoOf(loop), changes)),
    newlyFiltered: (loop) => newlyFiltered(repoOf(loop)),
    settle: (loop) => Effect.map(settle(repoOf(loop), Number.POSITIVE_INFINITY), ({ rewritten }) => [...rewritten]),
    newFiles: (loop, tree, folder) => newFilesIn(repoOf(loop), tree, folder),
    scratch: (loop, parent, plan) => buildScratch(repoOf(loop), parent, plan),
  }
}

/** `Git.layer` supplies it. */
export class Workspace extends Context.Service<Workspace, WorkspaceService>()("hermes-loop/Workspace") {}
