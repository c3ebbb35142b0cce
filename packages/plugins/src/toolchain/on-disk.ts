import { existsSync, statSync } from "node:fs"
import { join } from "node:path"
import type { ChangeSet } from "@hermes-loop/core/plugin/change-set.ts"
import { projectAt } from "./detect.ts"

/** A project as it lies on disk, with no change, for following a command where there is no loop. */
export const unchanged = (cwd: string): ChangeSet => {
  const { read, list } = projectAt(cwd)
  const filesIn = (folder: string, depth: number): string[] =>
    list(folder)
      .filter((name) => !/^(\..*|node_modules|target|vendor)$/.test(name))
      .map((name) => join(folder, name))
      .filter((path) => existsSync(join(cwd, path)))
      .flatMap((path) => (!statSync(join(cwd, path)).isDirectory() ? path : depth > 0 ? filesIn(path, depth - 1) : []))
  const paths = new Set(filesIn(".", 3))
  const text = (path: string): string | undefined => (paths.has(path) ? read(path) : undefined)
  return {
    changes: [],
    commands: [],
    testFiles: new Set(),
    before: text,
    after: text,
    newlyMentions: () => false,
    startingPaths: () => paths,
    mentioning: () => [],
  }
}
