/** A new loop's goal, as text or from a file. */

import { realpathSync, statSync } from "node:fs"
import * as Effect from "effect/Effect"
import { LIMITS } from "../domain/contract.ts"
import { decodeInput } from "../domain/decode.ts"
import { type Failure, LoopError, messageOf, UsageError } from "../domain/errors.ts"
import { Request } from "../domain/requests.ts"
import { goalTooLong } from "../domain/terms.ts"
import { decodeText } from "../domain/text.ts"
import { Storage } from "../services/Storage.ts"
import { goalFileNotUtf8, goalFileUnreadable, noGoal } from "../words/errors/start.ts"
import type { Start } from "./draft.ts"

/** Stops just past the limit, so that an endless input is refused like any other that is too long. */
const readBytes = async (path: string): Promise<Buffer> => {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of (path === "-" ? Bun.stdin : Bun.file(path)).stream()) {
    chunks.push(chunk)
    size += chunk.length
    if (size > LIMITS.goalBytes) break
  }
  return Buffer.concat(chunks)
}

export const readGoalFile = Effect.fnUntraced(function* (path: string): Effect.fn.Return<string, LoopError> {
  const bytes = yield* Effect.tryPromise({
    try: () => readBytes(path),
    catch: (cause) => new LoopError(goalFileUnreadable(path, messageOf(cause))),
  })
  if (bytes.length > LIMITS.goalBytes) return yield* goalTooLong()
  return yield* Effect.try({ try: () => decodeText(bytes), catch: () => new LoopError(goalFileNotUtf8(path)) })
})

export const NO_GOAL = new UsageError(noGoal())

/** Decodes a request. A goal file gives the title, and its open boxes become conditions. */
export const startFor = Effect.fnUntraced(function* (input: unknown): Effect.fn.Return<Start, Failure, Storage> {
  const storage = yield* Storage
  const { goal, goalFile, ...request } = yield* decodeInput(Request, input)
  if (goalFile === undefined) return goal === undefined ? yield* NO_GOAL : { ...request, goal }
  const text = goal ?? (yield* readGoalFile(goalFile))
  const { goalRequest } = yield* Effect.promise(() => import("../plan/reading/goal.ts"))
  const isFile = goalFile !== "-" && statSync(goalFile, { throwIfNoEntry: false })?.isFile()
  const read = goalRequest(text, isFile ? realpathSync(goalFile) : null, storage.site.project)
  const conditions = [...read.conditions, ...(request.conditions ?? [])]
  return { ...request, ...read, title: request.title ?? read.title, titleIsRead: !request.title, conditions }
})
