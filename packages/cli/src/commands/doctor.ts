import { call as callPlugin } from "@hermes-loop/core/plugin/call.ts"
import { toolchain } from "@hermes-loop/plugins/toolchain/index.ts"
import * as Effect from "effect/Effect"
import * as Result from "effect/Result"
import type { Agent, Exec } from "hermes-loop"
import { Registry, Shell, Storage } from "hermes-loop/core"
import type { Call, Command } from "../command.ts"
import { configFile } from "../config/load.ts"
import { withoutExtensions, workbench } from "../layers.ts"
import { type InProject, inProject } from "../project.ts"
import { diagnoseSkill } from "../skill/diagnose.ts"
import { columns } from "../terminal/layout.ts"
import { hanging, painterFor, print, printJson } from "../terminal/output.ts"
import { requestFor } from "./request.ts"

/** A `fault` keeps every loop from working. A `note` only limits what can be done. */
export interface Diagnosis {
  readonly name: string
  readonly status: "ok" | "note" | "fault"
  readonly detail: string
  readonly remedy?: string
}

const OLDEST_GIT = "2.31.0"

const gitVersion = (): Diagnosis => {
  const version = Bun.which("git") && /\d+\.\d+\.\d+/.exec(Bun.spawnSync(["git", "--version"]).stdout.toString())?.[0]
  if (version && Bun.semver.order(version, OLDEST_GIT) >= 0) return { name: "git", status: "ok", detail: version }
  return {
    name: "git",
    status: "fault",
    detail: version ?? "not installed",
    remedy: `Install git ${OLDEST_GIT} or later.`,
  }
}

const agentLogin = ({ name, login }: Agent, exec: Exec): Effect.Effect<Diagnosis> =>
  callPlugin(() => login?.(exec) ?? { ok: true, remedy: "" }).pipe(
    Effect.timeoutOrElse({ duration: "20 seconds", orElse: () => Effect.fail("It did not answer in 20 seconds.") }),
    Effect.catch((remedy) => Effect.succeed({ ok: undefined, remedy })),
    Effect.map(({ ok, remedy }) =>
      ok
        ? { name, status: "ok", detail: login ? "logged in" : "ready" }
        : {
            name,
            status: "note",
            detail: ok === false ? "not logged in" : "installed; its login cannot be told without calling the model",
            remedy,
          },
    ),
  )

function* diagnoseProject(call: Call): InProject<Diagnosis[]> {
  const storage = yield* Storage
  const { project, git } = storage.site
  const stored = yield* Effect.result(storage.list({ limit: 1 }))
  const loaded = yield* Effect.result(
    Effect.flatMap(requestFor(call, ""), (asked) =>
      Effect.map(workbench({ ...asked, lang: "en", mode: "quiet" }), (bench) => ({ ...asked, bench })),
    ),
  )
  const { provide } = Result.isSuccess(loaded)
    ? loaded.success.bench
    : yield* workbench({ extensions: withoutExtensions({}), lang: "en", mode: "quiet" })
  const [registry, shell] = yield* provide(Effect.all([Registry, Shell]))
  const { exec } = yield* shell.session({ cwd: project })

  const configured = [
    ...((Result.isSuccess(loaded) && loaded.success.request.verify) || []),
    ...registry.sources.map(({ name }) => name),
  ]
  const detected = configured.length > 0 ? undefined : toolchain.detect(project)
  const checks = configured.join(", ") || (detected && `${detected} (detected)`)
  const installed = registry.agents.filter(({ program }) => program === undefined || Bun.which(program))
  const names = registry.agents.map(({ name }) => name).join(", ")
  const fault = (name: string, { message, remedy }: { message: string; remedy: string }): Diagnosis => ({
    name,
    status: "fault",
    detail: message,
    remedy,
  })
  return [
    git
      ? { name: "project", status: "ok", detail: project }
      : {
          name: "project",
          status: "note",
          detail: `${project} is not in git`,
          remedy: "Run `git init` and commit, to get a branch and checkpoints.",
        },
    ...(Result.isFailure(stored) ? [fault("store", stored.failure)] : []),
    Result.isFailure(loaded)
      ? fault("config", loaded.failure)
      : { name: "config", status: "ok", detail: configFile(project) ?? "none, which is fine" },
    checks
      ? { name: "checks", status: "ok", detail: checks }
      : {
          name: "checks",
          status: "note",
          detail: "no test command was found",
          remedy: "Give each loop --verify, or put `verify` in hermes-loop.config.ts.",
        },
    yield* diagnoseSkill(call.root, project),
    ...(yield* Effect.forEach(installed, (agent) => agentLogin(agent, exec), { concurrency: 4 })),
    ...(installed.length > 0
      ? []
      : [
          {
            name: "agents",
            status: "note",
            detail: "none is installed",
            remedy: `For headless loops install one of ${names}, or use --agent-cmd.`,
          } as const,
        ]),
  ]
}

const show = (diagnoses: readonly Diagnosis[], json: boolean | undefined): number => {
  const paint = painterFor(1)
  const marks = { ok: paint("green", "✓"), note: paint("yellow", "!"), fault: paint("red", "✗") }
  const rows = diagnoses.flatMap(({ name, status, detail, remedy }) => [
    [marks[status], name, hanging(detail)],
    ...(remedy ? [["", "", paint("dim", hanging(remedy))]] : []),
  ])
  if (json) printJson({ diagnoses })
  else print(columns(rows).join("\n"))
  return diagnoses.some(({ status }) => status === "fault") ? 1 : 0
}

export const doctor: Command = (call) => {
  const tools: Diagnosis[] = [{ name: "bun", status: "ok", detail: Bun.version }, gitVersion()]
  if (tools.some(({ status }) => status === "fault")) return Effect.sync(() => show(tools, call.flags.json))
  return inProject(function* () {
    return show([...tools, ...(yield* diagnoseProject(call))], call.flags.json)
  })(call)
}
