/** A scratch checkout that serves one run after another. */
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Failure } from "../../domain/errors.ts"
import { folderOf, type Loop } from "../../domain/loop.ts"
import { onDisk } from "../git/repo.ts"
import { type Place, Shell } from "../Shell.ts"
import type { SandboxPolicy } from "../sandbox/policy.ts"
import { Toolchain } from "../Toolchain.ts"
import { type ScratchPlan, Workspace } from "../Workspace.ts"
import { Writes } from "../workspace/writes.ts"

export interface Checkout {
  readonly place: Place
  /** What a sandbox must be told in order to run in it. */
  readonly layout: Pick<SandboxPolicy, "writable" | "checkout" | "overlays">
  /** Makes it as it was built, but for these files. False if it is past that, and another is needed. */
  readonly reset: (edits?: ReadonlyMap<string, string>) => Effect.Effect<boolean, Failure>
}

export const openCheckout = Effect.fnUntraced(function* (
  loop: Loop,
  plan: ScratchPlan,
): Effect.fn.Return<Checkout, Failure, Shell | Toolchain | Workspace | Scope.Scope> {
  const [shell, toolchain, workspace] = yield* Effect.all([Shell, Toolchain, Workspace])
  const parent = yield* onDisk(yield* shell.folder)
  const tmp = yield* shell.folder
  const build = workspace.scratch(loop, parent, plan)
  const { folder, overlays } = yield* build
  const home = folderOf(loop)
  const env = yield* onDisk(() => toolchain.redirect([home, loop.project], plan.mounted ? home : folder, tmp()))
  const builds = toolchain.borrowing.flatMap(({ buildOutput }) => buildOutput ?? [])

  let writes: Writes | undefined
  const reset = Effect.fnUntraced(function* (edits: ReadonlyMap<string, string> = new Map()) {
    // A run may leave what cannot be removed, such as a folder that it made read-only.
    const isIntact = yield* onDisk(() => writes?.undo() ?? true).pipe(Effect.orElseSucceed(() => undefined))
    if (isIntact === undefined) return false
    if (!isIntact) yield* build
    yield* onDisk(() => {
      if (!writes || !isIntact) writes = new Writes(folder, builds)
      writes.edit(edits)
    })
    return true
  })

  const mounts = plan.mounted && { checkout: { folder, shownAt: home }, overlays }
  return { place: { cwd: folder, env }, layout: { writable: [folder], ...mounts }, reset }
})
