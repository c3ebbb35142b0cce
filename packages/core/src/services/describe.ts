import { existsSync } from "node:fs"
import { join } from "node:path"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { folderOf, type Loop } from "../domain/loop.ts"
import { viewOf } from "../domain/view.ts"
import type { LoopView } from "../plugin/view.ts"
import { activityFileOf, latestActs } from "./activity/file.ts"
import { type Base, branchStateOf } from "./branch-state.ts"
import { Redaction } from "./Redaction.ts"
import { Storage } from "./Storage.ts"

/** Beside the store, so that a cleanup of the project cannot take it. */
export const logFileOf = (storage: Storage["Service"], id: string): string => join(storage.folder(id), "log")

const unknownBranch = ({ message }: { readonly message: string }): Effect.Effect<LoopView["branchState"]> =>
  Effect.succeed({ state: "open", name: null, unjudged: [], text: message })

/** What the process that holds the loop's folder is doing, if it works on this loop. */
const activityOf = (storage: Storage["Service"], loop: Loop): LoopView["activity"] => {
  const [act] = latestActs(activityFileOf(storage, loop.id), 1).filter(({ n }) => n > loop.iterations.length)
  const isAboutWait = act?.event.type === "waiting"
  if (loop.waitingUntil)
    return { phase: "waiting", since: act?.event.at ?? loop.updatedAt, text: act?.activity.text ?? "" }
  if (act && !isAboutWait) return act.activity
  return loop.driving ? { phase: act?.activity.phase ?? "agent", since: loop.updatedAt, text: "" } : null
}

interface Belonging {
  readonly plan: LoopView["plan"]
  readonly base: Base
}

/** The tasks of a file each start on the branch of the one before, but all are meant for the base of the first. */
const belongingOf = (storage: Storage["Service"], loop: Loop): Effect.Effect<Belonging> => {
  const alone: Belonging = { plan: null, base: loop.origin }
  const id = loop.contract.plan
  if (!id) return Effect.succeed(alone)
  return Effect.gen(function* () {
    const { kind, loops } = yield* storage.plans.load(id)
    const first = kind === "file" && loops[0] && loops[0] !== loop.id ? yield* storage.load(loops[0]) : loop
    return { plan: { id, kind }, base: first.origin }
  }).pipe(Effect.orElseSucceed(() => alone))
}

/** The loop as it is shown. It needs no plugin, and git only once the branch has moved, which keeps `status` quick. */
export const describe = Effect.fnUntraced(function* (
  loop: Loop,
): Effect.fn.Return<LoopView, never, Redaction | Storage> {
  const storage = yield* Storage
  const { mask } = yield* Redaction
  const { plan, base } = yield* belongingOf(storage, loop)
  const branchState = loop.ending
    ? yield* Effect.catch(branchStateOf(loop, base, storage.site.project, mask), unknownBranch)
    : null
  const activity = loop.ending ? null : activityOf(storage, loop)
  const held = (loop.driving || activity !== null) && storage.isHeld(folderOf(loop))
  return viewOf(loop, {
    held,
    activity: held ? activity : null,
    worktreeExists: loop.worktree !== null && existsSync(loop.worktree),
    branchState,
    plan,
    now: yield* Clock.currentTimeMillis,
    logFile: logFileOf(storage, loop.id),
    mask,
  })
})
