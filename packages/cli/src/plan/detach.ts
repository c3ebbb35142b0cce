import { mkdirSync } from "node:fs"
import { resolve } from "node:path"
import { fileError, LoopError } from "@hermes-loop/core/domain/errors.ts"
import { loopsOf, planDecision } from "@hermes-loop/core/plan/describe.ts"
import type { Plan } from "@hermes-loop/core/plan/state/plan.ts"
import { logFileOf } from "@hermes-loop/core/services/describe.ts"
import { Storage } from "@hermes-loop/core/services/Storage.ts"
import * as Effect from "effect/Effect"
import { namesOf } from "../args/flags.ts"
import { argumentsFor } from "../args/parse.ts"
import type { Call } from "../command.ts"
import { spawnDetached } from "../driving/detach.ts"
import type { InProject } from "../project.ts"
import { print, printJson } from "../terminal/output.ts"
import { printStop } from "./lines.ts"

/**
 * Runs the same call in a session of its own, and returns once an agent is at work, so that a check or a setup which
 * cannot start is heard of tonight. Let go of the plan first.
 */
export function* detach({ root, flags }: Call, known: Plan): InProject<number> {
  const storage = yield* Storage
  const log = logFileOf(storage, known.id)
  const logged = Bun.file(log).size
  const handedOn = namesOf(flags).filter((name) => name !== "detach" && name !== "json")
  const args = ["plan", resolve(known.project, known.source), ...argumentsFor(flags, handedOn)]
  const spawn = (): Bun.Subprocess => {
    mkdirSync(storage.folder(known.id), { recursive: true })
    return spawnDetached(root, args, process.cwd(), log, { stdout: true })
  }
  const child = yield* Effect.try({ try: spawn, catch: fileError })
  child.unref()
  for (; ; yield* Effect.sleep(50)) {
    const exited = child.exitCode !== null || child.signalCode !== null
    const plan = yield* storage.plans.refresh(known)
    const since = plan.drivenAt
    if (since && [...(yield* loopsOf(plan)).values()].some((loop) => loop.mark && loop.updatedAt >= since)) break
    if (!exited) continue
    if (plan.ending?.reason === "error" && plan.seq > known.seq + 1)
      return printStop(yield* planDecision(plan), flags.json)
    if (plan.ending && plan.seq > known.seq + 1) break
    const said = (yield* Effect.promise(() => Bun.file(log).slice(logged).text())).trim()
    return yield* new LoopError({
      message: `The background driver did not start.\n${said}`,
      remedy: "Mend that, and repeat the command.",
      ko: { message: `백그라운드 실행이 시작되지 않았습니다.\n${said}`, remedy: "고친 뒤 명령을 다시 실행하세요." },
    })
  }
  if (flags.json) printJson({ id: known.id, pid: child.pid, log })
  else print(`id=${known.id} pid=${child.pid} log=${log}`)
  return 0
}
