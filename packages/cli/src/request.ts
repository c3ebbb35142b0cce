/** From flags to what the core is asked for. */
import { LoopError, UsageError } from "@hermes-loop/core/domain/errors.ts"
import type { Loop } from "@hermes-loop/core/domain/loop.ts"
import { type Changes, type Request, Terms } from "@hermes-loop/core/domain/requests.ts"
import { extended } from "@hermes-loop/core/domain/terms.ts"
import { NO_GOAL, readGoalFile } from "@hermes-loop/core/loop/goal.ts"
import { refuseHeadlessAgent } from "@hermes-loop/core/loop/headless.ts"
import { inPackage } from "@hermes-loop/core/loop/package.ts"
import { driverSettingsIn } from "@hermes-loop/core/loop/ready.ts"
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"
import { brokenPins } from "@hermes-loop/core/plugin/pins.ts"
import type { Site } from "@hermes-loop/core/services/project.ts"
import { Storage } from "@hermes-loop/core/services/Storage.ts"
import { languageOf } from "@hermes-loop/core/words/messages.ts"
import * as Effect from "effect/Effect"
import type { Flags } from "./args/flags.ts"
import type { Call } from "./command.ts"
import { pluginSpec } from "./config/pins.ts"
import { withConfig } from "./config/schema.ts"
import { type Extensions, extensionsOf, loadExtensions } from "./layers.ts"
import type { InProject } from "./project.ts"
import { useLanguage } from "./terminal/language.ts"

/** A key that is undefined would hide the config's. */
const given = <T extends object>(values: T): T =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as T

export const termsOf = (flags: Flags, project: string): Terms =>
  given({
    ...Object.fromEntries(Object.entries(flags).filter(([key]) => key in Terms.fields)),
    conditions: flags.condition,
    dropConditions: flags.dropCondition,
    detect: flags.noDetect ? false : undefined,
    plugins: flags.plugin?.map((spec) => pluginSpec(spec, project)),
  })

/** The folder that `--project-dir` names inside the repository, if it does. */
const packageOf = (flags: Flags, { within }: Site): string | undefined =>
  flags.projectDir !== undefined && within ? within : undefined

/** Commands that are typed beside `--project-dir` run in that package. The config's are the repository's. */
const typedTerms = (flags: Flags, site: Site): Terms => {
  const [terms, folder] = [termsOf(flags, site.project), packageOf(flags, site)]
  return folder ? given(inPackage(terms, folder)) : terms
}

const goalOf = (
  { goal, goalFile }: Flags,
  operand: string | undefined,
): Effect.Effect<string, LoopError | UsageError> => {
  const [text, ...more] = [goal, goalFile, operand].filter((way) => way !== undefined)
  if (text === undefined) return NO_GOAL
  if (more.length === 0) return goalFile ? readGoalFile(goalFile) : Effect.succeed(text)
  return new UsageError({
    message: "The goal is given more than once.",
    remedy: 'Give it once: --goal "…" or --goal-file PATH.',
    ko: { message: "목표를 두 번 이상 주었습니다.", remedy: '--goal "…"이나 --goal-file PATH로 한 번만 주세요.' },
  })
}

export interface NewLoop {
  readonly request: Omit<Request, "goalFile"> & { readonly goal: string; readonly lang: Lang }
  readonly extensions: Extensions
  /** The flags over the config. */
  readonly settings: Flags
}

export const requestFor = Effect.fnUntraced(function* (
  { flags, root }: Call,
  goal: string,
  loaded?: Extensions,
): InProject<NewLoop> {
  const { site } = yield* Storage
  const typed = typedTerms(flags, site)
  const extensions = loaded ?? (yield* loadExtensions(root, site.project, extended([], typed.plugins)))
  const settings = withConfig(flags, extensions.config)
  const lang = settings.lang ?? languageOf(goal, process.env)
  useLanguage(lang)
  const terms = { ...termsOf(settings, site.project), ...typed }
  return {
    request: { ...terms, goal, lang, pinned: extensions.pinned, package: packageOf(flags, site) },
    extensions,
    settings,
  }
})

export const newLoopRequest = Effect.fnUntraced(function* (call: Call, operand?: string): InProject<NewLoop> {
  yield* refuseHeadlessAgent()
  return yield* requestFor(call, yield* goalOf(call.flags, operand))
})

/** With `--reload-config` or `--plugin`, the person agrees to the code as it is now. */
function* extensionsFor({ flags, root }: Call, loop: Loop): InProject<Extensions> {
  if (!flags.reloadConfig && !flags.plugin) return yield* extensionsOf(root, loop)
  const [changed] = brokenPins(loop.contract.pinned, loop.project)
  if (changed && !flags.reloadConfig)
    return yield* new LoopError({
      message: `${changed} has changed since the loop began.`,
      remedy: "Restore it, or accept it with --reload-config.",
      ko: {
        message: `루프가 시작된 뒤 ${changed}이(가) 바뀌었습니다.`,
        remedy: "되돌리거나 --reload-config로 받아들이세요.",
      },
    })
  return yield* loadExtensions(
    root,
    loop.project,
    extended(loop.contract.plugins, termsOf(flags, loop.project).plugins),
  )
}

const refuseMisfits = ({ from, detach }: Flags, headless: boolean): Effect.Effect<void, UsageError> => {
  if (from !== undefined)
    return new UsageError({
      message: "--from is for a new loop, and this one has its start.",
      remedy: "Give a goal in place of the ID.",
      ko: {
        message: "--from은 새 루프에만 쓰는데, 이 루프는 이미 시작점이 있습니다.",
        remedy: "ID 대신 목표를 주세요.",
      },
    })
  if (headless || !detach) return Effect.void
  return new UsageError({
    message: "--detach is for a headless loop, and this one is driven by step.",
    remedy: "Name an agent too, with --agent or --agent-cmd.",
    ko: {
      message: "--detach는 헤드리스 루프에만 쓰는데, 이 루프는 step으로 진행합니다.",
      remedy: "--agent나 --agent-cmd로 에이전트도 지정하세요.",
    },
  })
}

/** What `run ID` and `resume` ask of a stored loop. The config has a say only in how it is first driven. */
export function* changesFor(
  call: Call,
  loop: Loop,
  headless: boolean,
): InProject<{ readonly changes: Changes; readonly extensions: Extensions }> {
  const { flags } = call
  yield* refuseHeadlessAgent()
  yield* refuseMisfits(flags, headless)
  const extensions = yield* extensionsFor(call, loop)
  const settings = headless && !loop.driver ? withConfig(flags, extensions.config) : flags
  const worktree = flags.worktree ?? ((settings.worktree && loop.iterations.length === 0) || undefined)
  const driver = driverSettingsIn({ ...settings, setup: worktree || loop.worktree ? settings.setup : flags.setup })
  const terms = typedTerms(flags, (yield* Storage).site)
  return { changes: { ...terms, ...driver, worktree, note: flags.note, pinned: extensions.pinned }, extensions }
}
