/** Gives a loop a folder of its own, so that the user's checkout stays theirs and several loops run at once. */

import { existsSync, realpathSync } from "node:fs"
import * as Effect from "effect/Effect"
import { type Failure, LoopError } from "../domain/errors.ts"
import { branchOf, type Loop } from "../domain/loop.ts"
import { messages } from "../domain/messages.ts"
import { clipMiddle } from "../domain/text.ts"
import { Registry } from "../plugin/Registry.ts"
import { Git } from "../services/Git.ts"
import { headOf, resolveCommit, startingPoint } from "../services/git/branch.ts"
import { addWorktree, removeWorktree, worktreePath } from "../services/git/worktree.ts"
import type { Program, ScopedProgram, Services } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { Shell } from "../services/Shell.ts"

const setUp = Effect.fnUntraced(function* (loop: Loop, cwd: string, command: string | null): ScopedProgram<void> {
  if (!command) return
  const { mask } = yield* Redaction
  const { exec } = yield* (yield* Shell).session({ cwd, env: { HERMES_PROJECT_DIR: loop.project } })
  yield* (yield* Registry).tell(loop, "info", `--setup: ${command}`)
  const { exitCode, stdout, stderr } = yield* Effect.promise(() => exec(command)).pipe(
    Effect.timeoutOrElse({
      duration: "1 hour",
      orElse: () => Effect.succeed({ exitCode: 124, stdout: "", stderr: "It took over an hour." }),
    }),
  )
  if (exitCode === 0) return
  return yield* new LoopError({
    message: `--setup exited ${exitCode}: ${clipMiddle(mask(`${stdout}\n${stderr}`).trim(), 2000)}`,
    remedy: "Mend the command. It runs in a fresh checkout, and $HERMES_PROJECT_DIR is your own.",
  })
}, Effect.scoped)

/** Makes a worktree at `from`, or the project's HEAD, and runs `use` on the loop there. If that fails, the worktree goes again. */
export const inNewWorktree = Effect.fnUntraced(function* <A, E, R>(
  loop: Loop,
  setup: string | null,
  use: (loop: Loop) => Effect.Effect<A, E, R>,
  from?: string,
): Effect.fn.Return<A, E | Failure, R | Services> {
  const repo = (yield* Git).repo(loop)
  const head = loop.origin.git ? yield* from ? startingPoint(repo, from) : headOf(repo) : undefined
  if (!head?.commit) {
    return yield* new LoopError({
      message: "--worktree needs a git repository with a commit.",
      remedy: "Commit the project first, or leave --worktree out.",
    })
  }
  if (yield* resolveCommit(repo, `refs/heads/${branchOf(loop)}`)) {
    return yield* new LoopError({
      message: `${loop.id} has begun in ${loop.project}.`,
      remedy: "Leave --worktree out, or start a new loop with it.",
    })
  }
  if (
    repo.lookUp(["diff", "--quiet", "HEAD", "--"]) === undefined ||
    repo.lookUp(["ls-files", "-o", "--exclude-standard", "--directory", "--no-empty-directory"])
  ) {
    yield* (yield* Registry).tell(loop, "warning", messages(loop.contract.lang).worktreeLeavesOut)
  }
  const path = worktreePath(loop.project, loop.id)
  yield* addWorktree(loop.project, path, head.commit)
  const moved = { ...loop, worktree: realpathSync(path), origin: { ...loop.origin, branch: head.branch } }
  return yield* Effect.andThen(setUp(loop, path, setup), use(moved)).pipe(
    Effect.onError(() => Effect.ignore(removeWorktree(loop.project, path, true))),
  )
})

/** Makes a worktree again that `clean`, or a person, removed. */
export const restoreWorktree = Effect.fnUntraced(function* (loop: Loop, setup: string | null): Program<void> {
  if (!loop.worktree || existsSync(loop.worktree)) return
  const branch = yield* resolveCommit((yield* Git).repo({ ...loop, worktree: null }), `refs/heads/${branchOf(loop)}`)
  yield* addWorktree(loop.project, loop.worktree, branch ? branchOf(loop) : (loop.origin.commit ?? "HEAD"))
  yield* setUp(loop, loop.worktree, setup)
})
