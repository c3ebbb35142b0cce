/** Questions about a project that come before there is a loop. They need no layer, which keeps `status` quick. */

import * as Effect from "effect/Effect"
import { GitError } from "../domain/errors.ts"
import { baseIsNoCommit, noCommonCommit } from "../words/errors/git.ts"
import { git } from "./git/run.ts"

export { locate, type Site } from "./git/locate.ts"

type Asked<A> = Effect.Effect<A, GitError>

const answer = (cwd: string, ...args: readonly string[]): Asked<string> =>
  Effect.map(git(args, { cwd, mayBeEmpty: true }), (output) => output.trim())

/** Empty on a detached HEAD. It fails outside git. */
export const currentBranch = (project: string): Asked<string> => answer(project, "branch", "--show-current")

/** The commit at which the current branch left `base`. */
export const forkPoint = Effect.fnUntraced(function* (
  project: string,
  base: string,
): Effect.fn.Return<string, GitError> {
  const commit = yield* answer(project, "rev-parse", "-q", "--verify", "--end-of-options", `${base}^{commit}`)
  const fork = commit && (yield* answer(project, "merge-base", commit, "HEAD"))
  if (fork) return fork
  return yield* new GitError(commit ? noCommonCommit(base) : baseIsNoCommit(base))
})

/** A file's text in a commit. Undefined if the commit has no such file. */
export const textAt = Effect.fnUntraced(function* (
  project: string,
  commit: string,
  path: string,
): Effect.fn.Return<string | undefined, GitError> {
  if (path.startsWith("../")) return undefined
  const [, type, blob] = (yield* answer(project, "--literal-pathspecs", "ls-tree", commit, "--", path)).split(/\s/)
  return type === "blob" && blob ? yield* git(["cat-file", "blob", blob], { cwd: project }) : undefined
})

/** Makes a folder a new repository, with all that it holds as the first commit on `main`. */
export const createRepository = (cwd: string, author: string, subject: string): Asked<void> =>
  Effect.forEach(
    [
      ["init", "-q", "-b", "main"],
      ["add", "--all"],
      ["commit", "-q", "-m", subject],
    ],
    (args) => git(args, { cwd, config: [`user.name=${author}`, "user.email=hermes-loop@localhost"] }),
    { discard: true },
  )
