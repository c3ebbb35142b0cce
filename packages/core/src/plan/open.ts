/** Gets a plan, new or stored, ready to go on from its file as that is now. It stays held for the scope. */

import { mkdirSync } from "node:fs"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import * as Struct from "effect/Struct"
import type { Driver } from "../domain/contract.ts"
import { decodeInput } from "../domain/decode.ts"
import { type Failure, fileError, LoopError, UsageError } from "../domain/errors.ts"
import type { Loop } from "../domain/loop.ts"
import { commandLine, oneLine, someOf } from "../domain/text.ts"
import { newId } from "../loop/draft.ts"
import { chooseDriver } from "../loop/driver.ts"
import { refuseHeadlessAgent } from "../loop/headless.ts"
import { acquire } from "../loop/lock.ts"
import { driverSettingsIn } from "../loop/ready.ts"
import { Registry } from "../plugin/Registry.ts"
import type { Agents } from "../services/Agents.ts"
import type { Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import { planIsRunning } from "../words/errors/plan.ts"
import { languageOf } from "../words/language.ts"
import { planWords } from "../words/plan.ts"
import { loopsOf } from "./describe.ts"
import { planFrom } from "./find.ts"
import type { Source } from "./source.ts"
import type { PlanEvent } from "./state/events.ts"
import { limitHitBy } from "./state/limits.ts"
import { whyUnfit } from "./state/misfits.ts"
import { blankPlan, lockOf, type Plan, secondsDriven } from "./state/plan.ts"
import { PlanOptions, PlanSettings } from "./state/request.ts"
import { isSamePlan, recognise, revise } from "./state/revise.ts"
import { hasPassed, loopOf, openTasks } from "./state/standing.ts"

export interface Opened {
  readonly plan: Plan
  readonly loops: Map<string, Loop>
  readonly driver: Driver
  /** This call's options over the remembered ones. */
  readonly settings: PlanSettings
  /** This call's alone. A task that has begun keeps what a person has changed of it since. */
  readonly given: PlanOptions
}

const refuseDriverOf = Effect.fnUntraced(function* (source: string): Effect.fn.Return<never, Failure, Storage> {
  const { plans } = yield* Storage
  const [id = source] = yield* plans.ids({ source })
  return yield* new LoopError(planIsRunning(id))
})

export const holdPlan = (plan: Pick<Plan, "project" | "source">): Effect.Effect<void, Failure, Storage | Scope.Scope> =>
  acquire(lockOf(plan), refuseDriverOf(plan.source))

/** Records what happened with no driver to see it: the driver died, or a person finished a task. Call it with the plan held. */
export const catchUp = Effect.fnUntraced(function* (
  plan: Plan,
  loops: ReadonlyMap<string, Loop>,
): Steps<Plan, Storage> {
  const storage = yield* Storage
  const passed = plan.tasks
    .flatMap((task) => loopOf(plan, loops, task) ?? [])
    .filter((loop) => hasPassed(loop) && !plan.passed.includes(loop.id))
    // In a file's plan, the first overtakes the others.
    .slice(0, plan.kind === "file" ? 1 : undefined)
  const lastAlive = Math.max(...[plan, ...loops.values()].map(({ updatedAt }) => Date.parse(updatedAt)))
  // An agent in a worktree has a copy of the file, so the edits to the person's own are theirs.
  const edits = plan.settings.worktree ? [] : null
  const events: PlanEvent[] = [
    ...(plan.drivenAt ? [{ type: "released", seconds: secondsDriven(plan, lastAlive), edits } as const] : []),
    ...passed.map(({ id }) => ({ type: "task-passed", loop: id }) as const),
  ]
  return events.length > 0 ? yield* storage.plans.append(plan, events) : plan
})

/** The stored plan that a source goes on with, if any. That keeps the way in which it began to run. */
export const withStored = Effect.fnUntraced(function* (
  source: Source,
): Effect.fn.Return<{ source: Source; stored: Plan | undefined }, Failure, Storage> {
  const plan = yield* planFrom(source.source)
  if (!plan || !isSamePlan(plan, source)) return { source, stored: undefined }
  return { source: { ...source, kind: plan.kind }, stored: plan }
})

/** An agent may have edited the file too, so whatever lightens the plan is said. */
const tellChanges = Effect.fnUntraced(function* (
  before: Plan,
  { plan, loops }: Opened,
  source: Source,
): Steps<void, Registry> {
  const registry = yield* Registry
  const say = planWords(plan.lang)
  const titles = (tasks: Plan["tasks"]): string => someOf(tasks.map(({ title }) => title))
  const open = openTasks(plan, loops)
  const gone = openTasks(before, loops).filter(({ id }) => !plan.tasks.some((task) => task.id === id))
  const ticked = recognise(plan.tasks, source.tasks).flatMap((task, index) =>
    task && source.tasks[index]?.done && open.includes(task) ? task : [],
  )
  const commands = ({ verify, final }: Plan): string => [...verify, ...final].join(", ") || "–"
  if (before.seq === 0 && source.background.length > 0)
    yield* registry.tell(plan, "info", say.background(someOf(source.background, 20)))
  if (open.length > 0 && plan.unread.length > 0)
    yield* registry.tell(plan, "warning", say.unread(someOf(plan.unread, 20)))
  if (gone.length > 0) yield* registry.tell(plan, "warning", say.tasksGone(titles(gone)))
  if (ticked.length > 0) yield* registry.tell(plan, "warning", say.agentsTick(titles(ticked)))
  if (before.seq > 0 && commands(before) !== commands(plan))
    yield* registry.tell(plan, "warning", say.commandsChanged(commands(before), commands(plan)))
  if (open.length === 0 && plan.loops.length > 0)
    yield* registry.tell(plan, "info", say.nothingOpen(commandLine("discard", plan.id)))
})

export const openPlan = Effect.fnUntraced(function* (
  read: Source,
  input: unknown,
): Steps<Opened, Agents | Redaction | Registry | Storage | Scope.Scope> {
  yield* refuseHeadlessAgent()
  const { plans, site, folder } = yield* Storage
  const { mask } = yield* Redaction
  const given = yield* decodeInput(PlanOptions, input)
  yield* holdPlan({ project: site.project, source: read.source })
  const { source, stored } = yield* withStored(read)
  const known = stored ?? blankPlan(newId("plan", new Date(yield* Clock.currentTimeMillis)), site.project)
  const loops = yield* loopsOf(known)
  const before = yield* catchUp(known, loops)

  const asked = Object.entries(given).filter(([key, value]) => key in PlanSettings.fields && value !== undefined)
  const worktree = source.kind === "folder" ? { worktree: true } : {}
  const settings = yield* decodeInput(PlanSettings, { ...before.settings, ...Object.fromEntries(asked), ...worktree })
  const tasks = revise(before, source.tasks)
  const open = openTasks({ ...before, tasks }, loops)
  const unfit = whyUnfit(before, { kind: source.kind, isOpen: open.length > 0 }, given, settings)
  if (unfit) return yield* new UsageError(unfit)
  const limit = limitHitBy({ kind: source.kind, tasks }, open, settings)
  if (limit) return yield* new LoopError(limit)
  const { driver } = yield* chooseDriver(before.driver, driverSettingsIn(given))

  const project = site.project === site.main ? null : site.project
  const plan = yield* plans.append(before, [
    ...(stored ? [] : [{ type: "started", project, ...Struct.pick(source, ["source", "kind"]) } as const]),
    {
      type: "read",
      ...Struct.pick(source, ["text", "verify", "final", "unread"]),
      title: oneLine(mask(settings.title ?? "")) || source.title,
      tasks,
      lang: settings.lang ?? languageOf(source.text, process.env),
      settings,
      driver,
    },
  ])
  // For its log.
  yield* Effect.try({ try: () => mkdirSync(folder(plan.id), { recursive: true }), catch: fileError })
  const opened = { plan, loops, driver, settings, given }
  yield* tellChanges(before, opened, source)
  return opened
})
