/** What a round's checks find in their environment: a name and a port of their own, and what `--prepare` passes on. */
import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { messageOf } from "../../domain/errors.ts"
import { clipMiddle } from "../../domain/text.ts"
import type { Lang } from "../../plugin/exec.ts"
import { PREPARE } from "../../words/prepare.ts"
import { orElse } from "../or-else.ts"
import type { Session } from "../Shell.ts"

export type Env = Readonly<Record<string, string>>

const freePort = (): Env => {
  using listener = Bun.listen({ hostname: "127.0.0.1", port: 0, socket: { data: () => {} } })
  return { HERMES_PORT: String(listener.port) }
}

/** Inside an agent's sandbox with no network there is no port to be had. */
export const runEnv = (): Env => ({ HERMES_RUN: `hermes_${crypto.randomUUID().slice(-12)}`, ...orElse(freePort, {}) })

const ASSIGNMENT = /^\s*(?:export\s+)?([A-Za-z_]\w*)=(?:"(.*)"|'(.*)'|(.*))$/

/** Gives the number of the first line that is no `KEY=value`, if there is one. A `#` within a value is part of it. */
export const parseEnv = (text: string): Env | number => {
  const env: Record<string, string> = {}
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    if (/^\s*(#|$)/.test(line)) continue
    const [, key, ...values] = ASSIGNMENT.exec(line) ?? []
    if (key === undefined || line.includes("\0")) return index + 1
    env[key] = values.find((value) => value !== undefined) ?? ""
  }
  return env
}

interface Preparation {
  readonly command: string
  readonly env: Env
  readonly tmp: string
  readonly seconds: number
  readonly lang: Lang
}

/** Gives the environment of the checks, or fails with a sentence on what went wrong. */
export const prepare = Effect.fnUntraced(function* (
  session: Session,
  { command, env, tmp, seconds, lang }: Preparation,
): Effect.fn.Return<Env, string> {
  const say = PREPARE[lang]
  const file = join(tmp, "prepared.env")
  const { exitCode, output, written } = yield* Effect.tryPromise({
    try: async () => {
      writeFileSync(file, "", { mode: 0o600 })
      const ended = await session.prepare(command, { env: { ...env, HERMES_ENV: file } })
      return { ...ended, written: readFileSync(file, "utf8") }
    },
    catch: (cause) => say.couldNotRun(messageOf(cause)),
  }).pipe(Effect.timeoutOrElse({ duration: seconds * 1000, orElse: () => Effect.fail(say.neverEnded(seconds)) }))
  if (exitCode !== 0) return yield* Effect.fail(say.exited(exitCode, clipMiddle(output.trim(), 400)))
  const passedOn = parseEnv(written)
  return typeof passedOn === "number" ? yield* Effect.fail(say.badLine(passedOn)) : { ...env, ...passedOn }
})
