/** Content is a tree hash from the loop's private index, which no trick on the user's index or history can fool. */
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { homedir } from "node:os"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { unique } from "../../domain/text.ts"
import { rememberFilters } from "./filters.ts"
import { type GitEffect, type GitSteps, onDisk, type Repo, trimmed } from "./repo.ts"
import { fields, git } from "./run.ts"

const exclude = (repo: Repo, paths: readonly string[]): GitEffect<void> =>
  onDisk(() => {
    const literal = (path: string): string => `/${path.replace(/[\\*?[ ]/g, "\\$&").replaceAll("\n", "?")}\n`
    appendFileSync(join(repo.state, "excludes"), paths.map(literal).join(""))
  })

/** Starts the private index from `commit`, so that files which are tracked though ignored stay content. */
export const beginTracking = Effect.fnUntraced(function* (repo: Repo, commit: string | null): GitSteps<void> {
  yield* onDisk(() => mkdirSync(repo.state, { recursive: true, mode: 0o700 }))
  if (!repo.real) yield* git(["init", "-q", "--bare", "--template=", "content.git"], { cwd: repo.state })
  const configured = yield* trimmed(repo.run(["config", "--path", "core.excludesFile"], { mayBeEmpty: true }))
  const global = configured || join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "git/ignore")
  yield* onDisk(() => {
    const patterns = [
      existsSync(global) ? readFileSync(global, "utf8") : "",
      "/.hermes/",
      ...repo.toolchain.neverContent,
    ]
    writeFileSync(join(repo.state, "excludes"), `${patterns.join("\n")}\n`)
  })
  yield* rememberFilters(repo)
  yield* repo.runPrivate(["read-tree", commit ?? "--empty"])
})

/** Only the holder of the folder calls this, so a lock on the private index is a dead process's. */
export const unlockIndex = (repo: Repo): GitEffect<void> =>
  onDisk(() => {
    for (const name of ["index.lock", "commit-index.lock"]) rmSync(join(repo.state, name), { force: true })
  })

const untracked = (repo: Repo): GitEffect<string[]> =>
  Effect.map(repo.runPrivate(["ls-files", "-z", "--others", "--exclude-standard"]), fields)

/** Ignored files that someone added to the user's index on purpose. */
export const forceAdded = (repo: Repo): GitEffect<string[]> =>
  repo.real
    ? repo
        .run(["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"], {
          config: [`core.excludesFile=${join(repo.state, "excludes")}`],
        })
        .pipe(Effect.map((output) => fields(output).filter((path) => !path.startsWith(".hermes/loops/"))))
    : Effect.succeed([])

export const snapshot = Effect.fnUntraced(function* (
  repo: Repo,
  alsoTrack: GitEffect<readonly string[]>,
): GitSteps<string> {
  const add = repo.runPrivate(["add", "--all"])
  const addWithoutNested = Effect.flatMap(untracked(repo), (paths) =>
    Effect.andThen(
      exclude(
        repo,
        paths.filter((path) => path.endsWith("/")),
      ),
      add,
    ),
  )
  // Git cannot record a nested repository that has no commit.
  const added = Effect.catchIf(
    add,
    (error) => /does not have a commit/.test(error.message),
    () => addWithoutNested,
  )
  const [paths] = yield* Effect.all([alsoTrack, added], { concurrency: 2 })
  if (paths.length > 0) {
    yield* repo.runPrivate(["update-index", "-z", "--add", "--remove", "--replace", "--stdin"], {
      stdin: `${paths.join("\0")}\0`,
    })
  }
  return yield* trimmed(repo.runPrivate(["write-tree"]))
})

const outermostCache = (repo: Repo, path: string): string => {
  const parts = path.split("/")
  const folders = parts.slice(0, -1).map((_, index) => parts.slice(0, index + 1).join("/"))
  return folders.find((folder) => repo.toolchain.kindOf(join(repo.dir, folder)) === "cache") ?? path
}

/** Call after the checks: the new files that they wrote are never content. Gives the content that they rewrote. */
export const settle = Effect.fnUntraced(function* (repo: Repo): GitSteps<string[]> {
  const listed = fields(
    yield* repo.runPrivate(["ls-files", "-z", "-t", "--others", "--modified", "--exclude-standard"]),
  )
  const tagged = (tag: string): string[] => listed.flatMap((entry) => (entry.startsWith(tag) ? entry.slice(2) : []))
  const [written, rewritten] = [tagged("?"), tagged("C")]
  if (written.length > 0) yield* exclude(repo, unique(written.map((path) => outermostCache(repo, path))))
  return rewritten
})

/** Drops untracked reports that an earlier run of the checks left and that this run wrote again. */
export const forgetOutput = Effect.fnUntraced(function* (repo: Repo): GitSteps<void> {
  const rewritten = fields(yield* repo.runPrivate(["diff-files", "-z", "--name-only", "--ignore-submodules"]))
  if (rewritten.length === 0) return
  const tracked = new Set(repo.real ? fields(yield* repo.run(["ls-files", "-z"])) : [])
  const output = rewritten.filter(
    (path) => !tracked.has(path) && /\.(xml|json|log|info|out|txt|html|lcov|tap|trx|sarif)$/.test(path),
  )
  if (output.length === 0) return
  yield* exclude(repo, output)
  yield* repo.runPrivate(["update-index", "-z", "--force-remove", "--stdin"], { stdin: `${output.join("\0")}\0` })
})

/** Makes the working folder, which holds `from`, hold `to`. */
export const restore = (repo: Repo, from: string, to: string): GitEffect<unknown> =>
  repo.runPrivate(["read-tree", "-m", "-u", from, to])
