import { UsageError } from "@hermes-loop/core/domain/errors.ts"
import { commandLine } from "@hermes-loop/core/domain/text.ts"
import { refuseHeadlessAgent } from "@hermes-loop/core/loop/headless.ts"
import { driverSettingsIn } from "@hermes-loop/core/loop/ready.ts"
import { driveToDecision, splitOf } from "@hermes-loop/core/operations/plan.ts"
import { openPlan, planToGoOn } from "@hermes-loop/core/plan/open.ts"
import { readSource } from "@hermes-loop/core/plan/source.ts"
import type { PlanOptions } from "@hermes-loop/core/plan/state/request.ts"
import type { TaskView } from "@hermes-loop/core/plugin/plan-view.ts"
import { languageOf } from "@hermes-loop/core/words/messages.ts"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import type { Call, Command } from "../command.ts"
import { modeFor } from "../driving/detach.ts"
import { keepAwake } from "../driving/keep-awake.ts"
import { type Extensions, workbench } from "../layers.ts"
import { detach } from "../plan/detach.ts"
import { extensionsFor } from "../plan/extensions.ts"
import { printStop, printTask, splitLines } from "../plan/lines.ts"
import { type InProject, inProject } from "../project.ts"
import { requestFor } from "../request.ts"
import { language, useLanguage } from "../terminal/language.ts"
import { painterFor, print, printJson } from "../terminal/output.ts"
import { wordsFor } from "../terminal/words.ts"

const NO_PLAN = new UsageError({
  message: "A plan's file, or a folder of goals, is needed.",
  remedy: "Call it as: plan plan.md",
  ko: { message: "계획 파일이나 목표 폴더가 필요합니다.", remedy: "이렇게 부르세요: plan plan.md" },
})

function* dryRun({ flags }: Call, path: string): InProject<number> {
  const split = yield* splitOf(path, { title: flags.title, verify: flags.verify })
  if (flags.json) printJson(split)
  else print(splitLines(split, flags.lang ?? languageOf(split.title, process.env), painterFor(1)).join("\n"))
  return 0
}

/** The config has a say in a new plan. One that has begun remembers it, until `--reload-config`. */
function* optionsFor(call: Call, path: string): InProject<{ options: PlanOptions; extensions: Extensions }> {
  const { flags } = call
  const source = yield* readSource(path)
  const stored = yield* planToGoOn(source)
  const { extensions, specs } = yield* extensionsFor(call, stored)
  const config = stored && !flags.reloadConfig ? {} : extensions.config
  const { request, settings } = yield* requestFor(call, source.text, { ...extensions, config })
  const { goal: _, ...terms } = request
  const lang = settings.lang ?? stored?.lang ?? request.lang
  useLanguage(lang)
  const worktree = stored || source.kind === "folder" ? flags.worktree : settings.worktree
  const setup = worktree || source.kind === "folder" ? settings.setup : flags.setup
  const { from, note, jobs = stored?.settings.jobs as number | undefined } = flags
  const options = {
    ...terms,
    ...driverSettingsIn({ ...settings, setup }),
    lang,
    plugins: specs,
    worktree,
    from,
    jobs,
    note,
  }
  return { options, extensions }
}

export const plan: Command = inProject(function* (call) {
  const [[path], { json }] = [call.operands, call.flags]
  if (path === undefined) return yield* NO_PLAN
  if (call.flags.dryRun) return yield* dryRun(call, path)
  yield* refuseHeadlessAgent()
  const { options, extensions } = yield* optionsFor(call, path)
  // The iterations of loops side by side would be one tangle. Each has its own log.
  const mode = modeFor(call.flags) === "progress" && (options.jobs ?? 1) > 1 ? "quiet" : modeFor(call.flags)
  const { provide, screen } = yield* workbench({ extensions, lang: language(), mode })
  const holding = yield* Scope.fork(yield* Effect.scope)
  const opened = yield* Scope.provide(provide(openPlan(path, options)), holding)
  const { id, lang } = opened.plan
  if (!json) print(`PLAN_ID:${id}`)
  if (call.flags.detach) {
    yield* Scope.close(holding, Exit.void)
    return yield* detach(call, opened.plan)
  }

  keepAwake()
  if (json) printJson({ type: "plan-started", planId: id, at: opened.plan.updatedAt })
  const onTask = (task: TaskView): void => {
    screen.clear()
    printTask(id, task, json)
  }
  const interrupted = Effect.sync(() => screen.notice(id, wordsFor(lang).interrupted(commandLine("plan", path))))
  const decision = yield* Effect.onInterrupt(provide(driveToDecision(opened, onTask)), () => interrupted)
  screen.clear()
  return printStop(decision, json)
})
