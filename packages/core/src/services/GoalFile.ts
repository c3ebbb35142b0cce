/** Owns GOAL.md, the folder that it shares with the reports, and the ticks in the person's own goal file. */

import { appendFileSync, existsSync, readFileSync } from "node:fs"
import { resolve } from "node:path"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as FileSystem from "effect/FileSystem"
import * as Layer from "effect/Layer"
import { type Condition, LIMITS } from "../domain/contract.ts"
import { fileError, LoopError, type StorageError } from "../domain/errors.ts"
import { type Reading, reconcile } from "../domain/goal-file/reconcile.ts"
import { renderGoalFile } from "../domain/goal-file/render.ts"
import { folderOf, goalFileOf, type Loop, viewsOf } from "../domain/loop.ts"
import { decodeText, unique } from "../domain/text.ts"
import { Registry } from "../plugin/Registry.ts"
import { notUtf8, tooManyBoxes, tooManyBytes } from "../words/errors/goal-file.ts"
import { type Mask, Redaction } from "./Redaction.ts"

/** A loop or a plan. */
type Owner = Pick<Loop, "id" | "project">

interface GoalFileService {
  /** A lost file reads as the store's own conditions. Fails past a limit, and on what is not UTF-8. */
  readonly read: (loop: Loop) => Effect.Effect<Reading, LoopError, Registry>
  readonly write: (loop: Loop) => Effect.Effect<void, StorageError>
  /** Writes a file beside GOAL.md, whole or not at all, and gives its path. */
  readonly writeBeside: (owner: Owner, name: string, text: string) => Effect.Effect<string, StorageError>
}

/** With it the folder hides itself from git, and no ignore file of the user's is touched. */
const ignoreFileOf = ({ project }: Owner): string => `${project}/.hermes/loops/.gitignore`

const bytesOf = (file: string): Buffer => {
  try {
    return readFileSync(file)
  } catch {
    return Buffer.alloc(0)
  }
}

const textOf = (file: string): Effect.Effect<string, LoopError> =>
  Bun.file(file).size > LIMITS.goalFileBytes
    ? Effect.fail(new LoopError(tooManyBytes(file)))
    : Effect.try({
        try: () => decodeText(bytesOf(file)),
        catch: () => new LoopError(notUtf8(file)),
      })

/** The file that the goal came from is the person's to move, rewrite or delete. Then it ticks nothing. */
const withTicksInSource = Effect.fnUntraced(function* (
  loop: Loop,
  conditions: readonly Condition[],
  mask: Mask,
): Effect.fn.Return<readonly Condition[], never, Registry> {
  const source = loop.contract.goalFile
  if (!source || conditions.every(({ done, check }) => done || check)) return conditions
  const { withTicksIn } = yield* Effect.promise(() => import("../plan/reading/ticks.ts"))
  let ticked = conditions
  const { plans: readers } = yield* Registry
  for (const path of unique([folderOf(loop), loop.project].map((folder) => resolve(folder, source.path)))) {
    const text = mask(yield* Effect.orElseSucceed(textOf(path), () => ""))
    ticked = withTicksIn({ path, text }, source.task, ticked, readers)
  }
  return ticked
})

const make: Effect.Effect<GoalFileService, never, FileSystem.FileSystem | Redaction> = Effect.gen(function* () {
  const fs = yield* FileSystem.FileSystem
  const { mask } = yield* Redaction
  let lastWritten = ""

  const writeBeside: GoalFileService["writeBeside"] = Effect.fnUntraced(
    function* (owner: Owner, name: string, text: string) {
      const file = `${viewsOf(owner)}/${name}`
      const ignoreFile = ignoreFileOf(owner)
      const draft = `${file}.${process.pid}.tmp`
      if (!existsSync(viewsOf(owner))) yield* fs.makeDirectory(viewsOf(owner), { recursive: true })
      if (!existsSync(ignoreFile)) yield* fs.writeFileString(ignoreFile, "*\n")
      yield* Effect.onError(fs.writeFileString(draft, text), () => Effect.ignore(fs.remove(draft)))
      yield* fs.rename(draft, file)
      return file
    },
    Effect.mapError(fileError),
    Effect.uninterruptible,
  )

  return {
    writeBeside,
    write: (loop) =>
      Effect.suspend(() => {
        const file = goalFileOf(loop)
        const earlier = lastWritten
        const text = renderGoalFile(loop, mask)
        lastWritten = text
        // Most iterations only add a line to the log.
        const grew =
          earlier !== "" && text.startsWith(earlier) && existsSync(ignoreFileOf(loop)) && `${bytesOf(file)}` === earlier
        if (!grew) return Effect.asVoid(writeBeside(loop, "GOAL.md", text))
        return Effect.try({ try: () => appendFileSync(file, text.slice(earlier.length)), catch: fileError })
      }),
    read: Effect.fnUntraced(function* (loop: Loop) {
      const text = yield* textOf(goalFileOf(loop))
      const untouched = text === lastWritten || text.trim() === ""
      const reading = untouched ? { conditions: loop.conditions, putBack: [] } : reconcile(loop, text, mask)
      if (reading.conditions.length > LIMITS.conditions) return yield* new LoopError(tooManyBoxes(goalFileOf(loop)))
      return { ...reading, conditions: yield* withTicksInSource(loop, reading.conditions, mask) }
    }),
  }
})

export class GoalFile extends Context.Service<GoalFile, GoalFileService>()("hermes-loop/GoalFile") {
  static readonly layer: Layer.Layer<GoalFile, never, FileSystem.FileSystem | Redaction> = Layer.effect(GoalFile, make)
}
