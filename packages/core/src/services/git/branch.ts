/** The loop's branch and refs. Nothing here touches another branch, or a file in the working folder. */
import { existsSync, rmSync, statSync, writeFileSync } from "node:fs"
import { join, resolve } from "node:path"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import { GitError } from "../../domain/errors.ts"
import type { Origin } from "../../domain/events.ts"
import {
  changesBetween,
  type GitSteps,
  type Gitted,
  indexInfo,
  onDisk,
  type Repo,
  trimmed,
  UPDATE_INDEX,
} from "./repo.ts"
import { lockIn } from "./run.ts"

export interface Head {
  /** Null when detached. */
  readonly branch: string | null
  /** Null, as is `tree`, before the first commit. */
  readonly commit: string | null
  readonly tree: string | null
}

const branchRef = (repo: Repo): string => `refs/heads/loop/${repo.id}`
const shortName = (ref: string | undefined): string | null => (ref?.startsWith("refs/heads/") ? ref.slice(11) : null)

export const keptRef = (id: string, name: string): string => `refs/hermes-loop/${id}/${name}`

export const resolveCommit = (repo: Repo, name: string): Gitted<string> =>
  trimmed(repo.run(["rev-parse", "-q", "--verify", "--end-of-options", `${name}^{commit}`], { mayBeEmpty: true }))

export const headOf = (repo: Repo): Gitted<Head> =>
  repo.run(["rev-parse", "HEAD", "HEAD^{tree}", "--symbolic-full-name", "HEAD", "--"]).pipe(
    Effect.map((output): Head => {
      const [commit = null, tree = null, ref] = output.split("\n")
      return { branch: shortName(ref), commit, tree }
    }),
    Effect.catch((error) =>
      /bad revision|unknown revision/.test(error.message)
        ? Effect.map(trimmed(repo.run(["symbolic-ref", "HEAD"])), (ref) => ({
            branch: shortName(ref),
            commit: null,
            tree: null,
          }))
        : Effect.fail(error),
    ),
  )

const gitPaths = (repo: Repo, names: readonly string[]): Gitted<string[]> =>
  Effect.map(trimmed(repo.run(["rev-parse", ...names.flatMap((name) => ["--git-path", name])])), (output) =>
    output.split("\n").map((path) => resolve(repo.dir, path)),
  )

export const refuseHalfMerged = Effect.fnUntraced(function* (repo: Repo): GitSteps<void> {
  const marks = yield* gitPaths(repo, ["MERGE_HEAD", "rebase-merge", "rebase-apply", "CHERRY_PICK_HEAD", "REVERT_HEAD"])
  if (!marks.some((mark) => existsSync(mark))) return
  return yield* new GitError({
    message: "A merge, rebase or cherry-pick is under way, and a checkpoint would cut it off.",
    remedy: "Finish or abort it first. `git status` says how.",
  })
})

/** Runs git calls that take the user's locks. An editor's lock is brief, so it is waited for. */
const locking = <A>(repo: Repo, work: Gitted<A>): Gitted<A> => {
  const marker = join(repo.state, "locking")
  return Effect.acquireUseRelease(
    onDisk(() => writeFileSync(marker, "")),
    () => work,
    () => Effect.sync(() => rmSync(marker, { force: true })),
  ).pipe(Effect.retry({ while: (error) => lockIn(error) !== undefined, times: 20, schedule: Schedule.spaced(100) }))
}

/** After a crash inside `locking`, removes the locks that were taken then, and no others. */
export const removeOwnLocks = Effect.fnUntraced(function* (repo: Repo): GitSteps<void> {
  const marker = join(repo.state, "locking")
  const began = statSync(marker, { throwIfNoEntry: false })?.mtimeMs
  if (began === undefined) return
  const locks = yield* gitPaths(repo, ["index.lock", "HEAD.lock", `${branchRef(repo)}.lock`])
  const ours = (): string[] =>
    locks.filter((lock) => {
      const age = (statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? 0) - began
      return age >= 0 && age < 10_000
    })
  // Git outlives a killed driver, and may be about to let go.
  for (let waits = 0; waits < 20 && ours().length > 0; waits++) yield* Effect.sleep(50)
  yield* onDisk(() => [...ours(), marker].map((file) => rmSync(file, { force: true })))
})

/** Makes the loop's branch at HEAD and checks it out. False, with nothing done, if it exists already. */
export const createBranch = Effect.fnUntraced(function* (repo: Repo, head: Head): GitSteps<boolean> {
  const existing = yield* resolveCommit(repo, branchRef(repo))
  if (existing) return false
  // HEAD moves first: a crash in between must not leave a branch that seems to have been left.
  const enter = repo.run(["symbolic-ref", "HEAD", branchRef(repo)])
  const make = head.commit
    ? repo.run(["update-ref", "-m", "hermes-loop: start", branchRef(repo), head.commit])
    : Effect.void
  const back = repo.run(
    head.branch
      ? ["symbolic-ref", "HEAD", `refs/heads/${head.branch}`]
      : ["update-ref", "--no-deref", "HEAD", head.commit ?? ""],
  )
  yield* locking(
    repo,
    Effect.andThen(
      enter,
      Effect.tapError(make, () => back),
    ),
  )
  return true
})

