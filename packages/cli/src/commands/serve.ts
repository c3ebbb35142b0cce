import { LoopError } from "@hermes-loop/core/operations/errors.ts"
import { liveWords } from "@hermes-loop/plugins/words/reports/live.ts"
import * as Effect from "effect/Effect"
import type { Command } from "../command.ts"
import { inProject } from "../project.ts"
import { HOST, newAccess } from "../serve/access.ts"
import { listen } from "../serve/server.ts"
import { servicesFor } from "../services.ts"
import { language } from "../terminal/language.ts"
import { print, printJson, write } from "../terminal/output.ts"
import { startedByAgent } from "../words/errors/serve.ts"
import { openInBrowser } from "./report.ts"

/** What a driver, and each agent's CLI, puts in the environment of the commands that it starts. */
const AGENT_MARK =
  /^(HERMES_ITERATION|HERMES_PROC_.*|CLAUDECODE|CLAUDE_CODE_SESSION_ID|CODEX_THREAD_ID|GEMINI_CLI|OPENCODE)$/

export const serve: Command = inProject(function* ({ flags, root }) {
  const mark = Object.keys(process.env).find((name) => AGENT_MARK.test(name) && process.env[name])
  if (mark) return yield* new LoopError(startedByAgent(mark))

  const access = newAccess()
  const serving = Effect.gen(function* () {
    const origin = `http://${HOST}:${yield* listen(root, access, flags.port ?? 0)}`
    if (flags.json) printJson({ url: origin + access.home })
    else print(`URL:${origin}${access.home}`)
    write(2, `${liveWords(language()).serving}\n`)
    if (flags.open) openInBrowser(origin + access.ticket())
    return yield* Effect.never
  })
  return yield* Effect.provide(Effect.scoped(serving), servicesFor({ plugins: [] }))
})
