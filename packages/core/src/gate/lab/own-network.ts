/** A suite may reuse a dev server that is up, and so test another folder's code. Where it can, it is made to start its own. */
import { readdirSync } from "node:fs"
import * as Effect from "effect/Effect"
import type { Ledger } from "../../domain/events.ts"
import type { SandboxPolicy } from "../../services/sandbox/policy.ts"
import type { RoundResult } from "../../services/verification/round.ts"
import { listeningPorts } from "../../services/verification/servers.ts"
import { failsAnew } from "./results.ts"

/** This is no experiment. Writes last, and the machine's other servers stay in reach. */
const hiding = (ports: readonly number[]): SandboxPolicy => ({
  writable: readdirSync("/", { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !["dev", "proc", "sys"].includes(entry.name))
    .map(({ name }) => `/${name}`),
  elsewhere: "refused",
  network: "closed",
  disposable: listeningPorts().flatMap((port) => (ports.includes(port) ? [] : `localhost:${port}`)),
})

interface Means {
  readonly ledger: Ledger
  readonly run: (sandbox?: SandboxPolicy) => Effect.Effect<RoundResult>
  /** Whether the starting code passes these checks with no server in reach. */
  readonly neededNoServer: Effect.Effect<boolean>
}

/** A failure stands if the starting code did without those servers. Otherwise the checks run as the person would run them. */
export const withoutPorts = Effect.fnUntraced(function* (
  ports: readonly number[],
  { ledger, run, neededNoServer }: Means,
): Effect.fn.Return<RoundResult> {
  const apart = yield* run(hiding(ports))
  const stands = !apart.failure && (!failsAnew(apart.outcomes, ledger) || (yield* neededNoServer))
  return stands ? apart : yield* run()
})
