/** Gets a task's loop ready: a new one, or the one that stopped. Its folder stays held for the scope. */

import { join } from "node:path"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import * as Struct from "effect/Struct"
import { conditionKey, LIMITS } from "../domain/contract.ts"
import { type Loop, maxIterOf } from "../domain/loop.ts"
import { type DriverSettings, Terms } from "../domain/requests.ts"
import { extended } from "../domain/terms.ts"
import { clip } from "../domain/text.ts"
import { agentNotes } from "../iteration/notes.ts"
import { noteEvent } from "../loop/note.ts"
import { type Ready, readyAgain, readyNew } from "../loop/ready.ts"
import { GoalFile } from "../services/GoalFile.ts"
import type { Services, Steps } from "../services/program.ts"
import type { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import { planWords } from "../words/plan.ts"
import { isCheckpoint } from "./checkpoint.ts"
import type { Opened } from "./open.ts"
import { afterLastResult, returnTo } from "./place.ts"
import { openConditions } from "./reading/goal.ts"
import { keyOfBox } from "./reading/ticks.ts"
import { briefingFor, type Earlier } from "./state/briefing.ts"
import type { Caps } from "./state/budget.ts"
import type { PlanTask } from "./state/events.ts"
import { conditionsOf } from "./state/limits.ts"
import { actionsOf, isOvertaken, loopOf, openTasks } from "./state/standing.ts"

/** Its checks are all that a checkpoint asks for, so nobody is paid to read it. */
const NO_REVIEW = {
  review: false,
  reviewCmd: "",
  reviewModel: undefined,
  exam: "",
  examCmd: "",
  examModel: undefined,
} as const

/** Their notes would fill a prompt long before. */
const MOST_EARLIER = 30

/** A loop that began on an earlier result than the plan's latest lacks the tasks in between, so its task starts anew. */
export const loopToGoOn = ({ plan, loops }: Opened, task: PlanTask): Loop | undefined =>
  isOvertaken(plan, task) ? undefined : loopOf(plan, loops, task)

/** The plan's closing commands are for the task that completes it. */
const finalOf = ({ plan, loops }: Opened): readonly string[] =>
  plan.final.length > 0 && openTasks(plan, loops).length === 1 ? plan.final : []

/** The plan's commands run beside the person's. With neither, the project's test command is detected. */
const verifyOf = ({ plan, settings }: Opened): string[] | undefined =>
  settings.verify || plan.verify.length > 0 ? extended(plan.verify, settings.verify) : undefined

/** The plan notifies once, at its own end. */
const driverOf = ({ driver }: Opened, caps: Caps): DriverSettings => ({
  ...Object.fromEntries(Object.entries(driver).filter(([, value]) => value !== null)),
  ...caps,
  notify: "",
})

const startTask = Effect.fnUntraced(function* (
  opened: Opened,
  task: PlanTask,
  caps: Caps,
): Steps<Ready, Services | Scope.Scope> {
  const { plan, settings } = opened
  const inWorktree = plan.kind === "file" ? yield* afterLastResult(opened) : undefined
  const goalFile = task.file
    ? { path: join(plan.source, task.file), task: null }
    : { path: plan.source, task: task.title }
  const request = {
    ...Struct.omit(settings, ["jobs"]),
    ...Struct.pick(task, ["goal", "title"]),
    conditions: [...conditionsOf(plan.kind, task), ...(settings.conditions ?? [])],
    verify: verifyOf(opened),
    final: [...(settings.final ?? []), ...finalOf(opened)],
    ...(isCheckpoint(opened, task) && NO_REVIEW),
    lang: plan.lang,
    plan: plan.id,
    base: plan.kind === "file" ? opened.loops.get(plan.loops[0] ?? "")?.origin.branch : undefined,
    goalFile,
    inWorktree,
  }
  return yield* readyNew(request, driverOf(opened, caps))
})

const droppedConditions = (loop: Loop, { dropped }: PlanTask): number[] => {
  const keys = new Set(dropped.map(keyOfBox))
  return loop.conditions.flatMap(({ text }, index) => (keys.has(conditionKey(text)) ? index + 1 : []))
}

/** A loop's goal is fixed, so new wording reaches its agent as a note, once. Ticks are no new wording. */
const noteOnEdit = (loop: Loop, { goal }: PlanTask): string | undefined => {
  const wording = (text: string): string => conditionKey(text.replace(/\[.?\]/gu, ""))
  const note = clip(planWords(loop.contract.lang).edited(goal), LIMITS.noteBytes)
  const isKnown =
    wording(goal) === wording(loop.contract.goal) || loop.notes.some((old) => wording(old) === wording(note))
  return isKnown ? undefined : note
}

/** Whoever runs the plan again wants a task that ran out of iterations to have as many again. Undefined keeps the cap. */
const raisedMaxIter = ({ settings, given }: Opened, loop: Loop): number | undefined => {
  const used = loop.iterations.length
  const cap = Math.max(given.maxIter ?? 0, maxIterOf(loop))
  if (used >= cap) return used + (settings.maxIter ?? loop.autoMaxIter)
  return cap > maxIterOf(loop) ? cap : undefined
}

const resumeTask = Effect.fnUntraced(function* (
  opened: Opened,
  task: PlanTask,
  loop: Loop,
  caps: Caps,
): Steps<Ready, Services | Scope.Scope> {
  const storage = yield* Storage
  const { plan, given } = opened
  yield* returnTo(loop)
  const edit = noteOnEdit(loop, task)
  if (edit) yield* storage.append(loop, [yield* noteEvent(edit)])
  const changes = {
    ...Object.fromEntries(Object.entries(given).filter(([key]) => key in Terms.fields && key !== "title")),
    ...driverOf(opened, caps),
    conditions: [...openConditions(task.conditions), ...(given.conditions ?? [])],
    dropConditions: droppedConditions(loop, task),
    verify: verifyOf(opened),
    final: [...(given.final ?? []), ...finalOf(opened)],
    maxIter: raisedMaxIter(opened, loop),
    note: given.note,
    lang: plan.lang,
  }
  return yield* readyAgain(loop, changes, true)
})

export const readyTask = (opened: Opened, task: PlanTask, caps: Caps): ReturnType<typeof startTask> => {
  const loop = loopToGoOn(opened, task)
  return loop ? resumeTask(opened, task, loop, caps) : startTask(opened, task, caps)
}

/** Writes what the prompt tells the task's agent of the plan. The goals of a folder know nothing of each other. */
export const writeBriefing = Effect.fnUntraced(function* (
  { plan, loops }: Opened,
  task: PlanTask,
  loop: Loop,
): Steps<void, GoalFile | Redaction | Storage> {
  const goalFile = yield* GoalFile
  if (plan.kind === "folder") return
  const earlier: Earlier[] = []
  for (const id of plan.passed.slice(-MOST_EARLIER).toReversed()) {
    const other = loops.get(id)
    if (other && id !== loop.id)
      earlier.push({ title: other.contract.title, actions: actionsOf(other), notes: yield* agentNotes(other) })
  }
  const lastTry = [...loops.values()].findLast(
    ({ id, contract }) => id !== loop.id && !plan.passed.includes(id) && contract.title === loop.contract.title,
  )
  yield* goalFile.writeBeside(loop, "PLAN.md", briefingFor(plan, task, earlier, lastTry))
})
