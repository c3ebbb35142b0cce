/** What `serve` shows: the project, a plan or a loop, as it is now and after each change. */
import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import * as Stream from "effect/Stream"
import type { Failure } from "../domain/errors.ts"
import { describePlan } from "../plan/describe.ts"
import { gatherPlan } from "../plan/page.ts"
import type { Choice, Live, LiveLoop, LivePlan, LiveProject } from "../plugin/live.ts"
import type { PlanView } from "../plugin/plan-view.ts"
import type { LoopView } from "../plugin/view.ts"
import { watchStore } from "../services/activity/changes.ts"
import { activityFileOf, latestActs } from "../services/activity/file.ts"
import type { Steps } from "../services/program.ts"
import { Storage } from "../services/Storage.ts"
import { canGoOn, choicesForLoop, choicesForPlan, isDriven, standsAt } from "../watch/choices.ts"
import { watchedLoops } from "../watch/loops.ts"
import { type ReportOf, type Watching, watchedReports, withChecks } from "../watch/reports.ts"

export type { Watching }

/** A loop or a plan by its whole ID, or the project with so many pages of its past. */
export type Subject = { readonly id: string } | { readonly pages: number }

/** What can be done with a loop or a plan now. */
export interface Offer {
  readonly choices: readonly Choice[]
  /** Going on needs a driver. */
  readonly isHeadless: boolean
  /** What an answer resumes: the plan that stands still at this task, so that its later tasks follow, or else the loop. */
  readonly answerTo: string
}

export interface Watcher {
  readonly look: (subject: Subject) => Effect.Effect<Live, Failure, Watching>
  readonly follow: (subject: Subject) => Stream.Stream<Live, Failure, Watching>
  readonly offerFor: (id: string) => Effect.Effect<Offer, Failure, Watching>
}

const A_PAGE = { loops: 10, plans: 3, waiting: 20 } as const
const ACTS_SHOWN = 60
/** A driver's death and a fetch are not announced by the store. */
const LOOK_ANYWAY_MS = { working: 1000, idle: 10_000 } as const

const isPlanId = (id: string): boolean => id.startsWith("plan-")

/** The loops in which something may be going on. */
const workingIn = (live: Live): readonly LoopView[] =>
  live.kind === "loop" ? [live.loop].filter(({ finishReason }) => !finishReason) : live.working

