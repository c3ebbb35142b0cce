import { resolve } from "node:path"
import * as Effect from "effect/Effect"
import { decodeInput } from "../domain/decode.ts"
import { fileError, type StorageError } from "../domain/errors.ts"
import { ReportOptions } from "../domain/requests.ts"
import type { Showing } from "../iteration/record.ts"
import { findLoop, type LoopRef } from "../loop/find.ts"
import type { Steps } from "../services/program.ts"
import { Reporting } from "../services/Reporting.ts"
import { refreshPages } from "./refresh.ts"
import type { Written } from "./results.ts"

/** `--output`. Gives the file's path, or null for `-`, which writes nothing. */
export const writeTo = Effect.fnUntraced(function* (
  output: string,
  text: string,
): Effect.fn.Return<string | null, StorageError> {
  if (output === "-") return null
  yield* Effect.tryPromise({ try: () => Bun.write(output, text), catch: fileError })
  return resolve(output)
})

/** Writes a loop's report again, as things stand now. */
export const report = Effect.fnUntraced(function* (
  ref?: LoopRef,
  options: typeof ReportOptions.Encoded = {},
): Steps<Written, Showing> {
  const { format = "html", output } = yield* decodeInput(ReportOptions, options)
  const reporting = yield* Reporting
  const loop = yield* findLoop(ref)
  yield* refreshPages(loop)
  const view = yield* reporting.gather(loop)
  if (output === undefined) {
    const path = yield* reporting.write(loop, view, format)
    return {
      id: loop.id,
      format,
      path,
      text: yield* Effect.tryPromise({ try: () => Bun.file(path).text(), catch: fileError }),
    }
  }
  const text = yield* reporting.render(view, format)
  return { id: loop.id, format, path: yield* writeTo(output, text), text }
})
