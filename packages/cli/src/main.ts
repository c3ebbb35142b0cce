/** Parses the call, runs its command, and turns the result into an exit code. */

import { messageOf } from "@hermes-loop/core/operations/errors.ts"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import { version } from "../../../package.json"
import { COMMANDS } from "./args/commands.ts"
import { parse } from "./args/parse.ts"
import type { CommandError } from "./command.ts"
import { useLanguage } from "./terminal/language.ts"
import { complain, print, printJson, write } from "./terminal/output.ts"
import { unexpected } from "./words/errors/arguments.ts"

const SIGNALS = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 } as const

const dispatch = Effect.fnUntraced(function* (
  args: readonly string[],
  root: string,
): Effect.fn.Return<number, CommandError> {
  if (args[0] === "--version" || args[0] === "-v") {
    print(version)
    return 0
  }
  const { name, operands, flags } = yield* Effect.fromResult(parse(args))
  useLanguage(flags.lang)
  const spec = name === undefined ? undefined : COMMANDS[name]
  if (spec && !flags.help) return yield* Effect.scoped((yield* Effect.promise(spec.load))({ operands, flags, root }))
  const help = (yield* Effect.promise(() => import("./args/help.ts"))).helpFor(name)
  if (flags.json) printJson({ help })
  else print(help)
  return 0
})

const explain = (cause: Cause.Cause<CommandError>): number => {
  const error = cause.reasons.find(Cause.isFailReason)?.error
  complain("error", error ?? unexpected(messageOf(Cause.squash(cause))))
  if (!error && process.env.HERMES_LOOP_DEBUG) console.error(Cause.pretty(cause))
  return error?._tag === "UsageError" ? 2 : 1
}

export const main = (root: string): void => {
  // Taken now, since plugins get one that throws.
  const exit = process.exit.bind(process)
  // Gemini CLI cancels a command that is silent for five minutes, and checks may take longer.
  if (process.env.GEMINI_CLI && !process.env.HERMES_ITERATION) setInterval(() => write(2, "…\n"), 60_000).unref()
  const fiber = Effect.runFork(dispatch(process.argv.slice(2), root))
  let signalled: number | undefined
  for (const [signal, code] of Object.entries(SIGNALS)) {
    process.on(signal, () => {
      // A second Ctrl+C does not wait. The watchdog ends what is left.
      if (signalled !== undefined && signal === "SIGINT") exit(code)
      signalled ??= code
      fiber.interruptUnsafe()
    })
  }
  fiber.addObserver((result) => exit(Exit.isSuccess(result) ? result.value : (signalled ?? explain(result.cause))))
}
