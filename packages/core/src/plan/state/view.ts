/** Turns a plan into what people and programs are shown. */

import type { Ending } from "../../domain/events.ts"
import { currentChecks, type Loop } from "../../domain/loop.ts"
import { outcome, outcomeOf, weakestOf } from "../../domain/outcome.ts"
import { commandLine } from "../../domain/text.ts"
import type { Outcome } from "../../plugin/outcome.ts"
import type { PlanView, TaskLoopView, TaskView } from "../../plugin/plan-view.ts"
import type { LoopView, Proof } from "../../plugin/view.ts"
import type { PlanTask } from "./events.ts"
import { type Plan, secondsDriven } from "./plan.ts"
import {
  endingOf,
  finalNotRun,
  hasPassed,
  heldUpBy,
  isOvertaken,
  isUnchangedOnWord,
  type Loops,
  loopOf,
  needsOf,
  openTasks,
  placeOf,
  ranOnlyChecks,
  spentBy,
  stillStanding,
} from "./standing.ts"

/** A loop's view, with the path of its report. */
export type Shown = LoopView & { readonly report: string | null }

const WEAKEST_FIRST: readonly Proof[] = ["unverified", "no-regression", "proven"]

/** The command that says no to a pending approval, or has work that changed since judged again. */
const redirectOf = ({ approval, answers, resumeCommand, branchState }: Shown): string | null =>
  approval?.state === "pending" && branchState?.state !== "gone" ? (answers?.no ?? resumeCommand) : null

const loopView = (view: Shown): TaskLoopView => ({
  id: view.id,
  branch: view.branch,
  branchState: view.branchState,
  review: null,
  vouchedCount: view.conditions.filter(({ done, shownBy }) => done && shownBy === "word").length,
  state: view.state,
  outcome: outcomeOf(view),
  waitingUntil: view.waitingUntil,
  finishReason: view.finishReason,
  finishDetail: view.finishDetail,
  resumeCommand: view.resumeCommand,
  proof: view.proof,
  proofDetail: view.proofDetail,
  approval: view.approval,
  attention: view.attention,
  reviewer: view.reviewer,
  exam: view.exam,
  iterationCount: view.iterations.length,
  action: view.iterations.at(-1)?.action ?? null,
  seconds: view.seconds,
  tokens: view.tokens,
  costUsd: view.costUsd,
  redirect: redirectOf(view),
  report: view.report,
})

/** Its checks confirm all that a checkpoint asks. Work that nobody saw is never green. */
const ungraded = (view: Shown, isOnWord: boolean): Shown => ({
  ...view,
  proof: null,
  proofDetail: null,
  confirmedBy: isOnWord ? [] : ["commands"],
})

export const taskView = (
  plan: Plan,
  task: PlanTask,
  started: { readonly loop: Loop; readonly view: Shown } | undefined,
  mask: (text: string) => string,
): TaskView => {
  const unchangedOnWord = !!started && isUnchangedOnWord(task, started.loop)
  const view = started && ranOnlyChecks(started.loop) ? ungraded(started.view, unchangedOnWord) : started?.view
  return {
    n: placeOf(plan, task),
    title: task.title,
    conditions: task.conditions.map(({ text }) => mask(text)),
    done: view ? view.finishReason === "goal-met" : task.done,
    dependsOn: needsOf(plan, placeOf(plan, task)),
    heldUpBy: [],
    manual: task.manual,
    byPerson: task.kind === "manual",
    unchangedOnWord,
    loop: view ? loopView(view) : null,
  }
}

/** These may stay with the plan. Any other flag, such as leave to change a test, is for the one task that asked. */
const FOR_THE_PLAN = /^--(note|allow|max-(time|cost|tokens)|reload-config)$/

const resumeCommand = (plan: Plan, ending: Ending | null, stopped: TaskLoopView | undefined): string => {
  const again = ["plan", plan.source.startsWith("/") ? plan.source : `${plan.project}/${plan.source}`]
  const flags = ending && ending.reason !== "max-iter" ? ending.flags : []
  const fits = flags.every((word) => !/^--[\w-]+$/.test(word) || FOR_THE_PLAN.test(word))
  if (ending?.reason === "budget" || (fits && plan.kind === "file")) return commandLine(...again, ...flags)
  return [flags.length > 0 && stopped?.resumeCommand, commandLine(...again)].filter(Boolean).join(" && ")
}

const planOutcome = (
  state: PlanView["state"],
  ending: Ending | null,
  allPassed: boolean,
  tasks: readonly TaskLoopView[],
  ranItsFinal: boolean,
): Outcome => {
  if (!ending) return outcome(state === "finished" ? "error" : state)
  if (ending.reason === "goal-met") {
    const outcomes = tasks.some(({ proof }) => proof) ? tasks.map((task) => task.outcome) : []
    return weakestOf(ranItsFinal ? outcomes : [...outcomes, outcome("unverified")])
  }
  if (ending.reason !== "blocked" || !allPassed) return outcome(ending.reason)
  return outcome(tasks.some((task) => task.outcome.kind === "approval") ? "approval" : "outdated")
}

