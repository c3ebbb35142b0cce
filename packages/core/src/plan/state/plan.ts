/** A plan's state, which is nothing but its events folded together. */

import type { Driver } from "../../domain/contract.ts"
import type { Ending } from "../../domain/events.ts"
import type { Lang } from "../../plugin/exec.ts"
import type { PlanEvent, PlanTask } from "./events.ts"

export interface Plan {
  readonly id: string
  readonly seq: number
  readonly project: string
  readonly source: string
  /** The tasks of a `file` build on each other, and so do the goals of a folder that have dependencies. */
  readonly kind: "file" | "folder"
  readonly startedAt: string
  readonly updatedAt: string
  readonly title: string
  readonly text: string
  readonly verify: readonly string[]
  readonly final: readonly string[]
  readonly unread: readonly string[]
  readonly tasks: readonly PlanTask[]
  readonly lang: Lang
  /** What was asked for beside the driver. It holds for the next call too. */
  readonly settings: Readonly<Record<string, unknown>>
  readonly driver: Driver | null
  /** The latest loop of each task, by the task's `id`. */
  readonly links: ReadonlyMap<number, { readonly loop: string; readonly after: string | null }>
  /** Every loop that was started for it, oldest first. */
  readonly loops: readonly string[]
  /** The loops that have passed their gate, in that order. In a file's plan, each builds on the one before. */
  readonly passed: readonly string[]
  /** Since when it has a driver, which may have died since. */
  readonly drivenAt: string | null
  /** Time with a driver, before `drivenAt`. */
  readonly seconds: number
  readonly agentsEdits: readonly string[] | null
  readonly stop: { readonly afterIteration: boolean } | null
  readonly ending: Ending | null
  readonly discarded: boolean
}

export interface StoredPlanEvent {
  readonly seq: number
  readonly at: string
  readonly event: PlanEvent
}

const change = (plan: Plan, { at, event }: StoredPlanEvent): Partial<Plan> => {
  switch (event.type) {
    case "started":
      return { project: event.project ?? plan.project, source: event.source, kind: event.kind, startedAt: at }
    case "read": {
      const { type: _, ...read } = event
      return read
    }
    case "driven":
      return { drivenAt: at, stop: null, ending: null }
    case "task-started":
      return {
        links: new Map(plan.links).set(event.task, { loop: event.loop, after: event.after }),
        loops: [...plan.loops, event.loop],
      }
    case "task-passed":
      return { passed: [...plan.passed, event.loop] }
    case "stop-requested":
      return { stop: { afterIteration: event.afterIteration } }
    case "released":
      return { drivenAt: null, seconds: plan.seconds + event.seconds, agentsEdits: event.edits }
    case "finished":
      return { ending: event.ending, stop: null }
    case "discarded":
      return { discarded: true }
  }
}

export const applyToPlan = (plan: Plan, stored: StoredPlanEvent): Plan => ({
  ...plan,
  ...change(plan, stored),
  seq: stored.seq,
  updatedAt: stored.at,
})

/** A plan before its first event. */
export const blankPlan = (id: string, project: string): Plan => ({
  id,
  seq: 0,
  project,
  source: "",
  kind: "file",
  startedAt: "",
  updatedAt: "",
  title: "",
  text: "",
  verify: [],
  final: [],
  unread: [],
  tasks: [],
  lang: "en",
  settings: {},
  driver: null,
  links: new Map(),
  loops: [],
  passed: [],
  drivenAt: null,
  seconds: 0,
  agentsEdits: [],
  stop: null,
  ending: null,
  discarded: false,
})

/** The time that its present driver has had. */
export const secondsDriven = ({ drivenAt }: Plan, now: number): number =>
  drivenAt ? Math.max(0, now - Date.parse(drivenAt)) / 1000 : 0

/** What its driver holds. It names the source, so that one file never runs twice at once. */
export const lockOf = ({ project, source }: Pick<Plan, "project" | "source">): string => `plan ${project} ${source}`
