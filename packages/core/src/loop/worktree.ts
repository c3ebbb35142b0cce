/** Gives a loop a folder of its own, so that the person's checkout stays theirs and several loops run at once. */

import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import { type Failure, LoopError } from "../domain/errors.ts"
import { branchOf, folderOf, type Loop } from "../domain/loop.ts"
import { clipMiddle, someOf } from "../domain/text.ts"
import { Registry } from "../plugin/Registry.ts"
import { Git, type Unsaved } from "../services/Git.ts"
import type { Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { Shell } from "../services/Shell.ts"
import { Storage } from "../services/Storage.ts"
import type { Workspace } from "../services/Workspace.ts"
import { begunInProject, setupFailed, worktreeNeedsCommit } from "../words/errors/start.ts"
import { messages } from "../words/messages.ts"
import { rememberIgnored } from "./baseline.ts"

/** A lock that is held while a worktree is made for a loop that is not stored yet. */
export const makingOf = (id: string): string => `making ${id}`

const furnish = Effect.fnUntraced(function* (loop: Loop): Steps<void, Git | Registry> {
  const [registry, git] = yield* Effect.all([Registry, Git])
  const say = messages(loop.contract.lang)
  const { brought, tooLarge } = yield* git.worktrees.furnish(loop)
  if (brought.length > 0) yield* registry.tell(loop, "info", say.broughtAlong(someOf(brought, 8)))
  if (tooLarge.length > 0) yield* registry.tell(loop, "info", say.tooLargeToBring(someOf(tooLarge, 8)))
})

const setUp = Effect.fnUntraced(function* (
  loop: Loop,
  command: string | null,
): Steps<void, Git | Redaction | Registry | Shell | Scope.Scope> {
  const registry = yield* Registry
  const shell = yield* Shell
  if (!command) return yield* furnish(loop)
  const { worktrees } = yield* Git
  const { mask, watch } = yield* Redaction
  const { exec } = yield* shell.session({ cwd: folderOf(loop), env: { HERMES_PROJECT_DIR: loop.project } })
  yield* registry.tell(loop, "info", `--setup: ${command}`)
  watch(folderOf(loop), [])
  const running = Effect.timeoutOrElse(
    Effect.promise(() => exec(command)),
    {
      duration: "1 hour",
      orElse: () => Effect.succeed({ exitCode: 124, stdout: "", stderr: messages(loop.contract.lang).setupTooSlow }),
    },
  )
  const { exitCode, stdout, stderr } = yield* worktrees.asRun(loop, running)
  if (exitCode === 0) return
  const said = clipMiddle(mask(`${stdout}\n${stderr}`).trim(), 2000)
  return yield* new LoopError(setupFailed(exitCode, said))
}, Effect.scoped)

/** Makes a worktree at `from`, or the project's HEAD, and runs `use` on the loop there. If that fails, the worktree goes again. */
export const inNewWorktree = Effect.fnUntraced(function* <A, E, R>(
  loop: Loop,
  setup: string | null,
  use: (loop: Loop) => Effect.Effect<A, E, R>,
  from?: string,
): Effect.fn.Return<A, E | Failure, R | Git | Redaction | Registry | Shell | Storage> {
  const storage = yield* Storage
  const registry = yield* Registry
  const { worktrees } = yield* Git
  const { branch, commit } = yield* worktrees.startingPoint(loop, from)
  if (!commit) {
    return yield* new LoopError(worktreeNeedsCommit())
  }
  if (yield* worktrees.hasBranch(loop)) {
    return yield* new LoopError(begunInProject(loop.id, loop.project))
  }
  if ((yield* worktrees.editedInProject(loop)).length > 0)
    yield* registry.tell(loop, "warning", messages(loop.contract.lang).worktreeLeavesOut)
  const making = yield* Scope.make()
  const work = Effect.gen(function* () {
    yield* Scope.provide(storage.tryHold(makingOf(loop.id)), making)
    const moved = { ...loop, worktree: yield* worktrees.checkOut(loop, commit), origin: { ...loop.origin, branch } }
    return yield* setUp(moved, setup).pipe(
      Effect.andThen(use(moved)),
      Effect.tap(worktrees.markReady(moved)),
      // No agent has run there yet.
      Effect.onError(() => Effect.ignore(worktrees.delete(moved))),
    )
  })
  return yield* Effect.ensuring(work, Scope.close(making, Exit.void))
})

/** Makes a worktree again that `clean` or a person removed, and finishes one whose making or set-up was cut off. */
export const restoreWorktree = Effect.fnUntraced(function* (
  loop: Loop,
  setup: string | null,
): Steps<void, Git | Redaction | Registry | Shell | Workspace> {
  const git = yield* Git
  const step = loop.worktree ? yield* git.worktrees.nextStep(loop) : null
  if (step === "checkout") {
    const revision = (yield* git.worktrees.hasBranch(loop)) ? branchOf(loop) : (loop.origin.commit ?? "HEAD")
    yield* git.worktrees.checkOut(loop, revision)
  }
  yield* git.recover(loop)
  if (!step) return
  yield* setUp(loop, setup)
  yield* git.look(loop)
  yield* rememberIgnored(loop)
  yield* git.worktrees.markReady(loop)
})

/** What would be lost with a worktree. */
export interface Loss {
  readonly reason: "detached" | "uncommitted" | "onlyCopy"
  readonly files: readonly string[]
}

const lossOf = ({ detached, uncommitted, ignored, unkeepable }: Unsaved): Loss | undefined => {
  const files = [...uncommitted, ...unkeepable, ...ignored]
  if (detached) return { reason: "detached", files }
  return files.length > 0 ? { reason: uncommitted.length > 0 ? "uncommitted" : "onlyCopy", files } : undefined
}

type Removal = { readonly ref: string | null } | { readonly loss: Loss }

/**
 * The one way to remove a worktree that an agent has used. What exists nowhere else is put under a ref, or with
 * `refuse` keeps the worktree in place, as does all that no ref can hold. Call it with the folder held.
 */
export const removeWorktree = Effect.fnUntraced(function* (
  loop: Loop,
  unsavedWork: "keep" | "refuse",
): Steps<Removal, Git> {
  const git = yield* Git
  if (!loop.worktree) return { ref: null }
  let ref: string | null = null
  if ((yield* git.worktrees.nextStep(loop)) !== "checkout") {
    yield* git.recover(loop)
    const unsaved = yield* git.worktrees.findUnsaved(loop)
    const loss = lossOf(unsaved)
    if (loss && unsavedWork === "refuse") return { loss }
    if (unsaved.unkeepable.length > 0) return { loss: { reason: "onlyCopy", files: unsaved.unkeepable } }
    if (loss) ref = yield* git.worktrees.keep(loop, unsaved)
  }
  yield* git.worktrees.delete(loop)
  return { ref }
})
