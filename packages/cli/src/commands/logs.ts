import { folderOf } from "@hermes-loop/core/domain/loop.ts"
import { logFileOf } from "@hermes-loop/core/services/describe.ts"
import { Storage } from "@hermes-loop/core/services/Storage.ts"
import * as Effect from "effect/Effect"
import type { Command } from "../command.ts"
import { findLoop, inProject } from "../project.ts"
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

export const logs: Command = inProject(function* ({ operands: [id], flags }) {
  const storage = yield* Storage
  let loop = yield* findLoop(id)
  for (let offset = 0; ; loop = yield* storage.refresh(loop)) {
    // A driver logs its last lines after it has stored the stop, and lets go of the folder after that.
    const held = storage.isHeld(folderOf(loop))
    const over = loop.ending ? !held || Date.now() - Date.parse(loop.updatedAt) > 90_000 : loop.mark !== null && !held
    offset = yield* Effect.promise(() => printFrom(logFileOf(storage, loop.id), offset, flags.json))
    if (!flags.follow || over) return 0
    yield* Effect.sleep(200)
  }
})
