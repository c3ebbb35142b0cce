import { findNamed } from "@hermes-loop/core/operations/find.ts"
import { logs as linesOf } from "@hermes-loop/core/operations/logs.ts"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import type { Command } from "../command.ts"
import { inItsLanguage, inProject } from "../project.ts"
import { print, printJson } from "../terminal/output.ts"

export const logs: Command = inProject(function* ({ operands: [id], flags }) {
  const lines = linesOf(yield* inItsLanguage(findNamed(id)), { follow: flags.follow })
  yield* Stream.runForEach(lines, (line) => Effect.sync(() => (flags.json ? printJson({ line }) : print(line))))
  return 0
})
