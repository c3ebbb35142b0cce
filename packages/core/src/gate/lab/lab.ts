/** The only door to a run of checks. It tells from a request whether that is an experiment, so no caller can skip the sandbox. */

import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Failure } from "../../domain/errors.ts"
import type { Found } from "../../plugin/check-context.ts"
import type { Source } from "../../plugin/source.ts"
import type { Place } from "../../services/Shell.ts"
import type { Toolchain } from "../../services/Toolchain.ts"
import { type RoundRequest, Verification } from "../../services/Verification.ts"
import type { RoundResult } from "../../services/verification/round.ts"
import { portsOfOtherFolders } from "../../services/verification/servers.ts"
import type { Subject } from "../candidate.ts"
import { isAllDisposable } from "./disposable.ts"
import type { Outside } from "./outside.ts"
import type { Borrowed, Request, Result, Run } from "./request.ts"
import type { Log } from "./session.ts"

interface FirstRun {
  /** No observer hears of these checks. */
  readonly quiet?: boolean
  /** For the checks that run at a claim: what the rest of the gate found. */
  readonly found?: Found
}

interface ApartRun extends FirstRun {
  /** A lent checkout. With none, the working folder. */
  readonly place: Place | undefined
  readonly timeoutSeconds?: number | undefined
}

export interface Lab {
  /** Runs checks in the working folder, as the person would. */
  readonly here: (sources: readonly Source[], options?: FirstRun) => Effect.Effect<Run>
  /** Runs checks in a scratch checkout. An experiment runs in the sandbox, after its control, or not at all. */
  readonly run: (request?: Request) => Effect.Effect<Result, Failure>
  /** Runs a source that asks for a checkout of its own, as a reviewer does. It is the person's, and runs unconfined. */
  readonly apart: (source: Source, options: ApartRun) => Effect.Effect<Run>
  /** A checkout for work other than checks, such as drafting a branch. It lasts as long as the lab. */
  readonly lend: (borrowed: Borrowed) => Effect.Effect<Place, Failure>
  /** The tests of these checks that pass in a clean checkout, but not in the same one in the sandbox. */
  readonly needServers: (sources: readonly Source[]) => Effect.Effect<Outside, Failure>
  /** Those that pass in the sandbox only while a file outside the project, which they write, is there. */
  readonly needFiles: (sources: readonly Source[]) => Effect.Effect<Outside, Failure>
  readonly log: Log
}

export type LabNeeds = Toolchain | Verification | Scope.Scope

export const labOf = Effect.fnUntraced(function* (subject: Subject): Effect.fn.Return<Lab, never, LabNeeds> {
  const verification = yield* Verification
  const { loop, ledger, tree, changedFiles } = subject
  const log: Log = {
    now: new Map(),
    obstacles: [],
    failedConfined: new Set(),
    reachedFor: new Set(),
    wrote: new Set(),
    usedServers: new Set(),
    replayed: new Set(),
    controlled: new Map(),
  }
  const scratch = yield* Effect.promise(() => import("./scratch-runs.ts")).pipe(
    Effect.flatMap(({ scratchRunsOf }) => scratchRunsOf(subject, log)),
    Effect.provideContext(yield* Effect.context<LabNeeds>()),
    Effect.cached,
  )

  const round = (sources: readonly Source[], options?: Partial<RoundRequest>): Effect.Effect<RoundResult> =>
    verification.run(loop, { ...options, sources, ledger, tree, changedFiles })

  const inWorkingFolder = Effect.fnUntraced(function* (sources: readonly Source[], options?: FirstRun) {
    const ports = sources.length === 0 || isAllDisposable(loop) ? [] : portsOfOtherFolders(loop)
    if (ports.length === 0 || !(yield* verification.backEnd).overlays) return yield* round(sources, options)
    const { withoutPorts } = yield* Effect.promise(() => import("./own-network.ts"))
    // A baseline has no start to be compared with.
    const neededNoServer = Effect.flatMap(scratch, (runs) => runs.neededNoServer(sources))
    return yield* withoutPorts(ports, {
      ledger,
      run: (sandbox) => round(sources, { ...options, sandbox }),
      neededNoServer: loop.seq === 0 ? Effect.succeed(false) : Effect.orElseSucceed(neededNoServer, () => false),
    })
  })

  const here: Lab["here"] = Effect.fnUntraced(function* (sources: readonly Source[], options?: FirstRun) {
    const startedAt = Date.now()
    const { outcomes, usedServers = [] } = yield* inWorkingFolder(sources, options)
    for (const outcome of outcomes) log.now.set(outcome.source.name, outcome)
    for (const server of usedServers) log.usedServers.add(server)
    return { outcomes, inWorkingFolder: true, startedAt }
  })

  const apart: Lab["apart"] = Effect.fnUntraced(function* (source: Source, options: ApartRun) {
    const startedAt = Date.now()
    const { outcomes } = yield* round([source], options)
    return { outcomes, inWorkingFolder: !options.place, startedAt }
  })

  const lend: Lab["lend"] = (borrowed) => Effect.flatMap(scratch, (runs) => runs.lend(borrowed))

  return {
    here,
    run: (request = {}) => Effect.flatMap(scratch, (runs) => runs.run(request)),
    apart,
    lend,
    needServers: (sources) => Effect.flatMap(scratch, (runs) => runs.needServers(sources)),
    needFiles: (sources) => Effect.flatMap(scratch, (runs) => runs.needFiles(sources)),
    log,
  }
})
