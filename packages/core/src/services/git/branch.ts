/** The loop's branch and refs. Nothing here touches another branch, or a file in the working folder. */

import { rmSync } from "node:fs"
import * as Effect from "effect/Effect"
import { hasCredentialName } from "../../domain/credentials.ts"
import { GitError } from "../../domain/errors.ts"
import { unique } from "../../domain/text.ts"
import { fromIsNoCommit } from "../../words/errors/git.ts"
import { commitTree } from "./commits.ts"
import { type Head, shortName } from "./head.ts"
import { isOverruledIn, pathsLeftOut, readLeftOut } from "./left-out.ts"
import { locking } from "./locks.ts"
import { branchRef, type GitEffect, type GitSteps, onDisk, type Repo, trimmed } from "./repo.ts"
import { fields } from "./run.ts"

export const keptRef = (id: string, name: string): string => `refs/hermes-loop/${id}/${name}`

export const resolveCommit = (repo: Repo, name: string): GitEffect<string> =>
  trimmed(repo.run(["rev-parse", "-q", "--verify", "--end-of-options", `${name}^{commit}`], { mayBeEmpty: true }))

/** What `--from` names. Its branch, if it is one, becomes the loop's base. */
export const startingPoint = Effect.fnUntraced(function* (repo: Repo, name: string): GitSteps<Omit<Head, "tree">> {
  const commit = yield* resolveCommit(repo, name)
  if (!commit) {
    return yield* new GitError(fromIsNoCommit(name))
  }
  return { commit, branch: shortName(yield* trimmed(repo.run(["rev-parse", "--symbolic-full-name", name]))) }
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
    Effect.andThen(repo.refUpdater.ask(`start\nupdate ${keptRef(repo.id, name)} ${commit}\ncommit\n`, "commit: ok\n")),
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

/** The credential files that someone's own commits added after `since`. A checkpoint adds none. */
export const committedCredentials = Effect.fnUntraced(function* (
  repo: Repo,
  since: string | null,
  tip: string,
): GitSteps<string[]> {
  const log = ["log", "-z", "--format=", "--name-only", "--no-renames", "--diff-filter=A", "--no-show-signature"]
  const added = unique(fields(yield* repo.run([...log, tip, ...(since ? [`^${since}`] : []), "--"])))
  const leftOut = pathsLeftOut(yield* readLeftOut(repo), "credential", "ignored-credential")
  return added.filter((path) => leftOut.includes(path) || (hasCredentialName(path) && !isOverruledIn(repo, path)))
})

/** Keeps the commits up to `tip`. Where one of them holds a credential, it keeps `tree` alone. */
export const keepHistory = Effect.fnUntraced(function* (
  repo: Repo,
  name: string,
  since: string | null,
  tip: string | null,
  tree: string,
): GitSteps<string> {
  const isSafe = tip !== null && (tip === since || (yield* committedCredentials(repo, since, tip)).length === 0)
  return yield* isSafe ? keepCommit(repo, name, tip) : keepTree(repo, name, tree, [since])
})

/** `hash subject` for each commit that these arguments of `git log` name, newest first. */
export const describeCommits = (repo: Repo, range: readonly string[]): GitEffect<string[]> =>
  Effect.map(repo.run(["log", "-z", "--no-show-signature", "--format=%h %s", ...range, "--"]), fields)
