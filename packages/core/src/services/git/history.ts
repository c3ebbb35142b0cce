/** Questions about a project's history that come before there is a loop. */
import * as Effect from "effect/Effect"
import { GitError } from "../../domain/errors.ts"
import { gitSync } from "./run.ts"

/** The commit at which the current branch left `base`. */
export const forkPoint = (project: string, base: string): Effect.Effect<string, GitError> => {
  const commit = gitSync(["rev-parse", "-q", "--verify", "--end-of-options", `${base}^{commit}`], {
    cwd: project,
  })?.trim()
  const fork = commit && gitSync(["merge-base", commit, "HEAD"], { cwd: project })?.trim()
  if (fork) return Effect.succeed(fork)
  return Effect.fail(
    new GitError({
      message: commit
        ? `${base} and HEAD have no commit in common here.`
        : `--base ${base} is not a commit of a repository here.`,
      remedy: "Name a branch such as origin/main, and fetch its history (in GitHub Actions, fetch-depth: 0).",
    }),
  )
}

export const textAt = (project: string, commit: string, path: string): string | undefined =>
  gitSync(["cat-file", "blob", `${commit}:${path}`], { cwd: project })

export const currentBranch = (project: string): string =>
  gitSync(["branch", "--show-current"], { cwd: project })?.trim() ?? ""