const stateOf = (isDriven: boolean, ending: Ending | null, tasks: readonly TaskLoopView[]): PlanView["state"] => {
  if (!isDriven) return ending ? "finished" : "interrupted"
  const states = tasks.map(({ state }) => state)
  return states.includes("waiting") && !states.includes("running") ? "waiting" : "running"
}

const weakestProof = (tasks: readonly TaskLoopView[]): Proof | null =>
  WEAKEST_FIRST.find((proof) => tasks.some((task) => task.proof === proof)) ?? (tasks.length > 0 ? "unverified" : null)

/** The approvals of all tasks as one. */
const jointApproval = (tasks: readonly TaskLoopView[]): PlanView["approval"] => {
  const approvals = tasks.flatMap(({ approval }) => approval ?? [])
  if (approvals.length === 0) return null
  return {
    state: approvals.some(({ state }) => state === "pending") ? "pending" : "given",
    digest: Bun.SHA256.hash(approvals.map(({ digest }) => digest).join(), "hex").slice(0, 12),
    items: approvals.flatMap(({ items }) => items),
  }
}

interface Surroundings {
  readonly shown: ReadonlyMap<string, Shown>
  /** Whether a process holds the plan. */
  readonly held: boolean
  readonly now: number
  readonly mask: (text: string) => string
}

export const planView = (plan: Plan, loops: Loops, { shown, held, now, mask }: Surroundings): PlanView => {
  const result = plan.kind === "file" ? loops.get(plan.passed.at(-1) ?? "") : undefined
  const open = openTasks(plan, loops)
  const stuck = open.filter((task) => loopOf(plan, loops, task)?.ending)
  const causes = heldUpBy(plan, stuck)
  const tasks = plan.tasks.map((task) => {
    const loop = loopOf(plan, loops, task)
    // A person's tick stands in for a loop that did not pass.
    const view = task.done && !hasPassed(loop) ? undefined : shown.get(loop?.id ?? "")
    const attention = view && result ? stillStanding(view.attention, currentChecks(result)) : view?.attention
    const seen = taskView(plan, task, loop && view && attention && { loop, view: { ...view, attention } }, mask)
    return !loop && open.includes(task) ? { ...seen, heldUpBy: causes.get(task) ?? [] } : seen
  })
  const views = tasks.flatMap(({ loop }) => loop ?? [])
  const ending = endingOf(plan, loops)
  const driven = held && plan.drivenAt !== null
  // One that was overtaken starts anew, so resuming its loop would be of no use.
  const stopped = stuck[0] && !isOvertaken(plan, stuck[0]) ? tasks[placeOf(plan, stuck[0]) - 1]?.loop : undefined
  const latest = shown.get((open.length > 0 ? plan.loops : plan.passed).at(-1) ?? "")
  const state = stateOf(driven, ending, views)
  const notRun = finalNotRun(plan, loops)
  const proof = notRun.length > 0 ? "unverified" : weakestProof(views)
  const updates = [plan.updatedAt, ...views.flatMap(({ id }) => shown.get(id)?.updatedAt ?? [])]
  return {
    id: plan.id,
    title: plan.title,
    source: plan.source,
    kind: plan.kind,
    lang: plan.lang,
    state,
    outcome: plan.discarded
      ? outcome("discarded")
      : planOutcome(state, ending, open.length === 0, views, notRun.length === 0),
    finishReason: ending?.reason ?? null,
    finishDetail: ending?.detail ?? null,
    resumeCommand:
      driven || plan.discarded || (ending && open.length === 0)
        ? null
        : resumeCommand(plan, ending, stopped ?? undefined),
    proof: ending?.reason === "goal-met" ? proof : null,
    approval: jointApproval(views),
    attention: views.flatMap(({ attention }) => attention),
    branch: plan.kind === "file" && !plan.discarded ? (latest?.branch ?? null) : null,
    branchState: plan.kind === "file" && !plan.discarded ? (latest?.branchState ?? null) : null,
    baseCommit: shown.get(plan.loops[0] ?? "")?.baseCommit ?? null,
    baseBranch: shown.get(plan.loops[0] ?? "")?.baseBranch ?? null,
    discarded: plan.discarded,
    unread: [...plan.unread, ...notRun.map(mask)],
    project: plan.project,
    startedAt: plan.startedAt,
    updatedAt: updates.toSorted().at(-1) ?? plan.updatedAt,
    seconds: Math.round(10 * (plan.seconds + (driven ? secondsDriven(plan, now) : 0))) / 10,
    tokens: spentBy(loops.values(), "tokens"),
    costUsd: spentBy(loops.values(), "costUsd"),
    tasks,
  }
}