const NO_IDENTITY = { GIT_AUTHOR_NAME: "hermes-loop", GIT_AUTHOR_EMAIL: "hermes-loop@localhost" }
const FALLBACK = { ...NO_IDENTITY, GIT_COMMITTER_NAME: "hermes-loop", GIT_COMMITTER_EMAIL: "hermes-loop@localhost" }

const commitTree = (repo: Repo, tree: string, parents: readonly (string | null)[], message: string): Gitted<string> => {
  const args = ["commit-tree", tree, "-m", message, ...parents.flatMap((parent) => (parent ? ["-p", parent] : []))]
  return trimmed(
    Effect.catchIf(
      repo.run(args),
      (error) => /identity|ident name|email/i.test(error.message),
      () => repo.run(args, { env: FALLBACK }),
    ),
  )
}

/** Keeps a commit under the loop's refs, out of the way of branches and safe from garbage collection. */
export const keepCommit = (repo: Repo, name: string, commit: string): Gitted<string> =>
  gitPaths(repo, [`${keptRef(repo.id, name)}.lock`]).pipe(
    Effect.flatMap((locks) => onDisk(() => locks.map((lock) => rmSync(lock, { force: true })))),
    Effect.andThen(repo.run(["update-ref", keptRef(repo.id, name), commit])),
    Effect.as(keptRef(repo.id, name)),
  )

export const keepTree = (repo: Repo, name: string, tree: string, parents: readonly (string | null)[]): Gitted<string> =>
  Effect.flatMap(commitTree(repo, tree, parents, `hermes-loop: ${name} of ${repo.id}`), (commit) =>
    keepCommit(repo, name, commit),
  )

/** Keeps the starting content, and like a stash what was staged, so that all of it can be got back. */
export const keepStart = Effect.fnUntraced(function* (repo: Repo, head: Head, tree: string): GitSteps<boolean> {
  const staged = yield* Effect.orElseSucceed(trimmed(repo.run(["write-tree"])), () => head.tree)
  const differs = staged !== null && staged !== head.tree
  const index = differs
    ? yield* commitTree(repo, staged, [head.commit], `hermes-loop: index at the start of ${repo.id}`)
    : null
  const dirty = differs || tree !== head.tree
  yield* dirty || !head.commit
    ? keepTree(repo, "start", tree, [head.commit, index])
    : keepCommit(repo, "start", head.commit)
  return dirty
})

const emptyTree = (repo: Repo): Gitted<string> => trimmed(repo.run(["mktree"]))

/** The base with the loop's changes alone, so that what was uncommitted before the loop stays uncommitted. */
const withoutUncommitted = Effect.fnUntraced(function* (
  repo: Repo,
  origin: Origin,
  head: Head,
  tree: string,
): GitSteps<string> {
  const fork =
    origin.branch && head.commit && repo.lookUp(["merge-base", head.commit, `refs/heads/${origin.branch}`])?.trim()
  const changes = yield* changesBetween(repo, origin.tree, tree)
  const env = { GIT_INDEX_FILE: join(repo.state, "commit-index") }
  yield* repo.run(["read-tree", fork || origin.commit || "--empty"], { env })
  yield* repo.run(UPDATE_INDEX, { env, stdin: indexInfo(changes.map((change) => [change.path, change.after])) })
  return yield* trimmed(repo.run(["write-tree"], { env }))
})

/** Brings the user's index along, entry by entry where it may hold staged work of theirs. */
const followInIndex = Effect.fnUntraced(function* (
  repo: Repo,
  origin: Origin,
  from: string | null,
  to: string,
): GitSteps<unknown> {
  if (!origin.dirty) return yield* repo.run(["read-tree", "--reset", to])
  const changes = yield* changesBetween(repo, from ?? (yield* emptyTree(repo)), to)
  return yield* repo.run(UPDATE_INDEX, { stdin: indexInfo(changes.map((change) => [change.path, change.after])) })
})

const moveBranch = (repo: Repo, from: string | null, to: string | null): Gitted<unknown> =>
  repo.run(["update-ref", "-m", "hermes-loop", ...(to ? [branchRef(repo), to] : ["-d", branchRef(repo)]), from ?? ""])

/** Commits `tree` on the loop's branch and gives the branch's tip. The index goes first, so a crash can be redone. */
export const commitContent = Effect.fnUntraced(function* (
  repo: Repo,
  origin: Origin,
  head: Head,
  tree: string,
  message: string,
): GitSteps<string | null> {
  const content = origin.dirty ? yield* withoutUncommitted(repo, origin, head, tree) : tree
  if (content === (head.tree ?? (yield* emptyTree(repo)))) return head.commit
  const prepare = Effect.all(
    [commitTree(repo, content, [head.commit], message), followInIndex(repo, origin, head.tree, content)],
    { concurrency: 2 },
  )
  return yield* locking(
    repo,
    Effect.flatMap(prepare, ([commit]) => Effect.as(moveBranch(repo, head.commit, commit), commit)),
  )
})

export const rewindBranch = Effect.fnUntraced(function* (repo: Repo, origin: Origin, to: Head): GitSteps<void> {
  const head = yield* headOf(repo)
  if (head.commit === to.commit) return
  const tree = to.tree ?? (yield* emptyTree(repo))
  yield* locking(
    repo,
    Effect.andThen(followInIndex(repo, origin, head.tree, tree), moveBranch(repo, head.commit, to.commit)),
  )
})
