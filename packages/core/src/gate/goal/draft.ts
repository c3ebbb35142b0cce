/** What an examiner has written so far. It is kept beside the store, so that after a kill only the rest is paid for. */
import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import { Paper } from "../../domain/exam.ts"
import type { Loop } from "../../domain/loop.ts"
import { orElse } from "../../services/or-else.ts"
import { Storage } from "../../services/Storage.ts"
import { digestOf } from "../result.ts"
import type { Desk } from "./test-files.ts"

const SAVE_EVERY = "2 seconds"

const decodeFiles = Schema.decodeSync(Schema.fromJsonString(Paper.fields.files))

export interface Draft {
  /** The files that an earlier call left. */
  readonly begun: ReadonlyMap<string, string>
  readonly keptDuring: <A, E, R>(desk: Desk, writing: Effect.Effect<A, E, R>) => Effect.Effect<A, E, R>
  readonly remove: Effect.Effect<void>
}

/** A draft only saves money, so one that cannot be read or written is done without. */
export const draftOf = Effect.fnUntraced(function* (
  loop: Loop,
  examiner: string,
): Effect.fn.Return<Draft, never, Storage> {
  const storage = yield* Storage
  // An `init` that was cut off is typed again, and makes a new loop. So a draft goes by its task, in any loop's folder.
  const name = `draft-${digestOf(examiner, loop.origin.tree, loop.contract.goal)}.json`
  const file = join(storage.folder(loop.id), name)
  const all = (): string[] =>
    [...new Bun.Glob(`*/${name}`).scanSync({ cwd: storage.site.store, absolute: true })].sort()
  const begun = orElse(() => decodeFiles(readFileSync(all().at(-1) ?? file, "utf8")), {})
  const write = (files: Paper["files"]): void => {
    writeFileSync(`${file}.new`, JSON.stringify(files))
    renameSync(`${file}.new`, file)
  }
  return {
    begun: new Map(Object.entries(begun)),
    keptDuring: (desk, writing) => {
      // `check --base` stores nothing.
      if (loop.seq === 0) return writing
      const save = Effect.ignore(Effect.flatMap(desk.written, ({ files }) => Effect.try(() => write(files))))
      const saving = Effect.forever(Effect.delay(Effect.uninterruptible(save), SAVE_EVERY))
      return Effect.ensuring(Effect.raceFirst(writing, saving), save)
    },
    remove: Effect.ignore(Effect.try(() => all().map((one) => rmSync(one)))),
  }
})
