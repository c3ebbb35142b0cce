/** `--merge`: an agent cannot write the history, so the loop merges for it and leaves it the conflicts. */
import { join } from "node:path"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { GitError } from "../domain/errors.ts"
import { fields, git } from "./git/run.ts"
import { hasConflictMarks } from "./git/staged.ts"

type Merging<A, R = never> = Effect.fn.Return<A, GitError, R>

const ANONYMOUS = ["user.name=hermes-loop", "user.email=hermes-loop@localhost"]

/** For a command that commits. The person may have told git no name. */
const committing = Effect.fnUntraced(function* (cwd: string, ...args: readonly string[]): Merging<string> {
  const isKnown = yield* Effect.isSuccess(git(["var", "GIT_COMMITTER_IDENT"], { cwd }))
  return yield* git(args, { cwd, config: isKnown ? [] : ANONYMOUS })
})

const conflictsIn = (cwd: string): Effect.Effect<string[], GitError> =>
  Effect.map(git(["diff", "--name-only", "--diff-filter=U", "-z"], { cwd }), fields)

/**
 * Merges the branches up to the first with conflicts, and gives the files that hold them. If that merge is not finished
 * when the scope ends, it is taken back, unless that would lose edits.
 */
export const startMerging = Effect.fnUntraced(function* (
  cwd: string,
  branches: readonly string[],
): Merging<string[], Scope.Scope> {
  for (const branch of branches) {
    const failure = yield* Effect.flip(committing(cwd, "merge", "--ff", "--no-edit", "--end-of-options", branch)).pipe(
      Effect.orElseSucceed(() => undefined),
    )
    if (!failure) continue
    const conflicts = yield* conflictsIn(cwd)
    if (conflicts.length === 0) return yield* failure
    yield* Effect.addFinalizer(() => Effect.ignore(git(["merge", "--abort"], { cwd })))
    return conflicts
  }
  return []
})

/** Commits the merge, if the agent has left no conflict marker. */
export const finishMerging = Effect.fnUntraced(function* (cwd: string, conflicts: readonly string[]): Merging<void> {
  if (conflicts.length === 0) return
  const read = (path: string): Promise<string> =>
    Bun.file(join(cwd, path))
      .text()
      .catch(() => "")
  const texts = yield* Effect.promise(() => Promise.all(conflicts.map(read)))
  // An agent that is not confined may have committed it.
  const isOpen = yield* git(["rev-parse", "-q", "--verify", "MERGE_HEAD"], { cwd, mayBeEmpty: true })
  if (!isOpen || texts.some(hasConflictMarks)) return
  yield* git(["update-index", "--add", "--remove", "--", ...conflicts], { cwd })
  yield* committing(cwd, "commit", "--no-edit", "--cleanup=strip")
})
