import { existsSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { fileError, type GitError, type StorageError } from "../../domain/errors.ts"
import type { ToolchainService } from "../../plugin/toolchain.ts"
import { gitFoldersOf } from "./folders.ts"
import { fields, type GitCall, git, gitFailure, gitSync } from "./run.ts"
import { type StandingGit, standingGit } from "./standing.ts"

export type GitEffect<A> = Effect.Effect<A, GitError | StorageError>

/** The return type of a generator that runs git. */
export type GitSteps<A> = Effect.fn.Return<A, GitError | StorageError>

type Options = Partial<GitCall>

/** A loop's working folder, as git sees it through the user's index and through the loop's private one. */
export interface Repo {
  readonly id: string
  readonly dir: string
  /** The loop's own files: its index, what it excludes, and what was ignored at the start. */
  readonly state: string
  /** False outside git, where a repository in `state` stands in. */
  readonly real: boolean
  readonly toolchain: ToolchainService
  /** Runs git with the user's index. */
  readonly run: (args: readonly string[], options?: Options) => GitEffect<string>
  /** Runs git with the loop's private index. */
  readonly runPrivate: (args: readonly string[], options?: Options) => GitEffect<string>
  readonly runSync: (args: readonly string[]) => string
  readonly commitWriter: StandingGit
  readonly refUpdater: StandingGit
  readonly treeComparer: StandingGit
  /** Where git keeps a file such as `index` or a ref. */
  readonly gitPath: (name: string) => string
  /** False where the checkout is certain to be whole. */
  readonly isSparse: () => boolean
}

export const branchRef = (repo: Repo): string => `refs/heads/loop/${repo.id}`

const DIFF_TREE = ["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none"] as const

/**
 * A git process reads the clock once, so a long-lived one would date every reflog entry alike. Before 2.34 it also
 * answers only when it ends.
 */
const REF_UPDATER_LIFE_MS = 1000

/** A marker file. Where it exists, the private index takes modes from the disk though `core.fileMode` is off. */
export const trustsModesFile = ({ state }: Pick<Repo, "state">): string => join(state, "trusts-modes")

export const makeRepo = (place: Pick<Repo, "id" | "dir" | "state" | "real" | "toolchain">): Repo => {
  const { dir, state, real } = place
  const standIn: GitCall["env"] = real ? {} : { GIT_DIR: join(state, "content.git"), GIT_WORK_TREE: dir }
  const run: Repo["run"] = (args, options) => git(args, { cwd: dir, ...options, env: { ...standIn, ...options?.env } })
  const paths = new Map<string, string>()
  const findPath = (name: string): string => {
    const folders = real ? gitFoldersOf(dir) : undefined
    const path = join((name.startsWith("refs/") ? folders?.common : folders?.own) ?? state, name)
    // A worktree may still have to be made, or led to its moved repository.
    if (!real || (folders && existsSync(folders.own))) paths.set(name, path)
    return path
  }
  const gitPath: Repo["gitPath"] = (name) => paths.get(name) ?? findPath(name)
  const call: GitCall = { cwd: dir, env: standIn }
  return {
    ...place,
    run,
    runPrivate: (args, options) =>
      run(args, {
        ...options,
        config: [
          `core.excludesFile=${join(state, "excludes-now")}`,
          "core.untrackedCache=false",
          "index.sparse=false",
          "advice.addEmbeddedRepo=false",
          // A repository that came from a disk which ignores case says so still, and a rename would lose the file.
          ...(real && !existsSync(join(dir, ".GIT")) ? ["core.ignoreCase=false"] : []),
          ...(existsSync(trustsModesFile(place)) ? ["core.fileMode=true"] : []),
          ...(options?.config ?? []),
        ],
        env: { GIT_INDEX_FILE: join(state, "index"), ...options?.env },
      }),
    runSync: (args) => gitSync(args, call),
    commitWriter: standingGit(["hash-object", "-w", "-t", "commit", "--stdin-paths"], call),
    refUpdater: standingGit(["update-ref", "-m", "hermes-loop", "--stdin"], call, REF_UPDATER_LIFE_MS),
    treeComparer: standingGit([...DIFF_TREE, "--stdin"], call),
    gitPath,
    isSparse: () => real && existsSync(gitPath("info/sparse-checkout")),
  }
}

export const onDisk = <A>(work: () => A): Effect.Effect<A, StorageError> => Effect.try({ try: work, catch: fileError })

export const trimmed = (output: GitEffect<string>): GitEffect<string> => Effect.map(output, (text) => text.trim())

export interface Entry {
  readonly mode: string
  readonly oid: string
}

export interface Change {
  readonly path: string
  readonly kind: "added" | "modified" | "deleted"
  readonly before: Entry
  readonly after: Entry
  /** In an index: the path has a conflict. */
  readonly unmerged?: boolean
}

export const NESTED_REPOSITORY = "160000"

/** Parses git's raw diff with `-z`: the modes, hashes and status in one field, and the path in the next. */
export const changesIn = (output: string): Change[] =>
  fields(output).flatMap((field, index, all): Change[] => {
    if (index % 2 === 1) return []
    const [oldMode = "", mode = "", oldOid = "", oid = "", status] = field.slice(1).split(" ")
    const kind = status === "A" ? "added" : status === "D" ? "deleted" : "modified"
    const sides = { before: { mode: oldMode, oid: oldOid }, after: { mode, oid } }
    return [{ path: all[index + 1] ?? "", kind, ...sides, ...(status === "U" && { unmerged: true }) }]
  })

export const changesBetween = (repo: Repo, from: string, to: string): GitEffect<Change[]> =>
  from === to ? Effect.succeed([]) : Effect.map(repo.run([...DIFF_TREE, from, to]), changesIn)

/** Git repeats a line that names no object, which marks the end of its answer. No path holds two slashes in a row. */
const END = "//\n"

/** The stages of an iteration ask the same question, and trees never change. */
const lastCompared = new WeakMap<Repo, { readonly request: string; readonly changes: readonly Change[] }>()

/** As `changesBetween`, for two trees by their hashes. It starts no process. */
export const treeChanges = Effect.fnUntraced(function* (repo: Repo, from: string, to: string): GitSteps<Change[]> {
  const request = `${from} ${to}\n`
  const last = lastCompared.get(repo)
  if (from === to) return []
  if (last?.request === request) return [...last.changes]
  const answer = yield* repo.treeComparer.ask(request + END, END)
  if (!answer.startsWith(request))
    return yield* gitFailure(DIFF_TREE, `${from} or ${to} is not a tree of this repository`)
  const changes = changesIn(answer.slice(request.length, -END.length))
  lastCompared.set(repo, { request, changes })
  return [...changes]
})

/** For plugins that read `ctx.changedFiles`, which is synchronous. It throws if git fails. */
export const lookUpChanges = (repo: Repo, from: string, to: string): Change[] =>
  from === to ? [] : changesIn(repo.runSync([...DIFF_TREE, from, to]))

/** Input for `update-index -z --index-info`, where a mode of zero removes the path. */
export const indexInfo = (entries: readonly (readonly [path: string, entry: Entry])[]): string =>
  entries.map(([path, { mode, oid }]) => `${mode} ${oid}\t${path}\0`).join("")

export const UPDATE_INDEX = ["update-index", "-z", "--add", "--replace", "--index-info"] as const

export const nulSeparated = (paths: readonly string[]): string => paths.map((path) => `${path}\0`).join("")

/** Takes paths out of the private index, and leaves their files alone. */
export const forget = (repo: Repo, paths: readonly string[]): GitEffect<unknown> =>
  paths.length > 0
    ? repo.runPrivate(["update-index", "-z", "--force-remove", "--stdin"], { stdin: nulSeparated(paths) })
    : Effect.void
