/** The lab's work in scratch checkouts. An iteration that makes no claim loads none of it. */

import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Failure } from "../../domain/errors.ts"
import type { Source } from "../../plugin/source.ts"
import type { Place } from "../../services/Shell.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { Verification } from "../../services/Verification.ts"
import type { Subject } from "../candidate.ts"
import { benchOf, type Conditions, type Trial } from "./bench.ts"
import { contentOf, sourcesOf } from "./content.ts"
import { isAllDisposable } from "./disposable.ts"
import { breaksCode, experimentsOf } from "./experiment.ts"
import { neededNoServer, needFiles, needServers, type Outside } from "./outside.ts"
import { replay } from "./replay.ts"
import { type Borrowed, isExperiment, type Request, type Result } from "./request.ts"
import { labelOf, limitedTo, passingIn } from "./results.ts"
import { type Log, type Session, takesFiles } from "./session.ts"

export interface ScratchRuns {
  readonly run: (request: Request) => Effect.Effect<Result, Failure>
  readonly lend: (borrowed: Borrowed) => Effect.Effect<Place, Failure>
  readonly needServers: (sources: readonly Source[]) => Effect.Effect<Outside, Failure>
  readonly needFiles: (sources: readonly Source[]) => Effect.Effect<Outside, Failure>
  readonly neededNoServer: (sources: readonly Source[]) => Effect.Effect<boolean, Failure>
}

/** Keeps what a run of the unbroken code has shown. */
const noteUnbroken = (log: Log, trial: Trial, { confined, without }: Conditions): void => {
  for (const server of trial.reachedFor) log.reachedFor.add(server)
  for (const server of trial.usedServers ?? []) log.usedServers.add(server)
  for (const path of trial.wrote ?? []) log.wrote.add(path)
  if (!confined || without || !trial.usedCheckout) return
  for (const outcome of trial.outcomes.filter(({ ranCommands }) => ranCommands))
    for (const test of passingIn(outcome)) log.controlled.getOrInsert(outcome.source.name, new Set()).add(test)
}

export const scratchRunsOf = Effect.fnUntraced(function* (
  subject: Subject,
  log: Log,
): Effect.fn.Return<ScratchRuns, Failure, Toolchain | Verification | Scope.Scope> {
  const [toolchain, verification] = yield* Effect.all([Toolchain, Verification])
  const scope = yield* Effect.context<Scope.Scope>()
  const bench = yield* benchOf(subject)
  const mode = isAllDisposable(subject.loop) ? "off" : (yield* verification.backEnd).kind === "none" ? "none" : "on"
  const session: Session = {
    subject,
    log,
    bench: {
      run: (request: Request, conditions: Conditions) =>
        Effect.map(bench.run(request, conditions), (trial) => {
          if (!breaksCode(request)) noteUnbroken(log, trial, conditions)
          return trial
        }),
    },
    expected: { now: log.now, atStart: subject.ledger },
    sourcesOf: (request) => sourcesOf(subject, request, toolchain),
    sandbox: mode,
  }
  const experiment = experimentsOf(session)

  const run = Effect.fnUntraced(function* (request: Request) {
    const result = yield* isExperiment(request) ? experiment(request) : replay(session, request)
    if (result.obstacle) log.obstacles.push(result.obstacle)
    if (isExperiment(request)) return result
    if (!request.select) for (const { name } of session.sourcesOf(request)) log.replayed.add(name)
    // A clean checkout may be a claim's only run of the checks.
    const isClean = !takesFiles(request) && !request.select && !request.withoutLinters
    if (isClean)
      for (const outcome of result.outcomes)
        if (outcome.evidence.status === "pass") log.now.getOrInsert(outcome.source.name, outcome)
    return request.select ? limitedTo(result, new Set(request.select.map(labelOf))) : result
  })

  const lend = Effect.fnUntraced(function* ({ tree, ...request }: Borrowed) {
    const plan = yield* contentOf({ ...subject, comparison: yield* subject.compare }, request)
    const checkout = verification.checkout(subject.loop, { ...plan, tree: tree ?? plan.tree })
    return (yield* Effect.provideContext(checkout, scope)).place
  })

  return {
    run,
    lend,
    needServers: (sources) => needServers(session, sources),
    needFiles: (sources) => needFiles(session, sources),
    neededNoServer: (sources) => neededNoServer(session, sources),
  }
})
