/** What plans, `propose` and `discard` ask of the branches in a person's repository. */
import { existsSync } from "node:fs"
import * as Effect from "effect/Effect"
import type { GitError } from "../domain/errors.ts"
import { keptRef } from "./git/branch.ts"
import { git } from "./git/run.ts"

export { keptRef }

type Asked<A> = Effect.Effect<A, GitError>

/** Empty where git's answer is no. */
const ask = (cwd: string, ...args: readonly string[]): Asked<string> =>
  Effect.map(git(args, { cwd, mayBeEmpty: true }), (output) => output.trim())

export const commitAt = (cwd: string, revision: string): Asked<string> =>
  ask(cwd, "rev-parse", "-q", "--verify", "--end-of-options", `${revision}^{commit}`)

export const tipOf = (cwd: string, branch: string): Asked<string> => commitAt(cwd, `refs/heads/${branch}`)

/** With `at`, only those whose tip is that commit. */
export const branchNames = (cwd: string, at?: string): Asked<string[]> =>
  ask(cwd, "for-each-ref", "--format=%(refname:lstrip=2)", ...(at ? [`--points-at=${at}`] : []), "refs/heads").pipe(
    Effect.map((names) => names.split("\n").filter(Boolean)),
  )

export const isBranchName = (cwd: string, name: string): Asked<boolean> =>
  Effect.map(
    ask(cwd, "check-ref-format", "--normalize", `refs/heads/${name}`),
    (ref) => ref === `refs/heads/${name}` && !/^(-|HEAD$)/.test(name),
  )

/** Whether `commit` is in the history of `revision`. */
export const isWithin = (cwd: string, commit: string, revision: string): Asked<boolean> =>
  Effect.map(ask(cwd, "merge-base", commit, revision), (base) => base === commit)

/** The remote that a branch made from `base` is pushed to, and the base's name there. */
export const remoteFor = Effect.fnUntraced(function* (
  cwd: string,
  base: string,
): Effect.fn.Return<{ readonly remote: string; readonly base: string }, GitError> {
  const remotes = (yield* ask(cwd, "remote")).split("\n")
  const named = remotes.find((remote) => base.startsWith(`${remote}/`))
  const configured = [
    yield* ask(cwd, "config", "remote.pushDefault"),
    yield* ask(cwd, "config", `branch.${base}.remote`),
  ]
  const remote = [...configured, named, "origin", ...remotes].find((one) => one && remotes.includes(one))
  return { remote: remote ?? "origin", base: named ? base.slice(named.length + 1) : base }
})

/** Git refuses where uncommitted work would be lost. */
export const switchTo = (
  cwd: string,
  place: { readonly branch: string } | { readonly commit: string },
): Asked<unknown> =>
  git(
    [
      "switch",
      "-q",
      "--no-guess",
      "--no-overwrite-ignore",
      ...("branch" in place ? [place.branch] : ["--detach", place.commit]),
    ],
    {
      cwd,
    },
  )

/** Makes these files in the folder as `tree` has them, and with `staged` in the index too. */
export const restoreFiles = (
  cwd: string,
  tree: string,
  paths: readonly string[],
  { staged = false } = {},
): Asked<unknown> => {
  const where = ["--worktree", ...(staged ? ["--staged"] : [])]
  return git(["restore", `--source=${tree}`, ...where, "--pathspec-from-file=-", "--pathspec-file-nul"], {
    cwd,
    env: { GIT_LITERAL_PATHSPECS: "1" },
    stdin: paths.join("\0"),
  })
}

/** Keeps a commit under the refs of a loop or plan, and gives the ref. */
export const keep = (cwd: string, id: string, name: string, commit: string): Asked<string> =>
  Effect.as(git(["update-ref", "--create-reflog", keptRef(id, name), commit], { cwd }), keptRef(id, name))

export const keptAs = (
  cwd: string,
  id: string,
  name: string,
): Asked<{ readonly ref: string; readonly commit: string }> =>
  Effect.map(commitAt(cwd, keptRef(id, name)), (commit) => ({ ref: keptRef(id, name), commit }))

/** Git refuses one that is checked out. A worktree whose folder was deleted by hand would count, so it is forgotten first. */
export const deleteBranch = Effect.fnUntraced(function* (
  cwd: string,
  branch: string,
): Effect.fn.Return<void, GitError> {
  const worktree = yield* ask(cwd, "for-each-ref", "--format=%(worktreepath)", `refs/heads/${branch}`)
  if (worktree && !existsSync(worktree)) yield* git(["worktree", "remove", "--force", worktree], { cwd })
  yield* git(["branch", "-D", branch], { cwd })
})
