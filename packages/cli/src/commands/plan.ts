import { resolve } from "node:path"
import { LoopError, UsageError } from "@hermes-loop/core/operations/errors.ts"
import type { Plan } from "@hermes-loop/core/operations/find.ts"
import {
  drivePlanToDecision,
  latestPlanAt,
  lookUp,
  openPlan,
  type PlanOptions,
  type Source,
  splitOf,
} from "@hermes-loop/core/operations/plan.ts"
import { currentSite, type Project } from "@hermes-loop/core/operations/project.ts"
import { driverSettingsIn, extended, refuseHeadlessAgent } from "@hermes-loop/core/operations/requests.ts"
import { commandLine, languageOf } from "@hermes-loop/core/operations/text.ts"
import { waitForPlan } from "@hermes-loop/core/operations/watch-plan.ts"
import type { TaskView } from "@hermes-loop/core/plugin/plan-view.ts"
import { Registry } from "@hermes-loop/core/plugin/Registry.ts"
import { plans } from "@hermes-loop/plugins/plans/index.ts"
import * as Effect from "effect/Effect"
import type * as Layer from "effect/Layer"
import { namesOf } from "../args/flags.ts"
import { argumentsFor } from "../args/parse.ts"
import type { Call, Command, CommandError } from "../command.ts"
import { detach, printDetached } from "../driving/detach.ts"
import { holding, inForeground } from "../driving/drive.ts"
import { DETACHED, modeFor } from "../driving/mode.ts"
import { type Extensions, loadExtensions, workbench } from "../layers.ts"
import { type InProject, inProject } from "../project.ts"
import { reloadExtensions, requestFor, termsOf } from "../request.ts"
import { EXIT_CODES } from "../terminal/decision.ts"
import { language, useLanguage } from "../terminal/language.ts"
import { painterFor, print, printJson, unpainted } from "../terminal/output.ts"
import { planDecisionLines, printPlanStop, printTask, splitLines, taskLine } from "../terminal/plan.ts"
import { dropFromPlan, noPlanGiven, planCannotGoOn } from "../words/errors/driving.ts"

interface Loaded {
  /** The plan whose plugins these are, beside the call's own. */
  readonly plan: Plan | undefined
  readonly extensions: Extensions
  readonly specs: string[]
}

/** A plan's changed code is not loaded unasked. */
function* loadFor(call: Call, plan: Plan | undefined): InProject<Loaded> {
  if (plan) return { plan, ...(yield* reloadExtensions(call, plan)) }
  const { project } = yield* currentSite
  const specs = extended([], termsOf(call.flags, project).plugins)
  return { plan, specs, extensions: yield* loadExtensions(call.root, project, specs) }
}

/** The plugins of an unfinished plan may be needed to read its file again. */
function* loadToRead(call: Call, path: string): InProject<Loaded> {
  const latest = yield* latestPlanAt(path)
  return yield* loadFor(call, latest?.ending?.reason === "goal-met" ? undefined : latest)
}

const readersIn = ({ extensions }: Loaded): Layer.Layer<Registry, CommandError, Project> =>
  Registry.layer([plans, ...extensions.plugins])

function* dryRun(call: Call, path: string): InProject<number> {
  const { flags } = call
  const options = { title: flags.title, verify: flags.verify, conditions: flags.condition }
  const split = yield* Effect.provide(splitOf(path, options), readersIn(yield* loadToRead(call, path)))
  if (flags.json) printJson(split)
  else print(splitLines(split, flags.lang ?? languageOf(split.title, process.env), painterFor(1)).join("\n"))
  return 0
}

/** What `plan` asks for. The config has a say in a new plan. One that has begun remembers it, until `--reload-config`. */
function* optionsFor(call: Call, source: Source, { plan: stored, extensions, specs }: Loaded): InProject<PlanOptions> {
  const { flags } = call
  const keepsItsConfig = stored && !flags.reloadConfig
  const asked = yield* requestFor(call, source.text, keepsItsConfig ? { ...extensions, config: {} } : extensions)
  const { goal: _, ...terms } = asked.request
  const { settings } = asked
  const lang = settings.lang ?? stored?.lang ?? terms.lang
  useLanguage(lang)
  const worktree = stored || source.kind === "folder" ? flags.worktree : settings.worktree
  const setup = worktree || source.kind === "folder" ? settings.setup : flags.setup
  const { from, note, jobs = stored?.settings.jobs as number | undefined } = flags
  const plugins = stored ? specs : extended([], terms.plugins)
  return { ...terms, ...driverSettingsIn({ ...settings, setup }), lang, plugins, worktree, from, jobs, note }
}

/** The same call again in the background. A plan that fails before any agent is at work is reported here. */
function* inBackground({ root, flags }: Call, plan: Plan): InProject<number> {
  const handedOn = namesOf(flags).filter((name) => name !== "detach" && name !== "json")
  const args = ["plan", resolve(plan.project, plan.source), ...argumentsFor(flags, handedOn)]
  const driver = yield* detach(plan, { root, args, cwd: process.cwd() })
  const decision = driver.hasEnded ? yield* waitForPlan(plan) : undefined
  if (decision?.finishReason === "error") return printPlanStop(decision, flags.json)
  printDetached(driver, flags.json)
  return 0
}

/** `meant` is the plan that an ID has named, which the source must still be. */
function* runPlan(call: Call, path: string, meant?: Plan): InProject<number> {
  const { flags } = call
  const { json } = flags
  yield* refuseHeadlessAgent()
  const toRead = yield* loadToRead(call, path)
  const { source, stored } = yield* Effect.provide(lookUp(path), readersIn(toRead))
  if (meant && stored?.id !== meant.id) return yield* new LoopError(planCannotGoOn(meant.id, path))
  const loaded = toRead.plan?.id === stored?.id ? toRead : yield* loadFor(call, stored)
  const options = yield* optionsFor(call, source, loaded)
  // The iterations of loops side by side would be one tangle. Each has its own log.
  const mode = modeFor(flags) === "progress" && (options.jobs ?? 1) > 1 ? "quiet" : modeFor(flags)
  const bench = yield* workbench({ extensions: loaded.extensions, lang: language(), mode })
  const { ready, release } = yield* holding(bench, openPlan(source, options))
  const { id, updatedAt } = ready.plan
  if (!json) print(`PLAN_ID:${id}`)
  if (flags.detach) {
    yield* release
    return yield* inBackground(call, ready.plan)
  }

  if (json) printJson({ type: "plan-started", planId: id, at: updatedAt })
  const onTask = (task: TaskView): void => {
    bench.screen.clear()
    bench.screen.log(id, [taskLine(task)])
    printTask(id, task, json)
  }
  const decision = yield* inForeground(bench, id, commandLine("plan", path), drivePlanToDecision(ready, onTask))
  bench.screen.log(id, planDecisionLines(decision, unpainted))
  return DETACHED ? EXIT_CODES[decision.finishReason ?? "error"] : printPlanStop(decision, json)
}

/** `run` and `resume` with a plan's ID. */
export function* goOnWithPlan(call: Call, plan: Plan): InProject<number> {
  if (call.flags.dropCondition) return yield* new UsageError(dropFromPlan(plan.source))
  return yield* runPlan(call, resolve(plan.project, plan.source), plan)
}

export const plan: Command = inProject(function* (call) {
  const [path] = call.operands
  if (path === undefined) return yield* new UsageError(noPlanGiven())
  return yield* call.flags.dryRun ? dryRun(call, path) : runPlan(call, path)
})
