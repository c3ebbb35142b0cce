/** From flags to what the core is asked for. */
import { LIMITS } from "@hermes-loop/core/domain/contract.ts"
import { LoopError, messageOf } from "@hermes-loop/core/domain/errors.ts"
import { languageOf } from "@hermes-loop/core/domain/messages.ts"
import { extended, type Terms } from "@hermes-loop/core/domain/terms.ts"
import { decodeText } from "@hermes-loop/core/domain/text.ts"
import type { DriverSettings } from "@hermes-loop/core/loop/driver.ts"
import type { Request } from "@hermes-loop/core/loop/start.ts"
import { Storage } from "@hermes-loop/core/services/Storage.ts"
import * as Effect from "effect/Effect"
import type { Lang } from "hermes-loop"
import type { Flags } from "../args/flags.ts"
import { type Call, UsageError } from "../command.ts"
import { pluginSpec } from "../config/pins.ts"
import { withConfig } from "../config/schema.ts"
import { type Extensions, loadExtensions } from "../layers.ts"
import { type InProject, refuseHeadlessAgent } from "../project.ts"

export const termsOf = (flags: Flags, project: string): Terms => ({
  ...flags,
  conditions: flags.condition,
  dropConditions: flags.dropCondition,
  plugins: flags.plugin?.map((spec) => pluginSpec(spec, project)),
})

export const driverSettingsOf = (flags: Flags): Effect.Effect<DriverSettings, UsageError> => {
  const {
    acp,
    permissions,
    idleTimeout,
    agent,
    agentCmd,
    model,
    allow,
    iterTimeout,
    maxTime,
    maxCost,
    maxTokens,
    rollback,
    setup,
    notify,
  } = flags
  if (agent && agentCmd)
    return Effect.fail(
      new UsageError({ message: "--agent and --agent-cmd both name the agent.", remedy: "Give one of them." }),
    )
  return Effect.succeed({
    agent: agentCmd ? "command" : acp ? "acp" : agent,
    acp,
    permissions,
    idleTimeout,
    agentCmd,
    model,
    allow,
    iterTimeout,
    maxTime,
    maxCost,
    maxTokens,
    rollback,
    setup,
    notify,
  })
}

/** Reads just past the limit, so that an endless input is refused like any other that is too long. */
const readGoalFile = (path: string): Effect.Effect<string, LoopError> =>
  Effect.tryPromise({
    try: async () => {
      const chunks: Uint8Array[] = []
      let size = 0
      for await (const chunk of (path === "-" ? Bun.stdin : Bun.file(path)).stream()) {
        chunks.push(chunk)
        size += chunk.length
        if (size > 2 * LIMITS.goalBytes + 2) break
      }
      return decodeText(Buffer.concat(chunks))
    },
    catch: (cause) =>
      new LoopError({
        message: `--goal-file ${path} cannot be read: ${messageOf(cause)}`,
        remedy: "Give a text file, or - for standard input.",
      }),
  })

const goalOf = (
  { goal, goalFile }: Flags,
  operand: string | undefined,
): Effect.Effect<string, LoopError | UsageError> => {
  const ways = [goal, goalFile, operand].filter((way) => way !== undefined).length
  if (ways === 1) return goalFile ? readGoalFile(goalFile) : Effect.succeed(goal ?? operand ?? "")
  const message = ways === 0 ? "A goal is needed." : "The goal is given more than once."
  return Effect.fail(new UsageError({ message, remedy: 'Give it once: --goal "…" or --goal-file PATH.' }))
}

export interface NewLoop {
  readonly request: Request & { readonly lang: Lang }
  readonly extensions: Extensions
  /** The flags over the config. */
  readonly settings: Flags
}

export const requestFor = Effect.fnUntraced(function* (
  { flags, root }: Call,
  goal: string,
  given?: Extensions,
): InProject<NewLoop> {
  const { project } = (yield* Storage).site
  const extensions = given ?? (yield* loadExtensions(root, project, extended([], termsOf(flags, project).plugins)))
  const settings = withConfig(flags, extensions.config)
  const lang = settings.lang ?? languageOf(goal, process.env)
  const request = {
    ...termsOf(settings, project),
    goal,
    lang,
    detect: !settings.noDetect,
    pinned: extensions.pinned,
    worktree: false,
  }
  return { request, extensions, settings }
})

export const newLoopRequest = Effect.fnUntraced(function* (call: Call, operand?: string): InProject<NewLoop> {
  yield* refuseHeadlessAgent()
  return yield* requestFor(call, yield* goalOf(call.flags, operand))
})
