/** Owns GOAL.md and the folder that it shares with the reports. */
import { appendFileSync, existsSync, readFileSync } from "node:fs"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as FileSystem from "effect/FileSystem"
import * as Layer from "effect/Layer"
import { LIMITS } from "../domain/contract.ts"
import { fileError, LoopError, type StorageError } from "../domain/errors.ts"
import { type Reading, reconcile } from "../domain/goal-file/reconcile.ts"
import { renderGoalFile } from "../domain/goal-file/render.ts"
import { goalFileOf, type Loop, viewsOf } from "../domain/loop.ts"
import { decodeText } from "../domain/text.ts"
import { Redaction } from "./Redaction.ts"

interface GoalFileService {
  /** A lost file reads as the store's own conditions. Fails past a limit. */
  readonly read: (loop: Loop) => Effect.Effect<Reading, LoopError>
  readonly write: (loop: Loop) => Effect.Effect<void, StorageError>
  /** Writes a file beside GOAL.md, whole or not at all, and gives its path. */
  readonly writeBeside: (loop: Loop, name: string, text: string) => Effect.Effect<string, StorageError>
}

/** With it the folder hides itself from git, and no ignore file of the user's is touched. */
const hiderOf = (loop: Loop): string => `${loop.project}/.hermes/loops/.gitignore`

const textOf = (loop: Loop): string => {
  try {
    return decodeText(readFileSync(goalFileOf(loop)))
  } catch {
    return ""
  }
}

const make: Effect.Effect<GoalFileService, never, FileSystem.FileSystem | Redaction> = Effect.gen(function* () {
  const fs = yield* FileSystem.FileSystem
  const { mask } = yield* Redaction
  let lastWritten = ""

  const writeBeside: GoalFileService["writeBeside"] = Effect.fnUntraced(
    function* (loop: Loop, name: string, text: string) {
      const [file, hider] = [`${viewsOf(loop)}/${name}`, hiderOf(loop)]
      const draft = `${file}.${process.pid}.tmp`
      if (!existsSync(viewsOf(loop))) yield* fs.makeDirectory(viewsOf(loop), { recursive: true })
      if (!existsSync(hider)) yield* fs.writeFileString(hider, "*\n")
      yield* Effect.onError(fs.writeFileString(draft, text), () => Effect.ignore(fs.remove(draft)))
      yield* fs.rename(draft, file)
      return file
    },
    Effect.mapError(fileError),
    Effect.uninterruptible,
  )

  const pastLimit = (loop: Loop, limit: string): LoopError =>
    new LoopError({
      message: `${goalFileOf(loop)} is past the limit of ${limit}.`,
      remedy: "Shorten it, or delete it to have it written again.",
    })

  return {
    writeBeside,
    write: (loop) =>
      Effect.suspend(() => {
        const [earlier, text] = [lastWritten, renderGoalFile(loop, mask)]
        lastWritten = text
        // Most iterations only add a line to the log.
        const grew = text.startsWith(earlier) && existsSync(hiderOf(loop)) && textOf(loop) === earlier && earlier !== ""
        if (!grew) return Effect.asVoid(writeBeside(loop, "GOAL.md", text))
        return Effect.try({ try: () => appendFileSync(goalFileOf(loop), text.slice(earlier.length)), catch: fileError })
      }),
    read: Effect.fnUntraced(function* (loop: Loop) {
      if (Bun.file(goalFileOf(loop)).size > LIMITS.goalFileBytes) return yield* pastLimit(loop, "8 MiB")
      const text = textOf(loop)
      if (text === lastWritten || text.trim() === "") return { conditions: loop.conditions, putBack: [] }
      const reading = reconcile(loop, text, mask)
      return reading.conditions.length > LIMITS.conditions ? yield* pastLimit(loop, "200 conditions") : reading
    }),
  }
})

export class GoalFile extends Context.Service<GoalFile, GoalFileService>()("hermes-loop/GoalFile") {
  static readonly layer: Layer.Layer<GoalFile, never, FileSystem.FileSystem | Redaction> = Layer.effect(GoalFile, make)
}
