import * as Effect from "effect/Effect"
import { hunksOf } from "../../domain/patch.ts"
import type { FileDiff, ReportView } from "../../plugin/view.ts"
import { changesBetween, type GitEffect, type GitSteps, type Repo } from "../git/repo.ts"
import { fields } from "../git/run.ts"

const PATCH = { lines: 3000, bytesEach: 200_000, bytes: 2 * 1024 * 1024, filesAtOnce: 200 } as const
const DIFF = ["diff-tree", "-r", "-M", "--no-ext-diff", "--no-textconv", "--no-color"]
/** Larger files count as binary, which bounds the output. */
const config = ["core.bigFileThreshold=1m"]

/** Hunks by the id of the new blob, or of the old for a deletion: unlike paths, ids are never quoted. */
const hunksByBlobs = (
  repo: Repo,
  from: string,
  to: string,
  context: number,
  paths: readonly string[],
): GitEffect<Map<string, string>> =>
  repo
    .run([...DIFF, `-U${context}`, "--full-index", from, to, "--", ...paths], {
      config,
      env: { GIT_LITERAL_PATHSPECS: "1" },
    })
    .pipe(
      Effect.map((output) => {
        const files = output.split(/(?:^|\n)diff --git /).map((text): [string, string] => {
          const start = text.indexOf("\n@@")
          return [/\nindex (\w+\.\.\w+)/.exec(text)?.[1] ?? "", start < 0 ? "" : text.slice(start + 1)]
        })
        return new Map(files)
      }),
    )

type Listed = Omit<FileDiff, "role" | "patch"> & { readonly blobs: string }

const listFiles = Effect.fnUntraced(function* (repo: Repo, from: string, to: string): GitSteps<Listed[]> {
  const changes = new Map((yield* changesBetween(repo, from, to)).map((change) => [change.path, change]))
  const stats = fields(yield* repo.run([...DIFF, "-z", "--numstat", from, to], { config })).reverse()
  const files: Listed[] = []
  for (let stat = stats.pop(); stat !== undefined; stat = stats.pop()) {
    const [added = "", removed = "", ...name] = stat.split("\t")
    const oldPath = name.join("") === "" ? (stats.pop() ?? null) : null
    const path = oldPath === null ? name.join("\t") : (stats.pop() ?? "")
    files.push({
      path,
      oldPath,
      change: oldPath === null ? (changes.get(path)?.kind ?? "modified") : "renamed",
      added: Number(added) || 0,
      removed: Number(removed) || 0,
      omitted: added === "-" ? "binary" : null,
      blobs: `${changes.get(oldPath ?? path)?.before.oid}..${changes.get(path)?.after.oid}`,
    })
  }
  return files
})

export const changedLines = Effect.fnUntraced(function* (
  repo: Repo,
  from: string,
  to: string,
): GitSteps<Record<string, number[]>> {
  if (from === to) return {}
  const hunks = yield* hunksByBlobs(repo, from, to, 0, [])
  const lines = (yield* listFiles(repo, from, to)).map(({ path, blobs }): [string, number[]] => [
    path,
    hunksOf(hunks.get(blobs) ?? "").flatMap(({ newStart, newLines }) =>
      Array.from({ length: newLines }, (_, offset) => newStart + offset),
    ),
  ])
  return Object.fromEntries(lines.filter(([, numbers]) => numbers.length > 0))
})

const ORDER = { test: 0, config: 1, code: 2 } as const

/** Every changed file, tests and configuration first, with patches for as many as fit. */
export const fileDiffs = Effect.fnUntraced(function* (
  repo: Repo,
  from: string,
  to: string,
  roleOf: (path: string) => FileDiff["role"],
): GitSteps<FileDiff[]> {
  if (from === to) return []
  const files = (yield* listFiles(repo, from, to))
    .map((file) => {
      const huge = file.added + file.removed > PATCH.lines
      const omitted = repo.toolchain.isLockfile(file.path) ? "lockfile" : (file.omitted ?? (huge ? "huge" : null))
      return { ...file, omitted, role: roleOf(file.path) } as const
    })
    .sort((a, b) => ORDER[a.role] - ORDER[b.role])
  const diffs: FileDiff[] = []
  let room: number = PATCH.bytes
  for (let at = 0; at < files.length; at += PATCH.filesAtOnce) {
    const batch = files.slice(at, at + PATCH.filesAtOnce)
    const paths = batch.flatMap((file) => (file.omitted ? [] : [file.path, file.oldPath ?? file.path]))
    const hunks = room > 0 && paths.length > 0 ? yield* hunksByBlobs(repo, from, to, 3, paths) : undefined
    for (const { blobs, ...file } of batch) {
      const patch = hunks?.get(blobs) ?? ""
      const omitted = file.omitted ?? (patch.length > PATCH.bytesEach ? "huge" : room <= 0 ? "budget" : null)
      if (!omitted) room -= Buffer.byteLength(patch)
      diffs.push({ ...file, omitted, patch: omitted ? null : patch })
    }
  }
  return diffs
})

/** A tip that no longer exists, such as a branch that was merged and deleted, has none. */
export const commitsBetween = (repo: Repo, base: string | null, tip: string): GitEffect<ReportView["commits"]> =>
  repo
    .run([
      "log",
      "-z",
      "--ignore-missing",
      "--no-show-signature",
      "--reverse",
      "--format=%H %s",
      tip,
      ...(base ? [`^${base}`] : []),
      "--",
    ])
    .pipe(
      Effect.map((output) =>
        fields(output).map((line) => ({
          hash: line.slice(0, line.indexOf(" ")),
          subject: line.slice(line.indexOf(" ") + 1),
        })),
      ),
    )
