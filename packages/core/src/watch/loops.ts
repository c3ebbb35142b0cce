/** Loops for a page that looks again many times a second: only what has changed is read again. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type { Failure } from "../domain/errors.ts"
import { folderOf, type Loop } from "../domain/loop.ts"
import { Registry } from "../plugin/Registry.ts"
import type { CheckView, FileDiff, LoopView, ReportView } from "../plugin/view.ts"
import { describe } from "../services/describe.ts"
import type { Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { Reporting } from "../services/Reporting.ts"
import { Storage } from "../services/Storage.ts"
import { Workspace } from "../services/Workspace.ts"

export type Watching = Redaction | Registry | Reporting | Storage | Workspace

export interface Seen {
  readonly loop: Loop
  readonly view: LoopView
}

export interface Loops {
  readonly see: (id: string) => Effect.Effect<Seen, Failure, Redaction | Storage>
  /** `fresh` are the checks that have ended in the iteration under way. */
  readonly reportOf: (seen: Seen, fresh: readonly CheckView[]) => Effect.Effect<ReportView, never, Watching>
}

/** Of a stopped loop only the branch can change unannounced, and asking about that may start git. */
const STOPPED_FOR_MS = 5000
/** The working folder is looked at once a second at most, and for a tenth of the time at most. */
const EDITS = { everyMs: 900, restFactor: 10 } as const
const MOST_KEPT = { loops: 200, reports: 4 } as const

const keep = <A>(map: Map<string, A>, most: number, id: string, value: A): A => {
  map.delete(id)
  map.set(id, value)
  for (const oldest of [...map.keys()].slice(0, -most)) map.delete(oldest)
  return value
}

const diffNow = Effect.fnUntraced(function* (loop: Loop): Steps<readonly FileDiff[], Watching> {
  const { mask, watch } = yield* Redaction
  const { sources } = yield* Registry
  const storage = yield* Storage
  const workspace = yield* Workspace
  const { files, credentials } = yield* workspace.diffNow(loop, { ledger: yield* storage.ledger(loop.id), sources })
  watch(folderOf(loop), credentials)
  return files.map((file) => ({ ...file, path: mask(file.path), patch: file.patch && mask(file.patch) }))
})

const withChecks = (report: ReportView, fresh: readonly CheckView[]): ReportView => ({
  ...report,
  checks: report.checks.map((check) => fresh.findLast(({ name }) => name === check.name) ?? check),
})

interface Gathered {
  readonly key: string
  readonly report: ReportView
  readonly lookAgainAt: number
}

export const watchedLoops = (): Loops => {
  const loops = new Map<string, Seen & { readonly at: number }>()
  const reports = new Map<string, Gathered>()

  const see = Effect.fnUntraced(function* (id: string) {
    const storage = yield* Storage
    const at = yield* Clock.currentTimeMillis
    const known = loops.get(id)
    const loop = yield* known ? storage.refresh(known.loop) : storage.load(id)
    if (loop.ending && known?.loop.seq === loop.seq && at - known.at < STOPPED_FOR_MS) return known
    return keep(loops, MOST_KEPT.loops, id, { loop, view: yield* describe(loop), at })
  })

  const reportOf = Effect.fnUntraced(function* ({ loop, view }: Seen, fresh: readonly CheckView[]) {
    const reporting = yield* Reporting
    const key = JSON.stringify([loop.seq, view.state, view.branchState, fresh])
    const earlier = reports.get(loop.id)
    const known =
      earlier?.key === key ? earlier : { key, report: withChecks(yield* reporting.gather(loop), fresh), lookAgainAt: 0 }
    const began = yield* Clock.currentTimeMillis
    const isWorkedOn = !loop.ending && view.state !== "interrupted"
    if (!isWorkedOn || began < known.lookAgainAt) return keep(reports, MOST_KEPT.reports, loop.id, known).report

    // The agent may be in the middle of anything, so a look that fails leaves the diff as it was.
    const diff = yield* Effect.orElseSucceed(diffNow(loop), () => known.report.diff)
    const report = Bun.deepEquals(diff, known.report.diff) ? known.report : { ...known.report, diff }
    const took = (yield* Clock.currentTimeMillis) - began
    const lookAgainAt = began + Math.max(EDITS.everyMs, EDITS.restFactor * took)
    return keep(reports, MOST_KEPT.reports, loop.id, { key, report, lookAgainAt }).report
  })

  return { see, reportOf }
}
