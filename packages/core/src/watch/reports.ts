/** A loop's report, kept current. Git may be slow, so while a loop works its latest acts never wait for the diff. */
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as FiberHandle from "effect/FiberHandle"
import * as Latch from "effect/Latch"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import { folderOf, type Loop } from "../domain/loop.ts"
import type { Showing } from "../iteration/record.ts"
import type { CheckView, ReportView } from "../plugin/view.ts"
import { Git } from "../services/Git.ts"
import type { Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { Reporting } from "../services/Reporting.ts"
import { historyOf } from "../services/reporting/changes.ts"
import { type DiffNow, Workspace } from "../services/Workspace.ts"
import { keep, type Seen } from "./loops.ts"

export type Watching = Git | Showing | Workspace

export type ReportOf = (seen: Seen) => Effect.Effect<ReportView, never, Watching>

interface Reports {
  /** Waits for git. */
  readonly current: ReportOf
  /** For one open page. While its loop is worked on this gives the last report at once, and calls `onNewer` once it has another. */
  readonly following: (onNewer: () => void) => Effect.Effect<ReportOf, never, Scope.Scope>
}

const MOST_KEPT = 8
/** Edits that come this close together are one. */
const BURST_MS = 50
/** After a look, in times as long as it took. The rest grows while only ignored files are being written. */
const REST = { least: 0.5, most: 5 } as const
/** Some disks tell of no edit, so git is also asked unprompted: after this many times as long as a look takes. */
const UNPROMPTED = { watched: 400, unwatched: 5 } as const

interface Gathered {
  readonly key: string
  readonly report: ReportView
  /** Absent for a loop that nobody works on. */
  readonly edits?: DiffNow
}

const isWorkedOn = ({ state }: Seen["view"]): boolean => state !== "finished" && state !== "interrupted"

/** A driver stores its time and spending every second, which the page shows from the loop and not from its report. */
const keyOf = ({ loop, view }: Seen): string => {
  const { seconds, tokens, costUsd, updatedAt, activity, iterations, ...lasting } = view
  return JSON.stringify([isWorkedOn(view) ? iterations.length : loop.seq, loop.tree, lasting])
}

const lastWithChecks = new WeakMap<ReportView, Gathered>()

/** With the checks that have ended in the iteration under way. It is the same object until one more has. */
export const withChecks = (base: ReportView, fresh: readonly CheckView[]): ReportView => {
  const key = JSON.stringify(fresh)
  const last = lastWithChecks.get(base)
  if (last?.key === key) return last.report
  const checks = base.checks.map((check) => fresh.findLast(({ name }) => name === check.name) ?? check)
  const report = { ...base, checks }
  lastWithChecks.set(base, { key, report })
  return report
}

/** The report of a loop that is worked on, with the working folder's diff. It is `earlier` itself if nothing has changed. */
const gatherSoFar = Effect.fnUntraced(function* (
  { loop, view }: Seen,
  key: string,
  earlier: Gathered | undefined,
): Steps<Gathered, Watching> {
  const { mask, watch } = yield* Redaction
  const git = yield* Git
  const workspace = yield* Workspace
  const edits = yield* workspace.diffNow(loop, earlier?.edits)
  const known = earlier?.key === key ? earlier : undefined
  if (edits === known?.edits) return known
  if (!known) watch(folderOf(loop), yield* git.credentials(loop))
  watch(folderOf(loop), edits.credentials)
  const diff = edits.files.map((file) => ({ ...file, path: mask(file.path), patch: file.patch && mask(file.patch) }))
  return { key, edits, report: { ...(known?.report ?? { ...view, ...(yield* historyOf(loop)) }), diff } }
})

/** Gathers the report whenever the working folder is edited or `isDue` is opened, until it is interrupted. */
const gatherOnEdits = Effect.fnUntraced(function* (
  loop: Loop,
  isDue: Latch.Latch,
  gather: Effect.Effect<ReportView, never, Watching>,
): Effect.fn.Return<never, never, Watching | Scope.Scope> {
  const workspace = yield* Workspace
  const renewWatches = yield* workspace.watchEdits(loop, () => isDue.openUnsafe())
  let last: ReportView | undefined
  let inVain = 0
  while (true) {
    yield* isDue.close
    const isWatched = yield* renewWatches
    const [took, report] = yield* Effect.timed(gather)
    inVain = report === last ? inVain + 1 : 0
    last = report
    yield* Effect.sleep(Duration.times(took, Math.min(REST.least * (inVain + 1), REST.most)))
    const unprompted = Duration.times(took, UNPROMPTED[isWatched ? "watched" : "unwatched"])
    if (Option.isNone(yield* Effect.timeoutOption(isDue.await, unprompted))) inVain = 0
    yield* Effect.sleep(BURST_MS)
  }
}, Effect.scoped)

export const watchedReports = (): Reports => {
  const reports = new Map<string, Gathered>()

  const current: ReportOf = Effect.fnUntraced(function* (seen) {
    const reporting = yield* Reporting
    const { loop, view } = seen
    const key = keyOf(seen)
    const earlier = reports.get(loop.id)
    const atCheckpoint: Effect.Effect<Gathered> =
      earlier?.key === key ? Effect.succeed(earlier) : Effect.map(reporting.gather(loop), (report) => ({ key, report }))
    // The agent may be in the middle of anything, so a look at its folder may fail.
    const now = yield* isWorkedOn(view)
      ? Effect.catch(gatherSoFar(seen, key, earlier), () => atCheckpoint)
      : atCheckpoint
    return keep(reports, MOST_KEPT, loop.id, now).report
  })

  const following: Reports["following"] = Effect.fnUntraced(function* (onNewer) {
    const gathering = yield* FiberHandle.make()
    const isDue = yield* Latch.make()
    let latest: Seen
    const gather = Effect.tap(
      Effect.suspend(() => current(latest)),
      () => Effect.sync(onNewer),
    )
    return Effect.fnUntraced(function* (seen: Seen) {
      if (latest && keyOf(latest) !== keyOf(seen)) yield* isDue.open
      latest = seen
      if (!isWorkedOn(seen.view)) return yield* Effect.andThen(FiberHandle.clear(gathering), current(seen))
      const known = reports.get(seen.loop.id)
      const report = known && isWorkedOn(known.report) ? known.report : yield* current(seen)
      yield* FiberHandle.run(gathering, gatherOnEdits(seen.loop, isDue, gather), { onlyIfMissing: true })
      return report
    })
  })

  return { current, following }
}
