import { LoopError, UsageError } from "@hermes-loop/core/operations/errors.ts"
import type { Loop } from "@hermes-loop/core/operations/find.ts"
import { type Found, isPlan } from "@hermes-loop/core/operations/find.ts"
import { pinnedCodeOf } from "@hermes-loop/core/operations/pins.ts"
import type { Site } from "@hermes-loop/core/operations/project.ts"
import { currentSite } from "@hermes-loop/core/operations/project.ts"
import {
  type Changes,
  driverSettingsIn,
  extended,
  inPackage,
  NO_GOAL,
  type Request,
  readGoalFile,
  refuseHeadlessAgent,
  Terms,
} from "@hermes-loop/core/operations/requests.ts"
import { languageOf } from "@hermes-loop/core/operations/text.ts"
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"
import * as Effect from "effect/Effect"
import type { Flags } from "./args/flags.ts"
import type { Call } from "./command.ts"
import { pluginSpec } from "./config/pins.ts"
import { withConfig } from "./config/schema.ts"
import { type Extensions, extensionsOf, loadExtensions } from "./layers.ts"
import type { InProject } from "./project.ts"
import { useLanguage } from "./terminal/language.ts"
import { changedSinceStart } from "./words/errors/config.ts"
import { detachNeedsAgent, hasItsStart } from "./words/errors/driving.ts"
import { goalGivenTwice } from "./words/errors/usage.ts"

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
  const terms = termsOf(flags, site.project)
  const folder = packageOf(flags, site)
  return folder ? given(inPackage(terms, folder)) : terms
}

export const goalOf = (
  { goal, goalFile }: Flags,
  operand: string | undefined,
): Effect.Effect<string, LoopError | UsageError> => {
  const [text, ...more] = [goal, goalFile, operand].filter((way) => way !== undefined)
  if (text === undefined) return NO_GOAL
  if (more.length === 0) return goalFile ? readGoalFile(goalFile) : Effect.succeed(text)
  return new UsageError(goalGivenTwice())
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
  const site = yield* currentSite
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

/** The code of a loop or a plan as it is now, with the call's own plugins. A change to it needs `--reload-config`. */
export function* reloadExtensions(
  { flags, root }: Call,
  found: Found,
): InProject<{ readonly extensions: Extensions; readonly specs: string[] }> {
  const { plugins, changed } = yield* pinnedCodeOf(found)
  if (changed[0] && !flags.reloadConfig)
    return yield* new LoopError(changedSinceStart(changed[0], isPlan(found) ? "plan" : "loop"))
  const specs = extended(plugins, termsOf(flags, found.project).plugins)
  return { extensions: yield* loadExtensions(root, found.project, specs), specs }
}

const refuseMisfits = ({ from, detach }: Flags, headless: boolean): Effect.Effect<void, UsageError> => {
  if (from !== undefined) return new UsageError(hasItsStart())
  if (headless || !detach) return Effect.void
  return new UsageError(detachNeedsAgent())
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
  const reloads = flags.reloadConfig || flags.plugin
  const extensions = reloads ? (yield* reloadExtensions(call, loop)).extensions : yield* extensionsOf(call.root, loop)
  const settings = headless && !loop.driver ? withConfig(flags, extensions.config) : flags
  const worktree = flags.worktree ?? ((settings.worktree && loop.iterations.length === 0) || undefined)
  const driver = driverSettingsIn({ ...settings, setup: worktree || loop.worktree ? settings.setup : flags.setup })
  const terms = typedTerms(flags, yield* currentSite)
  return { changes: { ...terms, ...driver, worktree, note: flags.note, pinned: extensions.pinned }, extensions }
}
