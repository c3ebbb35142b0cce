import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import { branchOf, folderOf, type Loop } from "../domain/loop.ts"
import { sentencesOf } from "../domain/remark.ts"
import { hold } from "../loop/hold.ts"
import { Git } from "../services/Git.ts"
import type { Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import { Toolchain } from "../services/Toolchain.ts"

/** A `step` that holds the folder for longer has just committed it. */
const PATIENCE = "1 second"

/**
 * Call it before an interactive loop's agent runs a line. If that may destroy work, all that is new since the last
 * `step` is copied, since some of it may be the person's. Gives what to tell them.
 */
export const keepBefore = Effect.fnUntraced(function* (
  known: Loop,
  line: string,
): Steps<string[], Git | Redaction | Storage | Toolchain | Scope.Scope> {
  const git = yield* Git
  const storage = yield* Storage
  const { mask } = yield* Redaction
  const { isDestructive } = yield* Toolchain
  if (!known.origin.git || known.driving || !isDestructive(line)) return []
  if (Option.isNone(yield* Effect.timeoutOption(hold(folderOf(known)), PATIENCE))) return []

  const loop = yield* storage.refresh(known)
  const { branch } = yield* git.position(loop)
  // Until its first `step`, a loop need not have a branch of its own.
  const isAtWork = branch === branchOf(loop) || (loop.iterations.length === 0 && branch === loop.origin.branch)
  if (!isAtWork) return []
  const remarks = yield* git.keepSaved(loop, yield* git.look(loop))
  return remarks.some(({ kind }) => kind === "keptBetween") ? sentencesOf(remarks, loop.contract.lang).map(mask) : []
}, Effect.scoped)
