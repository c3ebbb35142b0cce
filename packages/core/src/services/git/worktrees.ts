/** The part of the Git service that is about worktrees. */
import { existsSync } from "node:fs"
import * as Effect from "effect/Effect"
import { branchOf, folderOf, type Loop } from "../../domain/loop.ts"
import type { Furnished } from "../workspace/furnish.ts"
import { resolveCommit, startingPoint } from "./branch.ts"
import { type Head, headOf } from "./head.ts"
import type { Repos } from "./Repos.ts"
import type { GitEffect, Repo } from "./repo.ts"
import { asRun, noteCheckout } from "./runs.ts"
import { findUnsaved, keepUnsaved, type Unsaved } from "./unsaved.ts"
import {
  changedInProject,
  checkOut,
  deleteUnborn,
  deleteWorktree,
  editedIn,
  finishDeleting,
  worktreePath,
  worktreeStep,
} from "./worktree.ts"

export interface Worktrees {
  /** What a new one starts from: `from`, or the project's HEAD. */
  readonly startingPoint: (loop: Loop, from?: string) => GitEffect<Omit<Head, "tree">>
  readonly hasBranch: (loop: Loop) => GitEffect<boolean>
  /** The project's uncommitted files. With `since`, those that were written after it, committed or not. */
  readonly editedInProject: (loop: Loop, since?: number) => GitEffect<string[]>
  /** What is still to do before the loop can work in its worktree. */
  readonly nextStep: (loop: Loop) => GitEffect<"checkout" | "setup" | null>
  /** Checks out a branch or a commit, and gives the path. The next step is then `setup`. */
  readonly checkOut: (loop: Loop, revision: string) => GitEffect<string>
  /** Copies the installed dependencies and the small ignored files from the project. */
  readonly furnish: (loop: Loop) => GitEffect<Furnished>
  readonly markReady: (loop: Loop) => GitEffect<void>
  /** Wrap `--setup` and the checks in this, so that what they write is known to be reproducible. */
  readonly asRun: <A, E, R>(loop: Loop, work: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>
  readonly findUnsaved: (loop: Loop) => GitEffect<Unsaved>
  /** Gives the ref. */
  readonly keep: (loop: Loop, unsaved: Unsaved) => GitEffect<string>
  /** Whatever it holds. */
  readonly delete: (loop: Loop) => GitEffect<void>
  readonly finishDeleting: (loop: Loop) => GitEffect<void>
  /** Deletes what a `run --worktree` left that was killed before its loop was stored. Gives the path, if there was one. */
  readonly deleteUnborn: (project: string, id: string, state: string) => GitEffect<string | undefined>
}

export const makeWorktrees = ({ of, release }: Repos["Service"]): Worktrees => {
  const project = (loop: Loop): Repo => of({ ...loop, worktree: null })
  return {
    startingPoint: (loop, from) =>
      from && loop.origin.git ? startingPoint(project(loop), from) : headOf(project(loop)),
    hasBranch: (loop) => Effect.map(resolveCommit(project(loop), `refs/heads/${branchOf(loop)}`), Boolean),
    editedInProject: (loop, since) => (since === undefined ? editedIn(loop.project) : changedInProject(loop, since)),
    nextStep: (loop) => (existsSync(folderOf(loop)) ? worktreeStep.read(of(loop)) : Effect.succeed("checkout")),
    checkOut: (loop, revision) =>
      Effect.tap(checkOut(project(loop), loop.worktree ?? worktreePath(loop.project, loop.id), revision), (worktree) =>
        noteCheckout(of({ ...loop, worktree })),
      ),
    furnish: (loop) =>
      Effect.flatMap(
        Effect.promise(() => import("../workspace/furnish.ts")),
        ({ furnish }) => asRun(of(loop), furnish(project(loop), folderOf(loop))),
      ),
    markReady: (loop) => worktreeStep.remove(of(loop)),
    asRun: (loop, work) => (loop.worktree ? asRun(of(loop), work) : work),
    finishDeleting: (loop) => finishDeleting(loop.project, folderOf(loop)),
    deleteUnborn,
    findUnsaved: (loop) => findUnsaved(of(loop), loop),
    keep: (loop, unsaved) => keepUnsaved(of(loop), unsaved),
    delete: (loop) =>
      loop.worktree ? Effect.andThen(release(loop), deleteWorktree(loop.project, loop.worktree)) : Effect.void,
  }
}
