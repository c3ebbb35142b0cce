/** The loop's branch and refs. Nothing here touches another branch, or a file in the working folder. */
import { existsSync, rmSync } from "node:fs"
import * as Effect from "effect/Effect"
import { GitError } from "../../domain/errors.ts"
import { readIfThere } from "../../plugin/pins.ts"
import { commitTree } from "./commits.ts"
import { locking } from "./locks.ts"
import { branchRef, type GitEffect, type GitSteps, onDisk, type Repo, trimmed } from "./repo.ts"

export interface Head {
  /** Null when detached. */
  readonly branch: string | null
  /** Null, as is `tree`, before the first commit. */
  readonly commit: string | null
  readonly tree: string | null
}

const shortName = (ref: string | undefined): string | null => (ref?.startsWith("refs/heads/") ? ref.slice(11) : null)

export const keptRef = (id: string, name: string): string => `refs/hermes-loop/${id}/${name}`

export const resolveCommit = (repo: Repo, name: string): GitEffect<string> =>
  trimmed(repo.run(["rev-parse", "-q", "--verify", "--end-of-options", `${name}^{commit}`], { mayBeEmpty: true }))

export const headOf = (repo: Repo): GitEffect<Head> =>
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

/** What `--from` names. Its branch, if it is one, becomes the loop's base. */
export const startingPoint = Effect.fnUntraced(function* (repo: Repo, name: string): GitSteps<Omit<Head, "tree">> {
  const commit = yield* resolveCommit(repo, name)
  if (!commit) {
    return yield* new GitError({
      message: `--from ${name} names no commit here.`,
      remedy: "Give a branch, a tag, a commit or a loop's ID. `git fetch` brings one that is only on the remote.",
      ko: {
        message: `--from ${name}에 해당하는 커밋이 없습니다.`,
        remedy: "브랜치, 태그, 커밋 또는 루프 ID를 지정하세요. 원격에만 있다면 먼저 `git fetch`를 실행하세요.",
      },
    })
  }
  return { commit, branch: shortName(yield* trimmed(repo.run(["rev-parse", "--symbolic-full-name", name]))) }
})

/** Whether HEAD is still the loop's branch at `commit`, told without starting git. False where that cannot be told. */
export const isStillAt = (repo: Repo, commit: string | null): boolean =>
  readIfThere(repo.gitPath("HEAD")) === `ref: ${branchRef(repo)}\n` &&
  readIfThere(repo.gitPath(branchRef(repo))) === `${commit}\n`

export const refuseHalfMerged = Effect.fnUntraced(function* (repo: Repo): GitSteps<void> {
  const marks = ["MERGE_HEAD", "rebase-merge", "rebase-apply", "CHERRY_PICK_HEAD", "REVERT_HEAD"]
  if (!marks.some((mark) => existsSync(repo.gitPath(mark)))) return
  return yield* new GitError({
    message: "A merge, rebase or cherry-pick is under way, and a checkpoint would cut it off.",
    remedy: "Finish or abort it first. `git status` says how.",
  })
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

/** Keeps a commit under the loop's refs, out of the way of branches and safe from garbage collection. */
export const keepCommit = (repo: Repo, name: string, commit: string): GitEffect<string> =>
  onDisk(() => rmSync(repo.gitPath(`${keptRef(repo.id, name)}.lock`), { force: true })).pipe(
    Effect.andThen(repo.run(["update-ref", keptRef(repo.id, name), commit])),
    Effect.as(keptRef(repo.id, name)),
  )

export const keepTree = (
  repo: Repo,
  name: string,
  tree: string,
  parents: readonly (string | null)[],
): GitEffect<string> =>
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
  // Entries that are sparse or assumed unchanged must keep their flags, as staged ones must keep their content.
  const flagged = /^[^H\n]/m.test(yield* repo.run(["ls-files", "-v"]))
  const dirty = differs || flagged || tree !== head.tree
  yield* dirty || !head.commit
    ? keepTree(repo, "start", tree, [head.commit, index])
    : keepCommit(repo, "start", head.commit)
  return dirty
})
