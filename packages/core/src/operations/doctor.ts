import { join } from "node:path"
import * as Effect from "effect/Effect"
import type * as FileSystem from "effect/FileSystem"
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import { diagnoseAgents } from "../doctor/agents.ts"
import { diagnoseApplication } from "../doctor/application.ts"
import type { Diagnosis, Examined } from "../doctor/diagnosis.ts"
import { diagnoseRunners } from "../doctor/runners.ts"
import { diagnoseSandbox } from "../doctor/sandbox.ts"
import { diagnoseTools } from "../doctor/tools.ts"
import { decodeInput } from "../domain/decode.ts"
import type { Explained } from "../domain/errors.ts"
import { Language } from "../domain/values.ts"
import type { Exec, Lang } from "../plugin/exec.ts"
import { Registry } from "../plugin/Registry.ts"
import { namedAgents } from "../services/agents/find.ts"
import { detectFrom } from "../services/package.ts"
import type { Steps } from "../services/program.ts"
import { Shell } from "../services/Shell.ts"
import { Storage } from "../services/Storage.ts"
import { Toolchain } from "../services/Toolchain.ts"
import { Verification } from "../services/Verification.ts"
import { type DoctorWords, doctorWords } from "../words/doctor.ts"
import { sandboxWords } from "../words/sandbox.ts"

const Input = Schema.Struct({
  verify: Schema.optional(Schema.Array(Schema.String)),
  prepared: Schema.optional(Schema.Boolean),
  lang: Schema.optional(Language),
})

export type { Diagnosis }

/** The findings that need no project. After a fault among them, nothing else can be examined. */
export const diagnoseMachine = (lang: Lang): Diagnosis[] => diagnoseTools(doctorWords(lang))

export const faultOf = (name: string, failure: Explained, lang: Lang): Diagnosis => {
  const { message, remedy } = (lang === "ko" && failure.ko) || failure
  return { name, status: "fault", detail: message, remedy }
}

const diagnoseChecks = Effect.fnUntraced(function* (
  { verify = [], prepared = false }: Examined,
  exec: Exec,
  say: DoctorWords,
): Steps<Diagnosis[], FileSystem.FileSystem | Registry | Storage | Toolchain> {
  const { sources } = yield* Registry
  const { site } = yield* Storage
  const toolchain = yield* Toolchain
  const configured = [...verify, ...sources.map(({ name }) => name)]
  const found = configured.length > 0 ? undefined : detectFrom(toolchain, site.project, site.within ?? "")
  const detail = found ? say.detected(found.command) : configured.join(", ")
  if (!detail) return [{ name: "checks", status: "note", detail: say.noChecks, remedy: say.giveChecks }]
  const testing = sources.filter(({ replay }) => replay !== "config").flatMap(({ command }) => command ?? [])
  const commands = found ? [found.command] : [...verify, ...testing]
  const reached = toolchain.commandsReached(commands, site.project)
  const folder = join(site.project, found?.package ?? "")
  const runners = commands.length > 0 ? yield* diagnoseRunners(reached, { folder, exec, say }) : []
  const needs = yield* diagnoseApplication({ folder, reached, isProvidedFor: prepared }, say)
  return [{ name: "checks", status: "ok", detail }, ...runners, ...needs]
})

/** What is ready for a loop in this project, and how to mend the rest. It changes nothing and runs no test. */
export const doctor = Effect.fnUntraced(function* (
  input: Examined = {},
): Steps<Diagnosis[], FileSystem.FileSystem | Registry | Shell | Storage | Toolchain | Verification> {
  const { lang = "en", ...checks } = yield* decodeInput(Input, input)
  const storage = yield* Storage
  const { agents } = yield* Registry
  const shell = yield* Shell
  const say = doctorWords(lang)
  const { project, git } = storage.site
  const stored = yield* Effect.result(storage.list({ limit: 1 }))
  const inProject = Effect.flatMap(shell.session({ cwd: project }), ({ exec }) =>
    Effect.all([diagnoseChecks(checks, exec, say), diagnoseAgents(namedAgents(agents), exec, say)], { concurrency: 2 }),
  )
  return [
    ...diagnoseTools(say),
    diagnoseSandbox(yield* (yield* Verification).backEnd, sandboxWords(lang)),
    git
      ? { name: "project", status: "ok", detail: project }
      : { name: "project", status: "note", detail: say.notInGit(project), remedy: say.initGit },
    ...(Result.isFailure(stored) ? [faultOf("store", stored.failure, lang)] : []),
    ...(yield* Effect.scoped(inProject)).flat(),
  ]
})
