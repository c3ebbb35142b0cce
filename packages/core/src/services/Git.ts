/** Owns all that is asked of git for a loop. It never merges, pushes, moves a branch of the user's or deletes work. */
import { statSync } from "node:fs"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { branchOf, type Loop } from "../domain/loop.ts"
import { clip } from "../domain/text.ts"
import { createBranch, type Head, headOf, isStillAt, keepCommit, keepTree } from "./git/branch.ts"
import { commitContent, rewindBranch, sharesIndex } from "./git/checkpoint.ts"
import { forceAdded, restore, settle, snapshot, unlockIndex } from "./git/content.ts"
import { removeOwnLocks } from "./git/locks.ts"
import { Repos } from "./git/Repos.ts"
import { type Change, type GitEffect, type Repo, treeChanges } from "./git/repo.ts"
import type { Storage } from "./Storage.ts"
import type { Toolchain } from "./Toolchain.ts"
import { makeWorkspace, Workspace } from "./Workspace.ts"

export interface Content {
  readonly tree: string
  readonly head: Head
}

interface GitService {
  readonly repo: (loop: Loop) => Repo
  /** Ends the git processes that stand by for the loop. Any later call starts them again. */
  readonly release: (loop: Loop) => Effect.Effect<void>
  /** From the start to the last checkpoint. It starts no process. */
  readonly changedSoFar: (loop: Loop) => GitEffect<readonly Pick<Change, "path" | "kind">[]>
  /** Call after the checks ran in the working folder. Sets their output apart, and gives the content that changed. */
  readonly settle: (loop: Loop) => GitEffect<string[]>
  /** Keeps what the reports of a stopped loop need from garbage collection. */
  readonly keepEnd: (loop: Loop) => GitEffect<void>
  /** Clears the locks that a dead process left. Only the holder of the folder may. */
  readonly recover: (loop: Loop) => GitEffect<void>
  /** Recovers, then makes the loop's branch if it is missing. Gives HEAD's branch. */
  readonly enter: (loop: Loop) => GitEffect<string | null>
  /** What the working folder holds, and where HEAD is. */
  readonly look: (loop: Loop) => GitEffect<Content>
  /** Commits it on the loop's branch, and gives the branch's tip. */
  readonly commit: (loop: Loop, content: Content, subject: string) => GitEffect<string | null>
  /** Moves what came after `back` under a ref, which it gives, and makes the folder and branch as they were. */
  readonly setAside: (loop: Loop, name: string, now: Content, back: Content) => GitEffect<string>
}

const NO_HEAD: Head = { branch: null, commit: null, tree: null }

const make: Effect.Effect<GitService, never, Repos> = Effect.gen(function* () {
  const { of: repo, release } = yield* Repos

  // What the last checkpoint left. While HEAD and the user's index are still so, git need not be asked about them.
  let left: { readonly head: Head; readonly index: string } | undefined
  const indexStamp = (loop: Loop): string => {
    const stat = statSync(repo(loop).gitPath("index"), { throwIfNoEntry: false })
    return `${loop.id} ${stat?.ino} ${stat?.mtimeMs} ${stat?.size}`
  }
  const head = (loop: Loop): GitEffect<Head> => {
    if (!loop.origin.git) return Effect.succeed(NO_HEAD)
    return left?.head.branch === branchOf(loop) && isStillAt(repo(loop), left.head.commit)
      ? Effect.succeed(left.head)
      : headOf(repo(loop))
  }

  const recover = (loop: Loop): GitEffect<void> => Effect.andThen(unlockIndex(repo(loop)), removeOwnLocks(repo(loop)))

  return {
    repo,
    release,
    recover,
    changedSoFar: (loop) => treeChanges(repo(loop), loop.origin.tree, loop.tree),
    settle: (loop) => settle(repo(loop)),
    keepEnd: (loop) => (loop.origin.dirty ? Effect.asVoid(keepTree(repo(loop), "end", loop.tree, [])) : Effect.void),
    enter: Effect.fnUntraced(function* (loop: Loop) {
      yield* recover(loop)
      if (!loop.origin.git) return null
      const now = yield* head(loop)
      const on = now.branch === branchOf(loop)
      // A crash between moving HEAD and making the branch leaves it unborn.
      const from = on && !now.commit ? { ...now, commit: loop.origin.commit } : now
      if (on && from === now) return now.branch
      return (yield* createBranch(repo(loop), from)) ? branchOf(loop) : now.branch
    }),
    look: (loop) =>
      Effect.suspend(() => {
        const touched = loop.origin.git && indexStamp(loop) !== left?.index && !sharesIndex(repo(loop))
        const tree = snapshot(repo(loop), touched ? forceAdded(repo(loop)) : Effect.succeed([]))
        return Effect.all({ tree, head: head(loop) }, { concurrency: 2 })
      }),
    commit: Effect.fnUntraced(function* (loop: Loop, content: Content, subject: string) {
      if (!loop.origin.git) return null
      const message = `${clip(subject, 200)}\n\nHermes-Loop: ${loop.id}`
      const tip = yield* commitContent(repo(loop), loop.origin, content.head, content.tree, message)
      left = { head: tip, index: indexStamp(loop) }
      return tip.commit
    }),
    setAside: Effect.fnUntraced(function* (loop: Loop, name: string, now: Content, back: Content) {
      const { commit } = now.head
      const ref = yield* commit ? keepCommit(repo(loop), name, commit) : keepTree(repo(loop), name, now.tree, [])
      yield* restore(repo(loop), now.tree, back.tree)
      if (loop.origin.git) yield* rewindBranch(repo(loop), loop.origin, back.head)
      return ref
    }, Effect.uninterruptible),
  }
})

export class Git extends Context.Service<Git, GitService>()("hermes-loop/Git") {
  /** It supplies `Workspace` too, so that a program which builds the layers by hand need not know of that. */
  static readonly layer: Layer.Layer<Git | Repos | Workspace, never, Storage | Toolchain> = Layer.merge(
    Layer.effect(Git, make),
    Layer.effect(
      Workspace,
      Effect.map(Repos, ({ of }) => makeWorkspace(of)),
    ),
  ).pipe(Layer.provideMerge(Repos.layer))
}
