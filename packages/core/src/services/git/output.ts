/** Keeps the files that the checks wrote, their output, off the branch. Output that someone then edits counts as work. */
import { lstatSync, readFileSync } from "node:fs"
import { dirname, join } from "node:path"
import * as Effect from "effect/Effect"
import { mayBeCredential, UNCOVER_CREDENTIALS } from "../../domain/credentials.ts"
import { unique } from "../../domain/text.ts"
import { stampOf } from "../small-file.ts"
import {
  excludeForGood,
  ignoredByProject,
  type LeftOut,
  lastingExcludes,
  literal,
  mustStayOut,
  pathsLeftOut,
  type Reason,
  readLeftOut,
  writeLeftOut,
} from "./left-out.ts"
import { forget, type GitSteps, type Repo } from "./repo.ts"
import { fields } from "./run.ts"
import { isUntouched } from "./untouched.ts"

const MOST_HASHED = 1024 * 1024

const digestOf = (file: string): string | undefined => {
  try {
    const stat = lstatSync(file)
    return stat.isFile() && stat.size <= MOST_HASHED ? Bun.hash(readFileSync(file)).toString(36) : undefined
  } catch {
    return undefined
  }
}

const outputAt = (file: string): Reason => ({ why: "output", stamp: stampOf(file), digest: digestOf(file) })

/** A copy, or a stash and its return, changes the time and not the file. */
const isAsWritten = (file: string, { stamp, digest }: Reason): boolean =>
  stamp === stampOf(file) || (digest !== undefined && digest === digestOf(file))

/** An agent that runs the tests itself rewrites their reports too. So an edit counts once the checks leave it standing. */
export const outputNow = (file: string, reason: Reason): Reason =>
  reason.why === "output" && isAsWritten(file, reason) ? reason : { ...outputAt(file), why: "edited" }

const REPORT = /\.(xml|json|log|info|out|txt|html|lcov|tap|trx|sarif)$/
const EXPECTATION = /snap|golden|expected|approved|fixture|testdata|lock\b/i

/**
 * A runner writes a snapshot, or an installer its lock file, again with the same bytes, and the edit stands. A report
 * comes out the same too if the agent ran the tests itself, so a report has to be untouched.
 */
const isLeftStanding = (file: string, path: string, edit: Reason): boolean =>
  REPORT.test(path) && !EXPECTATION.test(path) ? edit.stamp === stampOf(file) : isAsWritten(file, edit)

const outermostCache = (repo: Repo, path: string): string | undefined => {
  const parts = path.split("/")
  return parts
    .slice(0, -1)
    .map((_, index) => parts.slice(0, index + 1).join("/"))
    .find((folder) => repo.toolchain.kindOf(join(repo.dir, folder)) === "cache")
}

export interface Settled {
  /** Content that changed while the checks ran. */
  readonly rewritten: readonly string[]
  /** Output that someone had edited and that the checks left alone. It is work from now on. */
  readonly edited: readonly string[]
  /** New files that are taken for output, in folders that had none before. */
  readonly unexpected: readonly string[]
}

export const NOTHING_WRITTEN: Settled = { rewritten: [], edited: [], unexpected: [] }

/** Why an untracked file stays off the branch. Undefined for edited output that the checks left alone: that is work. */
const reasonAfterChecks = (repo: Repo, path: string, known: Reason | undefined, began: number): Reason | undefined => {
  const file = join(repo.dir, path)
  if (known && known.why !== "output" && known.why !== "edited") return known
  if (known?.why === "edited" && isLeftStanding(file, path, known)) return undefined
  if (known?.stamp === stampOf(file)) return known
  const isFromTheChecks = (lstatSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) >= began
  if (!mustStayOut(repo, path)) return outputAt(file)
  // A key that the tests make for themselves is masked, but nobody misses it on the branch.
  return { why: isFromTheChecks ? "ignored-credential" : "credential" }
}

/** Sorts the files that a run of the checks left, given the time it began. The same listing finds the credential files. */
export const settle = Effect.fnUntraced(function* (repo: Repo, began: number): GitSteps<Settled> {
  const before = yield* readLeftOut(repo)
  if (before.size === 0 && isUntouched(repo)) return NOTHING_WRITTEN
  const patterns = [...UNCOVER_CREDENTIALS, ...pathsLeftOut(before, "repository").map(literal)]
  const uncover = patterns.map((pattern) => `--exclude=${pattern}`)
  const listed = fields(
    yield* repo.runPrivate(["ls-files", "-z", "-t", "--others", "--modified", "--exclude-standard", ...uncover], {
      config: [`core.excludesFile=${lastingExcludes(repo)}`],
    }),
  )
  const tagged = (tag: string): string[] => listed.flatMap((entry) => (entry.startsWith(tag) ? entry.slice(2) : []))
  const after = new Map([...before].filter(([, { why }]) => why === "unreadable" || why === "repository"))
  const caches: string[] = []
  const edited: string[] = []
  for (const path of tagged("?")) {
    const cache = before.has(path) ? undefined : outermostCache(repo, path)
    const reason = cache ? undefined : reasonAfterChecks(repo, path, before.get(path), began)
    if (reason) after.set(path, reason)
    else if (cache) caches.push(cache)
    else edited.push(path)
  }
  const fresh = (why: Reason["why"]): string[] => pathsLeftOut(after, why).filter((path) => !before.has(path))
  const credentials = fresh("credential")
  const ignored = yield* ignoredByProject(repo, credentials)
  for (const path of credentials) if (ignored.has(path)) after.set(path, { why: "ignored-credential" })
  if (caches.length > 0) yield* excludeForGood(repo, unique(caches))
  yield* writeLeftOut(repo, after)
  const usual = new Set(pathsLeftOut(before, "output", "edited").map(dirname))
  return {
    // What a sparse checkout lacks is listed as changed too.
    rewritten: tagged("C").filter((path) => !repo.isSparse() || stampOf(join(repo.dir, path))),
    edited,
    unexpected: fresh("output").filter((path) => !usual.has(dirname(path)) && !mayBeCredential(path)),
  }
})

/** Drops the untracked reports that a run of the checks left before the loop, and that the baseline wrote again. */
export const forgetOutput = Effect.fnUntraced(function* (repo: Repo, rewritten: readonly string[]): GitSteps<void> {
  const reports = rewritten.filter((path) => REPORT.test(path))
  const tracked = new Set(repo.real && reports.length > 0 ? fields(yield* repo.run(["ls-files", "-z"])) : [])
  const output = reports.filter((path) => !tracked.has(path))
  const known: LeftOut = yield* readLeftOut(repo)
  yield* writeLeftOut(
    repo,
    new Map([...known, ...output.map((path) => [path, outputAt(join(repo.dir, path))] as const)]),
  )
  yield* forget(repo, output)
})
