/** Makes and removes a loop's worktree. Each step can be cut off and repeated. */
import { existsSync, lstatSync, mkdirSync, realpathSync, renameSync, rmdirSync, rmSync } from "node:fs"
import { homedir } from "node:os"
import { basename, dirname, join } from "node:path"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import * as Schema from "effect/Schema"
import { branchOf, type Loop } from "../../domain/loop.ts"
import { unique } from "../../domain/text.ts"
import { belongsTo, gitFoldersOf } from "./folders.ts"
import { uncommittedIn } from "./nested.ts"
import { type GitEffect, type GitSteps, onDisk, type Repo } from "./repo.ts"
import { fields, git } from "./run.ts"
import { stateFile } from "./state.ts"

/** The step that was begun last. Null once the worktree is ready. */
export const worktreeStep = stateFile("worktree.json", Schema.NullOr(Schema.Literals(["checkout", "setup"])), null)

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

/** A worktree does not move with its repository. With a relative link git would then take it for gone, and prune it. */
const ABSOLUTE = "worktree.useRelativePaths=false"

/** Checks out a branch by its name, or a commit as a detached HEAD. */
const addWorktree = (project: string, path: string, revision: string): GitEffect<unknown> =>
  Effect.andThen(
    onDisk(() => mkdirSync(dirname(path), { recursive: true })),
    // Forced twice, so that one which was deleted by hand, or whose making was cut off, can be made again.
    patiently(
      git(["worktree", "add", "-q", "--force", "--force", path, revision], { cwd: project, config: [ABSOLUTE] }),
    ),
  )

const leaving = (path: string): string => `${path}.removed`

/** Deletes a worktree that has been renamed to leave, if there is one. */
export const finishDeleting = Effect.fnUntraced(function* (project: string, path: string): GitSteps<void> {
  if (!existsSync(leaving(path))) return
  if (!existsSync(path))
    yield* patiently(git(["worktree", "remove", "--force", path], { cwd: project })).pipe(
      Effect.catchIf(
        ({ message }) => /is not a working tree/.test(message),
        () => Effect.void,
      ),
      Effect.tapError(() => onDisk(() => renameSync(leaving(path), path))),
    )
  yield* onDisk(() => rmSync(leaving(path), { recursive: true, force: true }))
  // Something else may lie beside it.
  yield* Effect.ignore(onDisk(() => rmdirSync(dirname(path))))
}, Effect.uninterruptible)

/** Deletes it, whatever it holds. It is renamed first, so that a crash never leaves half of it to be taken for work. */
export const deleteWorktree = Effect.fnUntraced(function* (project: string, path: string): GitSteps<void> {
  yield* finishDeleting(project, path)
  if (existsSync(path)) yield* onDisk(() => renameSync(path, leaving(path)))
  yield* finishDeleting(project, path)
}, Effect.uninterruptible)

export const deleteUnborn = Effect.fnUntraced(function* (
  project: string,
  id: string,
  state: string,
): GitSteps<string | undefined> {
  const path = worktreePath(project, id)
  if (!existsSync(path) || !(yield* worktreeStep.read({ state })) || !belongsTo(path, project)) return undefined
  yield* deleteWorktree(project, path)
  yield* onDisk(() => rmSync(state, { recursive: true, force: true }))
  return path
})

/** Makes a worktree that is still to be set up, and gives its real path. A half-made one is replaced. */
export const checkOut = Effect.fnUntraced(function* (project: Repo, path: string, revision: string): GitSteps<string> {
  if (yield* worktreeStep.read(project)) yield* onDisk(() => rmSync(path, { recursive: true, force: true }))
  yield* worktreeStep.write(project, "checkout")
  yield* addWorktree(project.dir, path, revision)
  yield* worktreeStep.write(project, "setup")
  return yield* onDisk(() => realpathSync(path))
})

const writtenAt = (file: string): number | undefined => lstatSync(file, { throwIfNoEntry: false })?.mtimeMs

/** The uncommitted files of a checkout that were written after `since`. With no time given, removed ones too. */
export const editedIn = (folder: string, since = -1): GitEffect<string[]> =>
  Effect.map(uncommittedIn(folder, "--ignore-submodules", "--untracked-files=all"), (paths) =>
    paths.filter((path) => (writtenAt(join(folder, path)) ?? 0) > since),
  )

/** The files that were written in a checkout after `since` and committed there, in commits that `branch` lacks. */
const committedIn = Effect.fnUntraced(function* (folder: string, since: number, branch: string): GitSteps<string[]> {
  // Every commit writes the index, so git is seldom asked.
  if ((writtenAt(join(gitFoldersOf(folder)?.own ?? folder, "index")) ?? 0) <= since) return []
  const log = ["log", "-z", "--format=", "--name-only", "--no-renames", "--no-show-signature", "--ignore-missing"]
  const range = [`--max-age=${Math.floor(since / 1000)}`, "HEAD", `^refs/heads/${branch}`, "--"]
  const paths = fields(yield* git([...log, ...range], { cwd: folder }))
  return paths.filter((path) => (writtenAt(join(folder, path)) ?? Date.now()) > since)
})

/** What was changed in the person's checkout after `since`, committed or not. */
export const changedInProject = (loop: Loop, since: number): GitEffect<string[]> =>
  Effect.zipWith(editedIn(loop.project, since), committedIn(loop.project, since, branchOf(loop)), (edited, committed) =>
    unique([...edited, ...committed]),
  )
