/** The light half of the layers: the store of the project that a call is about. It loads no plugin. */
import { LoopError } from "@hermes-loop/core/domain/errors.ts"
import { closingOf, type Loop } from "@hermes-loop/core/domain/loop.ts"
import { oneLine } from "@hermes-loop/core/domain/text.ts"
import { currentBranch } from "@hermes-loop/core/services/git/history.ts"
import { locate } from "@hermes-loop/core/services/git/locate.ts"
import { Redaction } from "@hermes-loop/core/services/Redaction.ts"
import { Storage, type Summary } from "@hermes-loop/core/services/Storage.ts"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import type { Call, Command, CommandError } from "./command.ts"

export type Project = Redaction | Storage
export type InProject<A> = Effect.fn.Return<A, CommandError, Project | Scope.Scope>

export const inProject =
  (body: (call: Call) => InProject<number>): Command =>
  (call) =>
    Effect.flatMap(locate(call.flags.projectDir ?? process.cwd(), call.flags.projectDir !== undefined), (site) =>
      Effect.provide(
        Effect.scoped(Effect.gen(() => body(call))),
        Layer.merge(Storage.layer(site), Redaction.layer(site.project)),
      ),
    )

const only = (loops: readonly Summary[]): Summary | undefined => (loops.length === 1 ? loops[0] : undefined)

/** The unfinished loop that works in this folder. */
export const loopHere = Effect.fnUntraced(function* (): InProject<Summary | undefined> {
  const storage = yield* Storage
  return only((yield* storage.list({ unfinished: true })).filter(({ folder }) => folder === storage.site.project))
})

const meantWithoutDoubt = Effect.fnUntraced(function* (): InProject<readonly Summary[]> {
  const storage = yield* Storage
  const [unfinished, latest] = [yield* storage.list({ unfinished: true }), yield* storage.list({ limit: 6 })]
  if (unfinished.length > 0)
    return [
      only(unfinished) ?? (storage.site.project === storage.site.main ? undefined : yield* loopHere()) ?? unfinished,
    ].flat()
  const branch = latest.length > 1 ? currentBranch(storage.site.project) : ""
  return branch.startsWith("loop/") ? yield* storage.list({ idPart: branch.slice(5) }) : latest
})

/** Whoever learns that a loop has stopped may read its report next, so this waits a little for that. */
export const settled = Effect.fnUntraced(function* (loop: Loop): InProject<Loop> {
  const storage = yield* Storage
  for (let waits = 0; loop.ending && waits < 250 && storage.isHeld(closingOf(loop)); waits++) yield* Effect.sleep(20)
  return loop
})

/** An ID, a unique part of one, or nothing where one loop is meant without doubt. */
export const findLoop = Effect.fnUntraced(function* (typed: string | undefined): InProject<Loop> {
  const storage = yield* Storage
  const idPart = typed?.trim().replace(/^loop\//, "")
  const found = idPart ? yield* storage.list({ idPart, limit: 6 }) : yield* meantWithoutDoubt()
  const loop = only(found)
  if (loop) return yield* settled(yield* storage.load(loop.id))
  const where = storage.site.project
  return yield* found.length === 0
    ? new LoopError({
        message: idPart ? `There is no loop "${oneLine(idPart)}" in ${where}.` : `There is no loop in ${where}.`,
        remedy: "`hermes-loop status` lists the loops, and `hermes-loop run` or `init` starts one.",
      })
    : new LoopError({
        message: `Several loops could be meant: ${found.map(({ id }) => id).join(", ")}.`,
        remedy: "Give an ID, or a part that only one has.",
      })
})

/** A headless agent cannot judge, steer or change a loop of the project that it works on, or start another. */
export const refuseHeadlessAgent = Effect.fnUntraced(function* (): InProject<void> {
  const idPart = process.env.HERMES_ITERATION === undefined ? undefined : process.env.HERMES_LOOP_ID
  if (!idPart || (yield* (yield* Storage).list({ idPart, unfinished: true })).length === 0) return
  return yield* new LoopError({
    message: `${idPart} is running you as its agent. Only a person can start, step, steer, stop or change a loop here.`,
    remedy: "End with the report block. If you need a decision or a permission, make its verdict blocked.",
  })
})
