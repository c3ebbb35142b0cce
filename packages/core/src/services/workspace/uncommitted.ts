/** The working folder as a tree, for a watcher. It writes nothing that the loop or the repository keeps. */
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join, resolve } from "node:path"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Failure } from "../../domain/errors.ts"
import { onDisk, type Repo, trimmed } from "../git/repo.ts"

/** The tree is in a throwaway index and object store, so only `repo` can read it, until the scope ends. */
export const lookAside = Effect.fnUntraced(function* (
  repo: Repo,
): Effect.fn.Return<{ readonly repo: Repo; readonly tree: string }, Failure, Scope.Scope> {
  const folder = yield* Effect.acquireRelease(
    onDisk(() => mkdtempSync(join(tmpdir(), "hermes-loop-look-"))),
    (made) => Effect.sync(() => rmSync(made, { recursive: true, force: true })),
  )
  const objects = resolve(repo.dir, yield* trimmed(repo.run(["rev-parse", "--git-path", "objects"])))
  const env = { GIT_INDEX_FILE: join(folder, "index"), GIT_OBJECT_DIRECTORY: join(folder, "objects") }
  yield* onDisk(() => {
    // Git tells by the index's own time which entries it can trust.
    cpSync(join(repo.state, "index"), env.GIT_INDEX_FILE, { preserveTimestamps: true })
    mkdirSync(join(env.GIT_OBJECT_DIRECTORY, "info"), { recursive: true })
    writeFileSync(join(env.GIT_OBJECT_DIRECTORY, "info/alternates"), `${objects}\n`)
  })
  // It fails if any one file cannot be added, and adds the others.
  yield* Effect.ignore(repo.runPrivate(["add", "--all", "--ignore-errors"], { env, config: ["core.splitIndex=false"] }))
  const tree = yield* trimmed(repo.runPrivate(["write-tree"], { env, config: ["core.splitIndex=false"] }))
  const run: Repo["run"] = (args, options) => repo.run(args, { ...options, env: { ...options?.env, ...env } })
  return { repo: { ...repo, run }, tree }
})
