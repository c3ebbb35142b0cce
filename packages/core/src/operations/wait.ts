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
import type { Redaction } from "../services/Redaction.ts"
import type { Storage } from "../services/Storage.ts"
import { interrupted } from "../words/errors/wait.ts"
import type { Decision } from "./results.ts"

type Watching = Redaction | Storage

/** The number of the last iteration that has begun. */
const begun = (loop: Loop | undefined): number => (loop ? loop.iterations.length + Number(loop.driving) : 0)

const eventsBetween = Effect.fnUntraced(function* (
  before: Loop | undefined,
  { state: loop, isLast }: Sighting<Loop>,
): Effect.fn.Return<LoopEvent[], Failure, Watching> {
  if (isLast && !loop.ending) return yield* new LoopError(interrupted(loop.id, commandLine("resume", loop.id)))
  if (before?.seq === loop.seq) return []
  const { decision: _, report, ...view } = yield* decisionOf(loop)
  const stamp = { loopId: loop.id, at: loop.updatedAt }
  const events: LoopEvent[] = before ? [] : [{ ...stamp, type: "started", loop: view, at: loop.startedAt }]
  for (let n = (before?.iterations.length ?? 0) + 1; n <= begun(loop); n++) {
    const done = loop.iterations[n - 1]
    if (n > begun(before)) events.push({ ...stamp, type: "iteration-started", n, maxIter: maxIterOf(loop) })
    if (done)
      events.push({ ...stamp, type: "iteration-finished", iteration: iterationView(done, view.lang), at: done.at })
  }
  if (loop.waitingUntil && loop.waitingUntil !== before?.waitingUntil)
    events.push({ ...stamp, type: "waiting", until: loop.waitingUntil, text: "" })
  if (loop.ending) events.push({ ...stamp, type: "finished", loop: view, report })
  return events
})

/** What the store keeps of a loop, from its start to its stop. It fails if the driver dies. */
export const events = (ref?: LoopRef): Stream.Stream<LoopEvent, Failure, Watching> =>
  Stream.mapAccumEffect(
    Stream.unwrap(Effect.map(findLoop(ref), (loop) => follow(loop, lookAtLoop))),
    (): Loop | undefined => undefined,
    (before, seen) => Effect.map(eventsBetween(before, seen), (fresh) => [seen.state, fresh] as const),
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
