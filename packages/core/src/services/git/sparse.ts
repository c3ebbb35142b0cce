import { lstatSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import type { GitEffect, Repo } from "./repo.ts"
import { fields } from "./run.ts"

export const isOnDisk = (repo: Repo, path: string): boolean => {
  try {
    return lstatSync(join(repo.dir, path), { throwIfNoEntry: false }) !== undefined
  } catch {
    // What was its folder is now a file.
    return false
  }
}

/** The tracked files that a sparse checkout lacks. In a partial clone, reading one would fetch it. */
export const outsideCone = (repo: Repo): GitEffect<Set<string>> =>
  repo.isSparse()
    ? Effect.map(repo.run(["ls-files", "-z", "-t"]), (output) => {
        const skipped = fields(output).flatMap((entry) => (entry.startsWith("S") ? entry.slice(2) : []))
        return new Set(skipped.filter((path) => !isOnDisk(repo, path)))
      })
    : Effect.succeed(new Set())
