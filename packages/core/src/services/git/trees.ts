/** Trees that are made from other trees, with no file read or written. */
import { join } from "node:path"
import * as Effect from "effect/Effect"
import {
  type Entry,
  type GitEffect,
  type GitSteps,
  indexInfo,
  nulSeparated,
  type Repo,
  trimmed,
  UPDATE_INDEX,
} from "./repo.ts"

/** Without `--missing-ok`, a partial clone would fetch every file that it lacks. */
export const WRITE_TREE = ["write-tree", "--missing-ok"] as const

export const emptyTree = (repo: Repo): GitEffect<string> => trimmed(repo.run(["mktree"]))

type Env = Readonly<Record<string, string>>

/** The changes from one tree to another, as lines for `--index-info`. Names stay quoted, since not all are UTF-8. */
export const quotedEntries = (repo: Repo, from: string, to: string): GitEffect<string> =>
  repo
    .run(["diff-tree", "-r", "--no-renames", "--ignore-submodules=none", from, to], { config: ["core.quotePath=true"] })
    .pipe(Effect.map((changes) => changes.replace(/^:\d+ (\d+) \w+ (\w+) \w\t/gm, "$1 $2\t")))

/** Makes in an index the changes from one tree to another. */
export const applyChanges = Effect.fnUntraced(function* (
  repo: Repo,
  from: string,
  to: string,
  env: Env = {},
): GitSteps<void> {
  if (from === to) return
  const stdin = yield* quotedEntries(repo, from, to)
  yield* repo.run(["update-index", "--add", "--replace", "--index-info"], { env, stdin })
})

const edited = Effect.fnUntraced(function* (
  repo: Repo,
  base: string | null,
  edit: (env: Env) => GitEffect<unknown>,
): GitSteps<string> {
  const env = { GIT_INDEX_FILE: join(repo.state, "commit-index") }
  yield* repo.run(["read-tree", base ?? "--empty"], { env, config: ["index.sparse=false"] })
  yield* edit(env)
  return yield* trimmed(repo.run(WRITE_TREE, { env }))
})

/** `base`, with each file as it is in `to` wherever that differs from `from`. */
export const withChanges = (repo: Repo, base: string | null, from: string, to: string): GitEffect<string> =>
  edited(repo, base, (env) => applyChanges(repo, from, to, env))

export const withEntries = (
  repo: Repo,
  base: string,
  entries: readonly (readonly [string, Entry])[],
): GitEffect<string> => edited(repo, base, (env) => repo.run(UPDATE_INDEX, { env, stdin: indexInfo(entries) }))

/** `base`, with these files of the working folder added. */
export const withFiles = (repo: Repo, base: string, paths: readonly string[]): GitEffect<string> =>
  edited(repo, base, (env) =>
    repo.run(["update-index", "-z", "--add", "--replace", "--stdin"], { env, stdin: nulSeparated(paths) }),
  )
