/** The ways to run checks on a candidate. A replay that hangs is ended long before `--check-timeout`. */
import * as Effect from "effect/Effect"
import type { Failure } from "../domain/errors.ts"
import type { Source } from "../plugin/source.ts"
import type { Place } from "../services/Shell.ts"
import type { Outcome } from "../services/verification/round.ts"
import type { ScratchPlan } from "../services/Workspace.ts"

export interface Run {
  readonly outcomes: readonly Outcome[]
  /** Undefined for the working folder. */
  readonly place?: Place | undefined
  readonly inWorkingFolder: boolean
  readonly startedAt: number
}

export interface Runs {
  readonly run: (
    sources: readonly Source[],
    place?: Place,
    quiet?: boolean,
    timeoutSeconds?: number,
  ) => Effect.Effect<Run>
  /** Builds a scratch checkout, which by default is a clean one of this content. It lasts as long as the candidate. */
  readonly checkout: (plan: Partial<ScratchPlan>) => Effect.Effect<Place, Failure>
  /** Runs sources in a new scratch checkout. */
  readonly replay: (sources: readonly Source[], plan: Partial<ScratchPlan>) => Effect.Effect<Run, Failure>
  /** The same, but a run that was already made with these sources and this plan is given again. */
  readonly replayOnce: (
    sources: readonly Source[],
    plan: Pick<Partial<ScratchPlan>, "tree" | "overlay">,
  ) => Effect.Effect<Run, Failure>
}

/** How long to wait for checks that usually take this many seconds. */
export const patience = (seconds: readonly number[]): number => 3 * Math.max(0, ...seconds) + 30

export const runsOf = (start: Runs["run"], checkout: Runs["checkout"], tree: string, checkTimeout: number): Runs => {
  const usual = new Map<string, number>()
  const run: Runs["run"] = (sources, place, quiet, timeoutSeconds) =>
    Effect.map(start(sources, place, quiet, timeoutSeconds), (done) => {
      for (const { source, seconds } of place ? [] : done.outcomes) usual.set(source.name, seconds)
      return done
    })

  const replay: Runs["replay"] = Effect.fnUntraced(function* (sources: readonly Source[], plan: Partial<ScratchPlan>) {
    const place = yield* checkout(plan)
    if (Object.keys(plan).length === 0) return yield* run(sources, place, true)
    const limit = patience(sources.map(({ name }) => usual.get(name) ?? checkTimeout))
    const first = yield* run(sources, place, true, limit)
    if (limit >= checkTimeout || !first.outcomes.some(({ trouble }) => trouble === "timeout")) return first
    // A build from nothing may just be slow. Then a clean checkout is slow too.
    const cold = (yield* replayOnce(sources, {})).outcomes.map(({ seconds }) => seconds)
    return Math.max(...cold) > limit / 2 ? yield* run(sources, yield* checkout(plan), true, patience(cold)) : first
  })

  const made = new Map<string, Run>()
  const replayOnce: Runs["replayOnce"] = (sources, plan) =>
    Effect.suspend(() => {
      const overlay = plan.overlay?.toSorted(([a], [b]) => (a < b ? -1 : 1)) ?? []
      const key = Bun.SHA256.hash(JSON.stringify([sources.map(({ name }) => name), plan.tree ?? tree, overlay]), "hex")
      const known = made.get(key)
      return known
        ? Effect.succeed(known)
        : Effect.tap(replay(sources, plan), (done) => Effect.succeed(made.set(key, done)))
    })

  return { run, checkout, replay, replayOnce }
}
