/** A loop's report, kept current. Git may be slow, so while a loop works its latest acts never wait for the diff. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as FiberMap from "effect/FiberMap"
import type * as Scope from "effect/Scope"
import { folderOf, type Loop } from "../domain/loop.ts"
import { Registry } from "../plugin/Registry.ts"
import type { CheckView, ReportView } from "../plugin/view.ts"
import type { Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { Reporting } from "../services/Reporting.ts"
import { Storage } from "../services/Storage.ts"
import { Workspace } from "../services/Workspace.ts"
import { keep, type Seen } from "./loops.ts"

export type Watching = Redaction | Registry | Reporting | Storage | Workspace

/** `fresh` are the checks that have ended in the iteration under way. */
export type ReportOf = (seen: Seen, fresh: readonly CheckView[]) => Effect.Effect<ReportView, never, Watching>

/** The working folder is looked at once a second at most, and for a tenth of the time at most. */
const EDITS = { everyMs: 900, restFactor: 10 } as const
const PATIENCE_MS = 150
/** A report that nobody has asked for in this long is too old to stand in for a new one. */
const STANDS_IN_FOR_MS = 15_000
const MOST_KEPT = 8

interface Gathered {
  readonly key: string
  readonly report: ReportView
  /** The working folder's content, and when to look at it again. Absent for a loop that nobody works on. */
  readonly tree?: string
  readonly lookAgainAt?: number
}

const isWorkedOn = ({ state }: Seen["view"]): boolean => state !== "finished" && state !== "interrupted"

const withChecks = (report: ReportView, fresh: readonly CheckView[]): ReportView => ({
  ...report,
  checks: report.checks.map((check) => fresh.findLast(({ name }) => name === check.name) ?? check),
})

const withEdits = Effect.fnUntraced(function* (loop: Loop, known: Gathered): Steps<Gathered, Watching> {
  const { mask, watch } = yield* Redaction
  const { sources } = yield* Registry
  const storage = yield* Storage
  const workspace = yield* Workspace
  const now = yield* workspace.diffNow(loop, { ledger: yield* storage.ledger(loop.id), sources }, known.tree)
  if (!now) return known
  watch(folderOf(loop), now.credentials)
  const diff = now.files.map((file) => ({ ...file, path: mask(file.path), patch: file.patch && mask(file.patch) }))
  return { ...known, tree: now.tree, report: { ...known.report, diff } }
})

const gatherAgain = Effect.fnUntraced(function* (
  earlier: Gathered | undefined,
  { loop, view }: Seen,
  fresh: readonly CheckView[],
): Effect.fn.Return<Gathered, never, Watching> {
  const reporting = yield* Reporting
  const key = JSON.stringify([loop.seq, view.state, view.branchState, fresh])
  const known = earlier?.key === key ? earlier : { key, report: withChecks(yield* reporting.gather(loop), fresh) }
  const began = yield* Clock.currentTimeMillis
  if (!isWorkedOn(view) || began < (known.lookAgainAt ?? 0)) return known

  // The agent may be in the middle of anything, so a look that fails leaves the diff as it was.
  const edited = yield* Effect.orElseSucceed(withEdits(loop, known), () => known)
  const took = (yield* Clock.currentTimeMillis) - began
  return { ...edited, lookAgainAt: began + Math.max(EDITS.everyMs, EDITS.restFactor * took) }
})

export const watchedReports: Effect.Effect<ReportOf, never, Scope.Scope> = Effect.gen(function* () {
  const reports = new Map<string, Gathered>()
  const gathering = yield* FiberMap.make<string>()

  return Effect.fnUntraced(function* (seen, fresh) {
    const { id } = seen.loop
    const earlier = reports.get(id)
    const gather = Effect.map(gatherAgain(earlier, seen, fresh), (made) => keep(reports, MOST_KEPT, id, made).report)
    const isRecent = (yield* Clock.currentTimeMillis) < (earlier?.lookAgainAt ?? 0) + STANDS_IN_FOR_MS
    if (!earlier || !isRecent || !isWorkedOn(seen.view))
      return yield* Effect.andThen(FiberMap.remove(gathering, id), gather)

    const fiber = yield* FiberMap.run(gathering, id, gather, { onlyIfMissing: true })
    yield* Effect.timeoutOption(Fiber.await(fiber), PATIENCE_MS)
    return (reports.get(id) ?? earlier).report
  })
})
