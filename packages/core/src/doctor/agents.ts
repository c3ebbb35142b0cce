import * as Effect from "effect/Effect"
import type { Agent } from "../plugin/agent.ts"
import { call } from "../plugin/call.ts"
import type { Exec } from "../plugin/exec.ts"
import type { DoctorWords } from "../words/doctor.ts"
import type { Diagnosis } from "./diagnosis.ts"

const LOGIN_SECONDS = 20

const diagnoseLogin = ({ name, login }: Agent, exec: Exec, say: DoctorWords): Effect.Effect<Diagnosis> =>
  call(() => login?.(exec) ?? { ok: true, remedy: "" }).pipe(
    Effect.timeoutOrElse({ duration: LOGIN_SECONDS * 1000, orElse: () => Effect.fail(say.noAnswer(LOGIN_SECONDS)) }),
    Effect.catch((remedy) => Effect.succeed({ ok: undefined, remedy })),
    Effect.map(({ ok, remedy }) =>
      ok
        ? { name, status: "ok", detail: login ? say.loggedIn : say.ready }
        : { name, status: "note", detail: ok === false ? say.notLoggedIn : say.loginUnknown, remedy },
    ),
  )

export const diagnoseAgents = (agents: readonly Agent[], exec: Exec, say: DoctorWords): Effect.Effect<Diagnosis[]> => {
  const installed = agents.filter(({ program }) => program === undefined || Bun.which(program))
  if (installed.length > 0)
    return Effect.forEach(installed, (agent) => diagnoseLogin(agent, exec, say), { concurrency: 4 })
  const remedy = say.installAgent(agents.map(({ name }) => name).join(", "))
  return Effect.succeed([{ name: "agents", status: "note", detail: say.noAgents, remedy }])
}