export const makeWatcher: Effect.Effect<Watcher> = Effect.sync(() => {
  const see = watchedLoops()
  const reports = watchedReports()
  const knownPlans = new Map<string, { readonly key: string; readonly view: PlanView }>()
  const gatheredPlans = new WeakMap<PlanView, PlanView>()

  /** One loop that cannot be read never hides the others. */
  const viewsOf = (ids: readonly string[]): Effect.Effect<LoopView[], never, Watching> =>
    Effect.forEach(ids, (id) => Effect.match(see(id), { onSuccess: ({ view }) => [view], onFailure: () => [] })).pipe(
      Effect.map((views) => views.flat()),
    )

  /** Describing a plan reads all its loops anew, so it is done again only when it or one of them has changed. */
  const seePlan = Effect.fnUntraced(function* (id: string) {
    const storage = yield* Storage
    const plan = yield* storage.plans.load(id)
    const tasks = yield* viewsOf(plan.loops)
    const key = JSON.stringify([
      plan.seq,
      tasks.map(({ updatedAt, state, branchState }) => [updatedAt, state, branchState]),
    ])
    const known = knownPlans.get(id)
    const isKnown = known?.key === key && (!isDriven(known.view) || tasks.some(isDriven))
    const view = isKnown ? known.view : yield* describePlan(plan)
    knownPlans.set(id, { key, view })
    return { plan, view, working: tasks.filter(isDriven) }
  })

  const lookAtPlan = Effect.fnUntraced(function* (id: string): Steps<LivePlan, Watching> {
    const { plan, view, working } = yield* seePlan(id)
    const gathered = isDriven(view) ? view : (gatheredPlans.get(view) ?? (yield* gatherPlan(plan)))
    gatheredPlans.set(view, gathered)
    return { kind: "plan", plan: gathered, working, choices: choicesForPlan(plan, view) }
  })

  const lookAtLoop = Effect.fnUntraced(function* (id: string, reportOf: ReportOf): Steps<LiveLoop, Watching> {
    const storage = yield* Storage
    const seen = yield* see(id)
    const { loop, view } = seen
    const { maxTime = null, maxCost = null, maxTokens = null } = loop.driver ?? {}
    const acts = loop.ending ? [] : latestActs(activityFileOf(storage, id), ACTS_SHOWN)
    const current = view.activity ? acts.filter(({ n }) => n > loop.iterations.length) : []
    const fresh = current.flatMap(({ event }) => (event.type === "check-finished" ? event.check : []))
    return {
      kind: "loop",
      loop: view,
      report: withChecks(yield* reportOf(seen), fresh),
      acts: acts.map(({ event }) => event),
      caps: { seconds: maxTime, costUsd: maxCost, tokens: maxTokens },
      countsFrom: isDriven(view) ? new Date(Date.parse(loop.updatedAt) - loop.seconds * 1000).toISOString() : null,
      choices: choicesForLoop(loop, view),
      planId: loop.contract.plan ?? null,
    }
  })

  const lookAtProject = Effect.fnUntraced(function* (pages: number): Steps<LiveProject, Watching> {
    const storage = yield* Storage
    const listed = (filter: Parameters<typeof storage.list>[0]): Effect.Effect<LoopView[], Failure, Watching> =>
      Effect.flatMap(storage.list(filter), (summaries) => viewsOf(summaries.map(({ id }) => id)))
    const unfinished = yield* listed({ unfinished: true, limit: pages * A_PAGE.waiting })
    const blocked = yield* listed({ blocked: true, limit: pages * A_PAGE.waiting })
    const waiting = [...blocked.filter(canGoOn), ...unfinished.filter(({ state }) => state === "interrupted")]
    const working = unfinished.filter(({ state }) => state !== "interrupted")
    const shownAbove = new Set([...waiting, ...working].map(({ id }) => id))
    const most = pages * A_PAGE.loops
    const latest = yield* storage.list({ limit: most + shownAbove.size + 1 })
    const past = latest.map(({ id }) => id).filter((id) => !shownAbove.has(id))
    const planIds = yield* storage.plans.ids()
    const plans = yield* Effect.forEach(planIds.slice(0, pages * A_PAGE.plans), seePlan)
    return {
      kind: "project",
      folder: storage.site.project,
      waiting,
      working,
      recent: yield* viewsOf(past.slice(0, most)),
      plans: plans.map(({ view }) => view).filter(({ discarded }) => !discarded),
      hasOlder: past.length > most || planIds.length > plans.length,
    }
  })

  const look = (subject: Subject, reportOf = reports.current): ReturnType<Watcher["look"]> => {
    if ("pages" in subject) return lookAtProject(subject.pages)
    return isPlanId(subject.id) ? lookAtPlan(subject.id) : lookAtLoop(subject.id, reportOf)
  }

  const follow: Watcher["follow"] = (subject) =>
    Stream.unwrap(
      Effect.gen(function* () {
        const nextChange = yield* watchStore
        const hasNewerReport = yield* Latch.make()
        const reportOf = yield* reports.following(() => hasNewerReport.openUnsafe())
        let waitForChange = Effect.void
        const next = Effect.gen(function* () {
          yield* Effect.raceFirst(waitForChange, hasNewerReport.await)
          yield* hasNewerReport.close
          const live = yield* look(subject, reportOf)
          const working = workingIn(live)
          const isBusy = working.some(({ activity }) => activity) || (live.kind === "plan" && isDriven(live.plan))
          waitForChange = nextChange(
            working.map(({ id }) => id),
            LOOK_ANYWAY_MS[isBusy ? "working" : "idle"],
          )
          return live
        })
        return Stream.fromEffectRepeat(next)
      }),
    )

  const offerFor = Effect.fnUntraced(function* (id: string): Steps<Offer, Watching> {
    if (isPlanId(id)) return { choices: (yield* lookAtPlan(id)).choices, isHeadless: true, answerTo: id }
    const { loop, view } = yield* see(id)
    const plan = loop.contract.plan ? (yield* seePlan(loop.contract.plan)).view : undefined
    const answerTo = plan && standsAt(plan, id) ? plan.id : id
    return { choices: choicesForLoop(loop, view), isHeadless: loop.driver !== null, answerTo }
  })

  return { look, follow, offerFor }
})
