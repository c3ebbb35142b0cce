/** From what a person typed to the loop that they mean. It needs only the store, which keeps `status` quick. */

import * as Effect from "effect/Effect"
import { type Failure, LoopError } from "../domain/errors.ts"
import { closingOf, type Loop } from "../domain/loop.ts"
import { oneLine } from "../domain/text.ts"
import { currentBranch } from "../services/project.ts"
import { Storage, type Summary } from "../services/Storage.ts"
import { isAPlan, noLoop, severalLoops } from "../words/errors/find.ts"
import { untilReleased } from "./lock.ts"

/** An ID, a part that only one ID has, nothing where one loop is meant without doubt, or a loop that is loaded. */
export type LoopRef = string | undefined | Loop

type FromStore<A> = Effect.fn.Return<A, Failure, Storage>

const REPORT_PATIENCE_MS = 5000

const only = (loops: readonly Summary[]): Summary | undefined => (loops.length === 1 ? loops[0] : undefined)

/** The unfinished loop that works in this folder. */
export const loopHere = Effect.fnUntraced(function* (): FromStore<Summary | undefined> {
  const storage = yield* Storage
  return only((yield* storage.list({ unfinished: true })).filter(({ folder }) => folder === storage.site.project))
})

const MOST_NAMED = 6

/** A discarded loop is meant only where there is no other. */
const latestLoops = Effect.fnUntraced(function* (): FromStore<readonly Summary[]> {
  const storage = yield* Storage
  const latest = yield* storage.list({ limit: MOST_NAMED })
  if (!latest.some(({ discarded }) => discarded)) return latest
  const standing = (yield* storage.list()).filter(({ discarded }) => !discarded)
  return standing.length > 0 ? standing.slice(0, MOST_NAMED) : latest
})

const meantWithoutDoubt = Effect.fnUntraced(function* (): FromStore<readonly Summary[]> {
  const storage = yield* Storage
  const { project, main } = storage.site
  const unfinished = yield* storage.list({ unfinished: true })
  const latest = yield* latestLoops()
  const inWorktree = unfinished.length > 1 && project !== main ? yield* loopHere() : undefined
  if (unfinished.length > 0) return inWorktree ? [inWorktree] : unfinished
  const branch = latest.length > 1 && storage.site.git ? yield* currentBranch(project) : ""
  return branch.startsWith("loop/") ? yield* storage.list({ idPart: branch.slice(5) }) : latest
})

/** Whoever learns that a loop has stopped may read its report next, so this waits a little for that. */
export const settled = (loop: Loop): Effect.Effect<Loop, never, Storage> =>
  loop.ending ? Effect.as(untilReleased(closingOf(loop), REPORT_PATIENCE_MS), loop) : Effect.succeed(loop)

/** The loop whose whole ID this is, or the whole last part of it. Unlike any part of an ID, that hides no other word. */
export const loopNamed = Effect.fnUntraced(function* (word: string): FromStore<string | undefined> {
  const storage = yield* Storage
  const loops = yield* storage.list({ idPart: word })
  return loops.find(({ id }) => id === word || id.split("-").at(-1) === word)?.id
})

export const findLoop = Effect.fnUntraced(function* (ref: LoopRef): FromStore<Loop> {
  if (typeof ref === "object") return ref
  const storage = yield* Storage
  const idPart = ref?.trim().replace(/^loop\//, "")
  const found = idPart ? yield* storage.list({ idPart, limit: MOST_NAMED }) : yield* meantWithoutDoubt()
  const loop = only(found)
  if (loop) return yield* settled(yield* storage.load(loop.id))
  const [plan] = found.length === 0 && idPart ? yield* storage.plans.ids({ idPart }) : []
  if (plan) return yield* new LoopError(isAPlan(plan))
  if (found.length === 0) return yield* new LoopError(noLoop(idPart && oneLine(idPart), storage.site.project))
  const ids = found.map(({ id }) => id).join(", ")
  return yield* new LoopError(severalLoops(ids))
})
