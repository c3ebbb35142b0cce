/** Owns all that a loop writes to git. It never merges, pushes, moves a branch of the person's or deletes work. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Loop } from "../domain/loop.ts"
import type { Remark } from "../domain/remark.ts"
import { type MovedBase, movedBase } from "./git/base.ts"
import { beginDriving, endDriving, wasDrivenElsewhere } from "./git/driving.ts"
import { type Head, headOf } from "./git/head.ts"
import { knownCredentials } from "./git/left-out.ts"
import { enter, fixOrigin, keepBranch, keepEnd, track } from "./git/lifetime.ts"
import { type Content, commit, isUndisturbed, look } from "./git/look.ts"
import { hasSubmoduleWork, submoduleTimes } from "./git/nested.ts"
import { NOTHING_WRITTEN, type Settled, settle } from "./git/output.ts"
import { keepSaved, personsFiles, savedBetween, uncommittedAgain } from "./git/persons-work.ts"
import { Repos } from "./git/Repos.ts"
import { recover, requireOwnFolder } from "./git/recover.ts"
import { doubtsOn, remarksOn } from "./git/remarks.ts"
import { type Change, type GitEffect, treeChanges } from "./git/repo.ts"
import { markTurn, type SetAside, setAside } from "./git/rollback.ts"
import { isMerging } from "./git/staged.ts"
import type { Unsaved } from "./git/unsaved.ts"
import { makeWorktrees, type Worktrees } from "./git/worktrees.ts"
import { Storage } from "./Storage.ts"
import type { Toolchain } from "./Toolchain.ts"
import { makeWorkspace, Workspace } from "./Workspace.ts"

export type { Content, Head, Settled, Unsaved }
export { NOTHING_WRITTEN }

interface GitService {
  readonly worktrees: Worktrees

  /** Begins to track the working folder, and gives the loop with that as its origin. */
  readonly track: (loop: Loop) => GitEffect<{ readonly loop: Loop; readonly head: Head }>
  /** Call after the baseline, with the files that its checks rewrote. It settles the origin and keeps it under a ref. */
  readonly keepStart: (loop: Loop, head: Head, rewrote: readonly string[]) => GitEffect<Loop>
  /** Keeps what the reports of a stopped loop need from garbage collection. */
  readonly keepEnd: (loop: Loop) => GitEffect<void>
  /** Keeps the tip of the loop's branch, if it is there, under a ref of this name. */
  readonly keepBranch: (loop: Loop, name: string) => GitEffect<void>
  /** Keeps what was saved since the last checkpoint while no driver ran, and gives what to say of it. */
  readonly keepSaved: (loop: Loop, content: Content) => GitEffect<Remark[]>
  /** Those files, each with the ref of its copy. */
  readonly saved: (loop: Loop) => GitEffect<Readonly<Record<string, string>>>
  /** Those files, and the ones that were uncommitted at the start. It starts no process. */
  readonly personsFiles: (loop: Loop) => GitEffect<string[]>

  /** Puts right what a dead process left, and refuses a folder of another repository. Only the folder's holder may. */
  readonly recover: (loop: Loop) => GitEffect<void>
  /** Recovers, makes the loop's branch if it is missing, and finishes a rollback. Gives the refs that this made. */
  readonly enter: (loop: Loop) => GitEffect<string[]>
  /** Call as a driver begins. Until `release`, a commit that reaches the base branch may be the agent's. */
  readonly beginDriving: (loop: Loop) => GitEffect<void>
  /** Call as a driver ends. It also ends the git processes that stand by for the loop. */
  readonly release: (loop: Loop) => Effect.Effect<void>
  /** True in a copy of the repository, whose store tells of the original's driver. */
  readonly wasDrivenElsewhere: (loop: Loop) => GitEffect<boolean>

  /** Where HEAD is, and whether a merge or a rebase is under way. */
  readonly position: (loop: Loop) => GitEffect<Head & { readonly merging: boolean }>
  readonly movedBase: (loop: Loop) => GitEffect<MovedBase | undefined>
  /** What the working folder holds. */
  readonly look: (loop: Loop) => GitEffect<Content>
  /** False once somebody has switched branch, committed or begun a merge since that look. */
  readonly isUndisturbed: (loop: Loop, seen: Content) => GitEffect<boolean>
  /** Commits it on the loop's branch, and gives it with HEAD there. */
  readonly commit: (loop: Loop, seen: Content, subject: string) => GitEffect<Content>
  /** Call after checks have run in the working folder, with the time they began. It keeps their output off the branch. */
  readonly settle: (loop: Loop, began: number) => GitEffect<Settled>
  /** From the start to the last checkpoint. It starts no process. */
  readonly changedSoFar: (loop: Loop) => GitEffect<readonly Pick<Change, "path" | "kind">[]>
  /** Work in a submodule changes no tree. These tell whether there is any, and when its files last changed. */
  readonly hasSubmoduleWork: (loop: Loop) => GitEffect<boolean>
  readonly submoduleTimes: (loop: Loop) => GitEffect<number[]>
  /** The credential files that are known in the working folder. */
  readonly credentials: (loop: Loop) => GitEffect<string[]>

  /** What to tell of a checkpoint, which was made with HEAD `before`. It starts no process. */
  readonly remarks: (loop: Loop, checkpoint: Content, before: Head) => GitEffect<Remark[]>
  /** What the branch lacks, or should not hold. `changedOutside` are the changed files that are no content. */
  readonly doubts: (loop: Loop, tree: string, changedOutside: readonly string[]) => GitEffect<Remark[]>

  /** With `--rollback`, call before each iteration. */
  readonly markTurn: (loop: Loop) => GitEffect<void>
  /** Moves what came after that mark under a ref, and makes the folder and the branch as they were. */
  readonly setAside: (loop: Loop, now: Content) => GitEffect<SetAside | undefined>
}

