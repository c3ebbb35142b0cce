/** Each loop's folder as git sees it. Only services use this: it takes raw git arguments. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { folderOf, type Loop } from "../../domain/loop.ts"
import { Storage } from "../Storage.ts"
import { Toolchain } from "../Toolchain.ts"
import { belongsTo } from "./folders.ts"
import { makeRepo, type Repo } from "./repo.ts"

interface ReposService {
  /** The working folder. */
  readonly of: (loop: Loop) => Repo
  /** For reading history: the working folder, or the project if the worktree is gone or is another repository's. */
  readonly readable: (loop: Loop) => Repo
  /** Ends the git processes that stand by for the loop, and forgets what is known of its folders. */
  readonly release: (loop: Loop) => Effect.Effect<void>
}

const make: Effect.Effect<ReposService, never, Storage | Toolchain | Scope.Scope> = Effect.gen(function* () {
  const storage = yield* Storage
  const toolchain = yield* Toolchain
  const repos = new Map<string, Repo>()
  const close = (isMeant: (repo: Repo) => boolean): Effect.Effect<void> =>
    Effect.promise(async () => {
      const closing = [...repos].filter(([, repo]) => isMeant(repo))
      for (const [key] of closing) repos.delete(key)
      const standing = closing.flatMap(([, one]) => [one.commitWriter, one.refUpdater, one.treeComparer])
      await Promise.all(standing.map((git) => git.close()))
    })
  yield* Effect.addFinalizer(() => close(() => true))

  const repoIn = ({ id, origin }: Loop, dir: string): Repo =>
    repos.getOrInsertComputed(`${id} ${dir}`, () =>
      makeRepo({ id, dir, state: storage.folder(id), real: origin.git, toolchain }),
    )

  return {
    of: (loop) => repoIn(loop, folderOf(loop)),
    readable: (loop) => {
      const { project } = storage.site
      const hasOwnFolder = !loop.origin.git || belongsTo(folderOf(loop), project)
      return repoIn(loop, hasOwnFolder ? folderOf(loop) : project)
    },
    release: (loop) => close(({ id }) => id === loop.id),
  }
})

export class Repos extends Context.Service<Repos, ReposService>()("hermes-loop/Repos") {
  static readonly layer: Layer.Layer<Repos, never, Storage | Toolchain> = Layer.effect(Repos, make)
}
