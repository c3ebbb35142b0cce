/** When `--setup` and the checks ran in a worktree. A file that was last written then can be made again. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type { Loop } from "../../domain/loop.ts"
import type { GitEffect, Repo } from "./repo.ts"
import { stateFile } from "./state.ts"

const runs = stateFile("hermes-loop-runs.json", Schema.Array(Schema.Tuple([Schema.Number, Schema.Number])), [])

/** With the worktree's own git files, since the loops of a plan share it, and it goes when the worktree does. */
const folderOf = (repo: Repo): Pick<Repo, "state"> => ({ state: repo.gitPath("") })

/** File times lag the clock by up to a tick. A pause of one keeps what is written before and after out of a run. */
const pause: Effect.Effect<void> = Effect.promise(() => Bun.sleep(11))

/** A run that cannot be noted only makes `clean` keep more. */
const note = (repo: Repo, began: number): Effect.Effect<void> =>
  Effect.flatMap(Effect.all([runs.read(folderOf(repo)), Clock.currentTimeMillis]), ([all, now]) =>
    runs.write(folderOf(repo), [...all, [began, now + 1]]),
  ).pipe(Effect.ignore)

/** A fresh checkout can be made again too. */
export const noteCheckout = (repo: Repo): Effect.Effect<void> => note(repo, 0)

const beginRun: Effect.Effect<number> = Effect.gen(function* () {
  const began = (yield* Clock.currentTimeMillis) + 1
  yield* pause
  return began
})

/** Does the work, and notes from when to when. */
export const asRun = <A, E, R>(repo: Repo, work: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.acquireUseRelease(
    beginRun,
    () => work,
    (began) => Effect.andThen(note(repo, began), pause),
  )

/** Whether a file with this change time was written by such a run. */
export type IsMade = (fileTime: number) => boolean

export const madeByRuns = (repo: Repo, loop: Loop): GitEffect<IsMade> =>
  Effect.map(runs.read(folderOf(repo)), (noted) => {
    // Of a worktree from before runs were noted, only the making is known.
    const all = noted[0]?.[0] === 0 ? noted : [[0, Date.parse(loop.startedAt)] as const, ...noted]
    return (time) => all.some(([began, ended]) => time >= began && time <= ended)
  })
