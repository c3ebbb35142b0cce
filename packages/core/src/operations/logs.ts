import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { type Failure, fileError } from "../domain/errors.ts"
import type { LoopRef } from "../loop/find.ts"
import { follow } from "../loop/follow.ts"
import { logFileOf } from "../services/describe.ts"
import { Storage } from "../services/Storage.ts"

const CHUNK = 1024 * 1024

/** The whole lines in the next chunk. The driver may be half-way through the one after them. */
const wholeLines = async (path: string, offset: number): Promise<Buffer> => {
  const file = Bun.file(path)
  const bytes = Buffer.from(file.size > offset ? await file.slice(offset, offset + CHUNK).bytes() : [])
  return bytes.subarray(0, bytes.lastIndexOf("\n") + 1 || (bytes.length === CHUNK ? CHUNK : 0))
}

/** The lines of a loop's log. With `follow`, until the loop stops. */
export const logs = (
  ref?: LoopRef,
  options: { readonly follow?: boolean | undefined } = {},
): Stream.Stream<string, Failure, Storage> =>
  Stream.suspend(() => {
    let offset = 0
    const unread = Effect.fnUntraced(function* (id: string) {
      const file = logFileOf(yield* Storage, id)
      const bytes = yield* Effect.tryPromise({ try: () => wholeLines(file, offset), catch: fileError })
      offset += bytes.length
      if (bytes.length === 0) return [[], Option.none()] as const
      return [bytes.toString().replace(/\n$/, "").split("\n"), Option.some(id)] as const
    })
    const sightings = options.follow ? follow(ref) : Stream.take(follow(ref), 1)
    return Stream.flatMap(sightings, ({ loop }) => Stream.paginate(loop.id, unread))
  })
