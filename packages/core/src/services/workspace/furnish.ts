/** Gives a new worktree what git does not hold. It gets copies, so that the agent's changes stay in it. */
import { dirname, join } from "node:path"
import * as Effect from "effect/Effect"
import { unique } from "../../domain/text.ts"
import { Copier, isThere, isWithin } from "../copier.ts"
import { type GitSteps, onDisk, type Repo } from "../git/repo.ts"
import { fields } from "../git/run.ts"
import { addFolder, SMALL_BYTES } from "./borrow.ts"
import { walk } from "./ignored.ts"

/** Paths in the project. A folder stands for the files in it. */
export interface Furnished {
  readonly brought: readonly string[]
  readonly tooLarge: readonly string[]
}

export const furnish = Effect.fnUntraced(function* (project: Repo, worktree: string): GitSteps<Furnished> {
  const others = ["ls-files", "-z", "--others", "--directory", "--exclude-standard"]
  const ignored = fields(yield* project.run([...others, "--ignored"]))
  const untracked = fields(yield* project.run(others))
  return yield* onDisk(() => {
    const isInstalled = (path: string): boolean =>
      project.toolchain.kindOf(join(project.dir, path.replace(/\/$/, ""))) === "dependencies"
    const entries = [...ignored, ...untracked.filter(isInstalled)].filter((path) => !isWithin(".hermes", path))
    const { files, folders, dependencies, bulky } = walk(project, entries)
    const missing = [...files].filter(([path]) => !isThere(join(worktree, path)))
    const small = missing.flatMap(([path, { size }]) => (size <= SMALL_BYTES ? path : []))
    const large = missing.flatMap(([path, { size }]) => (size > SMALL_BYTES ? path : []))

    const copier = new Copier(project.dir, worktree, Number.POSITIVE_INFINITY)
    const copied = small.filter((path) => copier.copyIfRoom(join(project.dir, path), join(worktree, path)))
    for (const folder of unique(dependencies)) addFolder(project, copier, folder, [], true)

    const ignoredFolders = new Set(folders)
    const outermost = (path: string): string => {
      for (let above = dirname(path); above !== "."; above = dirname(above)) if (ignoredFolders.has(above)) return above
      return path
    }
    return { brought: unique([...dependencies, ...copied.map(outermost)]), tooLarge: [...bulky, ...large] }
  })
})
