import { existsSync, mkdirSync } from "node:fs"
import { homedir } from "node:os"
import { basename, dirname, join } from "node:path"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import { type GitEffect, onDisk } from "./repo.ts"
import { git } from "./run.ts"

/** Outside the project, where its tools would find a second copy, and outside `.git`, where agents may not write. */
export const worktreePath = (project: string, id: string): string =>
  join(process.env.XDG_STATE_HOME || join(homedir(), ".local/state"), "hermes-loop", id, basename(project))

/** Git reads the other worktrees' files without a lock, and trips over one that is half made. */
const patiently = <A>(work: GitEffect<A>): GitEffect<A> =>
  Effect.retry(work, {
    while: (error) => /commondir|gitdir|\.lock|bad object/.test(error.message),
    times: 20,
    schedule: Schedule.spaced(100),
  })

/** Checks out a branch by its name, or a commit as a detached HEAD. */
export const addWorktree = (project: string, path: string, revision: string): GitEffect<unknown> =>
  Effect.andThen(
    onDisk(() => mkdirSync(dirname(path), { recursive: true })),
    // Forced, so that a worktree whose folder was deleted by hand can be made again.
    patiently(git(["worktree", "add", "-q", "--force", path, revision], { cwd: project })),
  )

/** Git refuses, unless forced, to remove one that holds uncommitted work. */
export const removeWorktree = (project: string, path: string, force: boolean): GitEffect<unknown> =>
  existsSync(path)
    ? patiently(git(["worktree", "remove", ...(force ? ["--force"] : []), path], { cwd: project }))
    : Effect.void
