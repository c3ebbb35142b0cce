import { folderOf, type Loop } from "@hermes-loop/core/domain/loop.ts"
import { logFileOf } from "@hermes-loop/core/services/describe.ts"
import { Storage } from "@hermes-loop/core/services/Storage.ts"
import * as Effect from "effect/Effect"
import type { Command } from "../command.ts"
import { findLoop, type InProject, inProject, settled } from "../project.ts"
import { printJson, write } from "../terminal/output.ts"

const CHUNK = 1024 * 1024

/** Prints the whole lines from `offset` on, and gives the offset after them. */
const printFrom = async (file: string, offset: number, json: boolean | undefined): Promise<number> => {
  const bytes =
    Bun.file(file).size > offset
      ? Buffer.from(
          await Bun.file(file)
            .slice(offset, offset + CHUNK)
            .bytes(),
        )
      : Buffer.alloc(0)
  const end = bytes.lastIndexOf("\n") + 1 || (bytes.length === CHUNK ? CHUNK : 0)
  if (end === 0) return offset
  const text = bytes.toString("utf8", 0, end)
  if (json) for (const line of text.trimEnd().split("\n")) printJson({ line })
  else write(1, text)
  return printFrom(file, offset + end, json)
}

/** The store is read again, since a driver that stopped a moment ago has also let go. */
function* abandoned(loop: Loop): InProject<boolean> {
  const storage = yield* Storage
  return loop.mark !== null && !storage.isHeld(folderOf(loop)) && (yield* storage.refresh(loop)).mark === loop.mark
}

export const logs: Command = inProject(function* ({ operands: [id], flags }) {
  const storage = yield* Storage
  let loop = yield* findLoop(id)
  for (let offset = 0; ; loop = yield* settled(yield* storage.refresh(loop))) {
    const over = loop.ending !== null || (yield* abandoned(loop))
    offset = yield* Effect.promise(() => printFrom(logFileOf(storage, loop.id), offset, flags.json))
    if (!flags.follow || over) return 0
    yield* Effect.sleep(200)
  }
})