const make: Effect.Effect<GitService, never, Repos | Storage> = Effect.gen(function* () {
  const repos = yield* Repos
  const { site } = yield* Storage
  const { of, readable } = repos
  const recovered = (loop: Loop): GitEffect<void> =>
    Effect.andThen(requireOwnFolder(of(loop), loop, site.project), recover(of(loop), loop))

  return {
    worktrees: makeWorktrees(repos),
    track: (loop) => track(of(loop), loop),
    keepStart: (loop, head, rewrote) => fixOrigin(of(loop), loop, head, rewrote),
    keepEnd: (loop) => keepEnd(readable(loop), loop),
    keepBranch: (loop, name) => keepBranch(readable(loop), loop, name),
    keepSaved: (loop, { tree }) => keepSaved(of(loop), loop, tree),
    saved: (loop) => savedBetween.read(of(loop)),
    personsFiles: (loop) => personsFiles(of(loop), loop),
    recover: recovered,
    enter: (loop) =>
      recovered(loop).pipe(Effect.andThen(endDriving(of(loop), loop.origin)), Effect.andThen(enter(of(loop), loop))),
    beginDriving: (loop) => beginDriving(of(loop), loop.origin),
    // If this fails, the next `enter` does it, and counts the commits made until then as possibly the agent's.
    release: (loop) => Effect.andThen(Effect.ignore(endDriving(readable(loop), loop.origin)), repos.release(loop)),
    wasDrivenElsewhere: (loop) => wasDrivenElsewhere(of(loop)),
    position: (loop) => Effect.map(headOf(of(loop)), (head) => ({ ...head, merging: isMerging(of(loop)) })),
    movedBase: (loop) => movedBase(of(loop), loop),
    look: (loop) => Effect.andThen(requireOwnFolder(of(loop), loop, site.project), look(of(loop), loop)),
    isUndisturbed: (loop, seen) => isUndisturbed(of(loop), seen),
    commit: (loop, seen, subject) => commit(of(loop), loop, seen, subject),
    settle: (loop, began) => settle(of(loop), began),
    changedSoFar: (loop) => treeChanges(of(loop), loop.origin.tree, loop.tree),
    hasSubmoduleWork: (loop) => hasSubmoduleWork(of(loop)),
    submoduleTimes: (loop) => submoduleTimes(of(loop)),
    credentials: (loop) => knownCredentials(of(loop)),
    remarks: (loop, { tree, head }, before) =>
      Effect.zipWith(
        remarksOn(of(loop), loop, tree),
        uncommittedAgain(of(loop), loop, tree, before, head),
        (some, one) => [...some, one],
      ),
    doubts: (loop, tree, changedOutside) => doubtsOn(of(loop), loop, tree, changedOutside),
    markTurn: (loop) => markTurn(of(loop), loop),
    setAside: (loop, now) => setAside(of(loop), loop, now),
  }
})

export class Git extends Context.Service<Git, GitService>()("hermes-loop/Git") {
  /** It supplies `Workspace` too, which works on the same repositories. */
  static readonly layer: Layer.Layer<Git | Repos | Workspace, never, Storage | Toolchain> = Layer.merge(
    Layer.effect(Git, make),
    Layer.effect(
      Workspace,
      Effect.map(Repos, ({ of, readable }) => makeWorkspace(of, readable)),
    ),
  ).pipe(Layer.provideMerge(Repos.layer))
}
