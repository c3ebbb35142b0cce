/** What only the person's index can tell: a file added by force, a mode that the disk cannot hold, a conflict. */
import { existsSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { readIfThere } from "../../plugin/pins.ts"
import {
  type Change,
  changesIn,
  type GitEffect,
  indexInfo,
  NESTED_REPOSITORY,
  type Repo,
  UPDATE_INDEX,
} from "./repo.ts"
import { isOnDisk } from "./sparse.ts"

/** Where the person's index differs from `tree`. */
export const stagedChanges = (repo: Repo, tree: string): GitEffect<Change[]> =>
  Effect.map(repo.run(["diff-index", "--cached", "-z", "--no-renames", "--ignore-submodules=none", tree]), changesIn)

/**
 * Copies those entries to the private index. `git add` then corrects them by all that the disk can tell, so the
 * person's index still hides nothing. With uncommitted work at the start, their index lacks files on purpose.
 */
export const followStaged = (repo: Repo, staged: readonly Change[], dirty: boolean): GitEffect<unknown> => {
  const added = new Set(staged.flatMap(({ kind, path }) => (kind === "added" ? path.toLowerCase() : [])))
  const isOnlyInIndex = ({ kind, path, before, after, unmerged }: Change): boolean => {
    if (unmerged || path.startsWith(".hermes/loops/")) return false
    if (!isOnDisk(repo, path)) return repo.isSparse()
    if (kind === "deleted") return !dirty || added.has(path.toLowerCase())
    return before.mode !== after.mode || after.mode === NESTED_REPOSITORY
  }
  const entries = staged.filter(isOnlyInIndex).map(({ path, after }) => [path, after] as const)
  return entries.length > 0 ? repo.runPrivate(UPDATE_INDEX, { stdin: indexInfo(entries) }) : Effect.void
}

const UNDER_WAY = ["MERGE_HEAD", "rebase-merge", "rebase-apply", "CHERRY_PICK_HEAD", "REVERT_HEAD"]

export const isMerging = (repo: Repo): boolean => repo.real && UNDER_WAY.some((mark) => existsSync(repo.gitPath(mark)))

export const hasConflictMarks = (text: string): boolean => /^<{7} [\s\S]*^={7}\r?$[\s\S]*^>{7} /m.test(text)

/** `git stash pop` and `git merge --squash` leave a conflict with no merge under way. */
export const hasConflict = (repo: Repo, staged: readonly Change[]): boolean =>
  staged.some(({ path, unmerged }) => unmerged && hasConflictMarks(readIfThere(join(repo.dir, path)) ?? ""))
