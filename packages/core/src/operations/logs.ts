import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Stream from "effect/Stream"
import { type Failure, fileError } from "../domain/errors.ts"
import { follow, lookAtLoop, type Sighting } from "../loop/follow.ts"
import { type Found, findNamed, isPlan, type Ref } from "../plan/find.ts"
import { lookAtPlan } from "../plan/follow.ts"
import type { Plan } from "../plan/state/plan.ts"
import { logFileOf } from "../services/describe.ts"
import { Storage } from "../services/Storage.ts"

const CHUNK = 1024 * 1024

/** The whole lines in the next chunk. The driver may be half-way through the one after them. */
const wholeLines = async (path: string, offset: number): Promise<Buffer> => {
  const file = Bun.file(path)
  const bytes = Buffer.from(file.size > offset ? await file.slice(offset, offset + CHUNK).bytes() : [])
  return bytes.subarray(0, bytes.lastIndexOf("\n") + 1 || (bytes.length === CHUNK ? CHUNK : 0))
}

type Lines = Stream.Stream<string, Failure, Storage>

/** Gives a function that reads, each time, the lines that a log has gained since. */
const logReader = (): ((id: string) => Lines) => {
  const offsets = new Map<string, number>()
  const nextChunk = Effect.fnUntraced(function* (id: string) {
    const file = logFileOf(yield* Storage, id)
    const offset = offsets.get(id) ?? 0
    const bytes = yield* Effect.tryPromise({ try: () => wholeLines(file, offset), catch: fileError })
    if (bytes.length === 0) return [[], Option.none()] as const
    offsets.set(id, offset + bytes.length)
    return [bytes.toString().replace(/\n$/, "").split("\n"), Option.some(id)] as const
  })
  return (id) => Stream.paginate(id, nextChunk)
}

/** The lines of the tasks, each after its loop's short ID, and then the plan's own. */
const linesOfPlan = (plan: Plan, unread: (id: string) => Lines): Lines =>
  Stream.fromIterable(plan.loops).pipe(
    Stream.flatMap((id) => Stream.map(unread(id), (line) => `${id.slice(-6)} ${line}`)),
    Stream.concat(unread(plan.id)),
  )

/** The lines of a loop's log, or a plan's. With `follow`, until it stops. */
export const logs = (ref?: Ref, options: { readonly follow?: boolean | undefined } = {}): Lines =>
  Stream.unwrap(
    Effect.map(findNamed(ref), (found) => {
      const unread = logReader()
      const linesOf = (state: Found): Lines => (isPlan(state) ? linesOfPlan(state, unread) : unread(state.id))
      if (!options.follow) return linesOf(found)
      const sightings: Stream.Stream<Sighting<Found>, Failure, Storage> = isPlan(found)
        ? follow(found, lookAtPlan)
        : follow(found, lookAtLoop)
      return Stream.flatMap(sightings, ({ state }) => linesOf(state))
    }),
  )
