import type { Diagnosis } from "@hermes-loop/core/operations/doctor.ts"
import { diagnoseMachine, doctor as examine, faultOf } from "@hermes-loop/core/operations/doctor.ts"
import { currentSite } from "@hermes-loop/core/operations/project.ts"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type { Call, Command } from "../command.ts"
import { configFile } from "../config/load.ts"
import { withoutExtensions, workbench } from "../layers.ts"
import { type InProject, inProject } from "../project.ts"
import { requestFor } from "../request.ts"
import { diagnoseSkill } from "../skill/diagnose.ts"
import { language } from "../terminal/language.ts"
import { columns } from "../terminal/layout.ts"
import { hanging, painterFor, print, printJson } from "../terminal/output.ts"
import { commandWords } from "../words/commands.ts"

/** The operation's findings, with those of the command's own things: the config and the skill. */
function* diagnose(call: Call): InProject<Diagnosis[]> {
  const { project } = yield* currentSite
  const loaded = yield* Effect.result(
    Effect.flatMap(requestFor(call, ""), ({ extensions, request }) =>
      Effect.map(workbench({ extensions, lang: request.lang, mode: "quiet" }), (bench) => ({ bench, request })),
    ),
  )
  const lang = language()
  const { bench, request } = Result.isSuccess(loaded)
    ? loaded.success
    : { bench: yield* workbench({ extensions: withoutExtensions({}), lang, mode: "quiet" }), request: undefined }
  const config: Diagnosis = Result.isFailure(loaded)
    ? faultOf("config", loaded.failure, lang)
    : { name: "config", status: "ok", detail: configFile(project) ?? commandWords(lang).doctor.noConfig }
  const skill = yield* diagnoseSkill(call.root, project)
  const prepared = Boolean(request?.prepare || request?.disposable?.length)
  const found = yield* bench.provide(examine({ verify: request?.verify, prepared, lang }))
  return found.flatMap((one, index) => [
    ...(one.name === "checks" ? [config] : []),
    one,
    ...(index === found.findLastIndex(({ name }) => name === "checks" || name === "runner") ? [skill] : []),
  ])
}

const show = (diagnoses: readonly Diagnosis[], json: boolean | undefined): number => {
  const paint = painterFor(1)
  const marks = { ok: paint("green", "✓"), note: paint("yellow", "!"), fault: paint("red", "✗") }
  const rows = diagnoses.flatMap(({ name, status, detail, remedy }) => [
    [marks[status], name, hanging(detail)],
    ...(remedy ? [["", "", paint("dim", hanging(remedy))]] : []),
  ])
  if (json) printJson({ diagnoses, sandbox: diagnoses.find(({ sandbox }) => sandbox)?.sandbox ?? null })
  else print(columns(rows).join("\n"))
  return diagnoses.some(({ status }) => status === "fault") ? 1 : 0
}

export const doctor: Command = (call) => {
  const tools = diagnoseMachine(language())
  if (tools.some(({ status }) => status === "fault")) return Effect.sync(() => show(tools, call.flags.json))
  return inProject(function* () {
    return show(yield* diagnose(call), call.flags.json)
  })(call)
}
