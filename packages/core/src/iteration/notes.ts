/** The file in which an agent leaves notes for its next call. */
import { statSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { type Loop, notesFileOf } from "../domain/loop.ts"
import { orElse } from "../services/or-else.ts"
import { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"

const MOST_READ = 256 * 1024

/** Undefined where there is no such file, or it cannot be read. */
export const textIn = (path: string): Effect.Effect<string | undefined> =>
  Effect.suspend(() => {
    const stat = orElse(() => statSync(path, { throwIfNoEntry: false }), undefined)
    if (!stat?.isFile()) return Effect.undefined
    const end = Bun.file(path).slice(Math.max(0, stat.size - MOST_READ))
    return Effect.promise(() => end.text().catch(() => undefined))
  })

/** The notes, masked. A copy in the store brings them back after `git clean` has taken the file. */
export const agentNotes = Effect.fnUntraced(function* (
  loop: Loop,
): Effect.fn.Return<string, never, Storage | Redaction> {
  const storage = yield* Storage
  const { mask } = yield* Redaction
  const file = notesFileOf(loop)
  const copy = join(storage.folder(loop.id), "notes.md")
  const written = yield* textIn(file)
  const kept = yield* textIn(copy)
  const notes = mask(written ?? kept ?? "")
  const writeTo = (path: string): Effect.Effect<void> => Effect.ignore(Effect.tryPromise(() => Bun.write(path, notes)))
  if (written === undefined && kept !== undefined) yield* writeTo(file)
  if (written !== undefined && notes !== kept) yield* writeTo(copy)
  return notes.trim()
})
