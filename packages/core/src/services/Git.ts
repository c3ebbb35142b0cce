/** Owns all that is asked of git for a loop. It never merges, pushes, moves a branch of the user's or deletes work. */
import { statSync } from "node:fs"
import { resolve } from "node:path"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { branchOf, folderOf, type Loop } from "../domain/loop.ts"
import { clip } from "../domain/text.ts"
import {
  commitContent,
  createBranch,
  type Head,
  headOf,
  keepCommit,
  keepTree,
  removeOwnLocks,
  rewindBranch,
} from "./git/branch.ts"
import { forceAdded, restore, snapshot, unlockIndex } from "./git/content.ts"
import { type Gitted, makeRepo, type Repo } from "./git/repo.ts"
import { Storage } from "./Storage.ts"
import { Toolchain } from "./Toolchain.ts"

export interface Content {
  readonly tree: string
  readonly head: Head
}

interface GitService {
  readonly repo: (loop: Loop) => Repo
  /** Clears the locks that a dead process left. Only the holder of the folder may. */
  readonly recover: (loop: Loop) => Gitted<void>
  /** Recovers, then makes the loop's branch if it is missing. Gives HEAD's branch. */
  readonly enter: (loop: Loop) => Gitted<string | null>
  /** What the working folder holds, and where HEAD is. */
  readonly look: (loop: Loop) => Gitted<Content>
  /** Commits it on the loop's branch, and gives the branch's tip. */
  readonly commit: (loop: Loop, content: Content, subject: string) => Gitted<string | null>
  /** Moves what came after `back` under a ref, which it gives, and makes the folder and branch as they were. */
  readonly setAside: (loop: Loop, name: string, now: Content, back: Content) => Gitted<string>
}

const NO_HEAD: Head = { branch: null, commit: null, tree: null }

const make: Effect.Effect<GitService, never, Storage | Toolchain> = Effect.gen(function* () {
  const storage = yield* Storage
  const toolchain = yield* Toolchain
  const repo = (loop: Loop): Repo =>
    makeRepo({ id: loop.id, dir: folderOf(loop), state: storage.folder(loop.id), real: loop.origin.git, toolchain })
  const head = (loop: Loop): Gitted<Head> => (loop.origin.git ? headOf(repo(loop)) : Effect.succeed(NO_HEAD))

  // The user's index is searched for force-added files only when something other than a checkpoint has written it.
  const indexFiles = new Map<string, string>()
  let indexSeen: string | undefined
  const indexStamp = (loop: Loop): string => {
    const { dir, lookUp } = repo(loop)
    const file = indexFiles.get(dir) ?? resolve(dir, lookUp(["rev-parse", "--git-path", "index"])?.trim() ?? "")
    indexFiles.set(dir, file)
    const stat = statSync(file, { throwIfNoEntry: false })
    return `${loop.id} ${stat?.ino} ${stat?.ctimeMs} ${stat?.size}`
  }

  const recover = (loop: Loop): Gitted<void> => Effect.andThen(unlockIndex(repo(loop)), removeOwnLocks(repo(loop)))

  return {
    repo,
    recover,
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
        const touched = loop.origin.git && indexStamp(loop) !== indexSeen
        const tree = snapshot(repo(loop), touched ? forceAdded(repo(loop)) : Effect.succeed([]))
        return Effect.all({ tree, head: head(loop) }, { concurrency: 2 })
      }),
    commit: Effect.fnUntraced(function* (loop: Loop, content: Content, subject: string) {
      if (!loop.origin.git) return null
      const message = `${clip(subject, 200)}\n\nHermes-Loop: ${loop.id}`
      const tip = yield* commitContent(repo(loop), loop.origin, content.head, content.tree, message)
      indexSeen = indexStamp(loop)
      return tip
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
  static readonly layer: Layer.Layer<Git, never, Storage | Toolchain> = Layer.effect(Git, make)
}
