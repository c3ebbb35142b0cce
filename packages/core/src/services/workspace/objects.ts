/** Reads git's objects many at a time, so that the number of processes does not grow with the change. */

import * as Effect from "effect/Effect"
import { GitError } from "../../domain/errors.ts"
import { cannotCompare, damagedObject } from "../../words/errors/git.ts"
import { type Entry, type GitEffect, type GitSteps, NESTED_REPOSITORY, type Repo } from "../git/repo.ts"
import { fields } from "../git/run.ts"

const LARGEST_READ = 8 * 1024 * 1024

/** False for the missing side of a change, and for a nested repository. */
export const isFile = ({ mode }: Entry): boolean => Number(mode) !== 0 && mode !== NESTED_REPOSITORY

/** The text of each blob. One of over 8 MiB reads as a line that names it, so that two of them still differ. */
export const readBlobs = Effect.fnUntraced(function* (
  repo: Repo,
  oids: readonly string[],
): GitSteps<Map<string, string>> {
  const texts = new Map<string, string>()
  if (oids.length === 0) return texts
  const sizes = yield* repo.run(["cat-file", "--batch-check", "--buffer"], { stdin: `${oids.join("\n")}\n` })
  const small: string[] = []
  for (const line of sizes.trim().split("\n")) {
    const [oid = "", type, size] = line.split(" ")
    if (type !== "blob") return yield* new GitError(damagedObject(line))
    if (Number(size) > LARGEST_READ) texts.set(oid, `(${size} bytes: ${oid})\n`)
    else small.push(oid)
  }
  if (small.length === 0) return texts

  // Git counts bytes and the output is text, so a mark that no file holds tells the blobs apart.
  const mark = crypto.randomUUID()
  const output = yield* repo.run(["cat-file", `--batch=${mark}%(objectname)`, "--buffer"], {
    stdin: `${small.join("\n")}\n`,
  })
  for (const blob of output.split(mark).slice(1)) {
    const end = blob.indexOf("\n")
    texts.set(blob.slice(0, end), blob.slice(end + 1, -1))
  }
  const lost = small.find((oid) => !texts.has(oid))
  return lost ? yield* new GitError(damagedObject(lost)) : texts
})

export const listTree = (repo: Repo, tree: string): GitEffect<Map<string, Entry>> =>
  Effect.map(repo.run(["ls-tree", "-r", "-z", tree]), (output) => {
    const entries = fields(output).map((line): [string, Entry] => {
      const tab = line.indexOf("\t")
      const [mode = "", , oid = ""] = line.slice(0, tab).split(" ")
      return [line.slice(tab + 1), { mode, oid }]
    })
    return new Map(entries)
  })

/** The fewest folders and files that cover `present`, and nothing of `absent`. */
export const covering = (present: Iterable<string>, absent: ReadonlySet<string>): string[] => {
  const prefixes = (path: string): string[] => path.split("/").map((_, at, parts) => parts.slice(0, at + 1).join("/"))
  const mixed = new Set([...absent].flatMap(prefixes))
  return [...new Set([...present].flatMap((path) => prefixes(path).find((prefix) => !mixed.has(prefix)) ?? []))]
}

/** The text files of `tree` that hold a line of any of these texts. With no `paths` it looks everywhere. */
export const searchTree = (
  repo: Repo,
  tree: string,
  texts: readonly string[],
  paths: readonly string[],
): GitEffect<string[]> =>
  repo
    .run(["grep", "-z", "-l", "-I", "-F", "--no-color", "-f", "-", tree, "--", ...paths], {
      stdin: `${texts.join("\n")}\n`,
      env: { GIT_LITERAL_PATHSPECS: "1" },
      mayBeEmpty: true,
    })
    .pipe(Effect.map((output) => fields(output).map((hit) => hit.slice(tree.length + 1))))

/** For each pair of trees, the paths in which they differ. */
export const pathsBetween = Effect.fnUntraced(function* (
  repo: Repo,
  pairs: readonly (readonly [from: string, to: string])[],
): GitSteps<string[][]> {
  if (pairs.length === 0) return []
  const headings = pairs.map((pair) => `${pair.join(" ")}\n`)
  const output = yield* repo.run(["diff-tree", "--stdin", "-r", "-z", "--no-renames", "--name-only"], {
    stdin: headings.join(""),
  })
  // Git repeats each line before its answer, and passes over a tree that it cannot read.
  const starts: number[] = []
  for (const [index, heading] of headings.entries()) {
    const start = output.indexOf(heading, (starts[index - 1] ?? -1) + 1)
    if (start < 0) return yield* new GitError(cannotCompare(heading))
    starts.push(start)
  }
  return headings.map((heading, index) =>
    fields(output.slice((starts[index] ?? 0) + heading.length, starts[index + 1])),
  )
})
