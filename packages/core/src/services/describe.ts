import { existsSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { folderOf, type Loop } from "../domain/loop.ts"
import { viewOf } from "../domain/view.ts"
import type { LoopView } from "../plugin/view.ts"
import { Redaction } from "./Redaction.ts"
import { Storage } from "./Storage.ts"

/** Beside the store, so that a cleanup of the project cannot take it. */
export const logFileOf = (storage: Storage["Service"], id: string): string => join(storage.folder(id), "log")

/** The loop as it is shown. It needs neither git nor plugins, which keeps `status` quick. */
export const describe = (loop: Loop): Effect.Effect<LoopView, never, Redaction | Storage> =>
  Effect.map(Effect.all([Storage, Redaction]), ([storage, { mask }]) =>
    viewOf(loop, {
      held: loop.driving && storage.isHeld(folderOf(loop)),
      worktreeExists: loop.worktree !== null && existsSync(loop.worktree),
      now: Date.now(),
      logFile: logFileOf(storage, loop.id),
      mask,
    }),
  )
