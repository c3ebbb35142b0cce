import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { type Failure, LoopError } from "../domain/errors.ts"
import { type Loop, maxIterOf } from "../domain/loop.ts"
import { commandLine } from "../domain/text.ts"
import { iterationView } from "../domain/view.ts"
import { decisionOf } from "../loop/decision.ts"
import { findLoop, type LoopRef } from "../loop/find.ts"
import { follow, lookAtLoop, type Sighting } from "../loop/follow.ts"
import type { LoopEvent } from "../plugin/plugin.ts"
import { type Act, activityFileOf, actReader } from "../services/activity/file.ts"
import type { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import { interrupted } from "../words/errors/wait.ts"
import type { Decision } from "./results.ts"

type Watching = Redaction | Storage

/** The number of the last iteration that has begun. */
const begun = (loop: Loop | undefined): number => (loop ? loop.iterations.length + Number(loop.driving) : 0)

const eventsBetween = Effect.fnUntraced(function* (
  before: Loop | undefined,
  { state: loop, isLast }: Sighting<Loop>,
  acts: readonly Act[],
): Effect.fn.Return<LoopEvent[], Failure, Watching> {
  if (isLast && !loop.ending) return yield* new LoopError(interrupted(loop.id, commandLine("resume", loop.id)))
  // The store tells of the other two.
  const passing = acts.filter(({ event }) => event.type !== "iteration-started" && event.type !== "waiting")
  const actsOf = (isMeant: (n: number) => boolean): LoopEvent[] =>
    passing.filter(({ n }) => isMeant(n)).map(({ event }) => event)
  if (before?.seq === loop.seq) return actsOf(() => true)
  const { decision: _, report, ...view } = yield* decisionOf(loop)
  const stamp = { loopId: loop.id, at: loop.updatedAt }
  const events: LoopEvent[] = before ? [] : [{ ...stamp, type: "started", loop: view, at: loop.startedAt }]
  for (let n = (before?.iterations.length ?? 0) + 1; n <= begun(loop); n++) {
    const done = loop.iterations[n - 1]
    if (n > begun(before)) events.push({ ...stamp, type: "iteration-started", n, maxIter: maxIterOf(loop) })
    events.push(...actsOf((of) => of === n))
    if (done)
      events.push({ ...stamp, type: "iteration-finished", iteration: iterationView(done, view.lang), at: done.at })
  }
  events.push(...actsOf((n) => n > begun(loop)))
  if (loop.waitingUntil && loop.waitingUntil !== before?.waitingUntil)
    events.push({ ...stamp, type: "waiting", until: loop.waitingUntil, text: "" })
  if (loop.ending) events.push({ ...stamp, type: "finished", loop: view, report })
  return events
})

/** What the store keeps of a loop from its start, and what it does from now on, until it stops. It fails if the driver dies. */
export const events = (ref?: LoopRef): Stream.Stream<LoopEvent, Failure, Watching> =>
  Stream.unwrap(
    Effect.gen(function* () {
      const loop = yield* findLoop(ref)
      const storage = yield* Storage
      const newActs = loop.ending ? (): Act[] => [] : actReader(activityFileOf(storage, loop.id))
      return Stream.mapAccumEffect(
        follow(loop, lookAtLoop),
        (): Loop | undefined => undefined,
        (before, seen) => Effect.map(eventsBetween(before, seen, newActs()), (fresh) => [seen.state, fresh] as const),
      )
    }),
  )

/** Follows a loop to its stop. */
export const wait = Effect.fnUntraced(function* (
  ref?: LoopRef,
  onEvent: (event: LoopEvent) => void = () => {},
): Effect.fn.Return<Decision, Failure, Watching> {
  const loop = yield* findLoop(ref)
  yield* Stream.runForEach(events(loop), (event) => Effect.sync(() => onEvent(event)))
  return yield* decisionOf(yield* findLoop(loop.id))
})
