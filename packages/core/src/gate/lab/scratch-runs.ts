/** The lab's work in scratch checkouts. An iteration that makes no claim loads none of it. */
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Failure } from "../../domain/errors.ts"
import type { Place } from "../../services/Shell.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { Verification } from "../../services/Verification.ts"
import type { Subject } from "../candidate.ts"
import { benchOf, type Conditions } from "./bench.ts"
import { contentOf, sourcesOf } from "./content.ts"
import { isAllDisposable } from "./disposable.ts"
import { experimentsOf } from "./experiment.ts"
import { replay } from "./replay.ts"
import { type Borrowed, isExperiment, type Request, type Result } from "./request.ts"
import { labelOf, limitedTo, shortfall } from "./results.ts"
import { firstRunSeconds, type Log, type Session, takesFiles } from "./session.ts"

export interface ScratchRuns {
  readonly run: (request: Request) => Effect.Effect<Result, Failure>
  readonly lend: (borrowed: Borrowed) => Effect.Effect<Place, Failure>
  readonly needOutside: (request: Request) => Effect.Effect<string[], Failure>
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
          if (!isExperiment(request) || request.onlyWatches) for (const it of trial.reachedFor) log.reachedFor.add(it)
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

  const needOutside = Effect.fnUntraced(function* (request: Request) {
    const confined = yield* session.bench.run(request, { confined: true, seconds: firstRunSeconds(session, request) })
    const lost = shortfall(confined, session.expected)
    if (lost.length === 0) return []
    const free = yield* bench.run(request, { confined: false, seconds: subject.loop.contract.checkTimeout })
    const lostAnyway = new Set(shortfall(free, session.expected))
    return lost.filter((label) => !lostAnyway.has(label))
  })

  return { run, lend, needOutside }
})
