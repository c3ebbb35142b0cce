import { clean as cleanLoop } from "@hermes-loop/core/operations/clean.ts"
import { Storage } from "@hermes-loop/core/services/Storage.ts"
import * as Effect from "effect/Effect"
import type { Command } from "../command.ts"
import { withoutExtensions, workbench } from "../layers.ts"
import { findLoop, inProject } from "../project.ts"
import { hanging, print, printJson } from "../terminal/output.ts"

export const clean: Command = inProject(function* ({ operands: [id], flags }) {
  const storage = yield* Storage
  const { provide } = yield* workbench({ extensions: withoutExtensions({}), lang: "en", mode: "quiet" })
  const ids =
    id === undefined
      ? (yield* storage.list()).flatMap((loop) => (loop.phase.finished ? loop.id : []))
      : [(yield* findLoop(id)).id]
  const results = yield* Effect.forEach(ids, (one) =>
    Effect.flatMap(storage.load(one), (loop) => provide(cleanLoop(loop))),
  )
  const [removed, kept] = [results.flatMap((result) => result.removed), results.flatMap((result) => result.kept)]
  const lines = [
    ...removed.map((path) => `Removed ${hanging(path)}`),
    ...kept.map(({ path, reason }) => `Kept ${hanging(`${path}: ${reason}`)}`),
  ]
  if (flags.json) printJson({ removed, kept })
  else print(lines.join("\n") || "There is nothing to remove.")
  return 0
})
