import { NEED_A_BASE, notWithALoop, check as runChecks } from "@hermes-loop/core/operations/check.ts"
import { pinsAtBase } from "@hermes-loop/core/operations/check-pins.ts"
import type { Checked, CheckRequest } from "@hermes-loop/core/operations/check-types.ts"
import { UsageError } from "@hermes-loop/core/operations/errors.ts"
import { findLoopOrTask, langOf, loopHere } from "@hermes-loop/core/operations/find.ts"
import { currentSite } from "@hermes-loop/core/operations/project.ts"
import { extended } from "@hermes-loop/core/operations/requests.ts"
import { list } from "@hermes-loop/core/operations/status.ts"
import { commandLine } from "@hermes-loop/core/operations/text.ts"
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"
import { CHECK_FLAGS, type Flags, namesOf } from "../args/flags.ts"
import type { Call, Command } from "../command.ts"
import { pin } from "../config/pins.ts"
import { type Extensions, loadExtensions, withoutExtensions, workbench, workbenchFor } from "../layers.ts"
import { type InProject, inItsLanguage, inProject } from "../project.ts"
import { goalOf, requestFor, termsOf } from "../request.ts"
import { checkedLines, checkedMarkdown } from "../terminal/checked.ts"
import { language } from "../terminal/language.ts"
import { complain, painterFor, print, printJson } from "../terminal/output.ts"
import { commandWords } from "../words/commands.ts"
import { oneFormat } from "../words/errors/usage.ts"

const show = (checked: Checked, lang: Lang, { json, format, approve }: Flags): number => {
  if (approve !== undefined && checked.approval?.state === "pending")
    complain("warning", { message: commandWords(lang).check.wrongDigest(approve) })
  if (json) printJson(checked)
  else print(format ? checkedMarkdown(checked, lang) : checkedLines(checked, lang, painterFor(1)).join("\n").trimEnd())
  return checked.passed ? 0 : 3
}

function* extensionsAt(base: string, { flags, root }: Call): InProject<Extensions> {
  const { project } = yield* currentSite
  const specs = extended([], termsOf(flags, project).plugins)
  const { pinned, mayLoad } = yield* pinsAtBase(base, pin(project, specs), flags.approve)
  return mayLoad ? { ...(yield* loadExtensions(root, project, specs)), pinned } : withoutExtensions(pinned)
}

/** What the config says of the gate is for the gate. Only what is typed must be obeyed or refused here. */
const withoutGate = (request: CheckRequest, flags: Flags): CheckRequest =>
  Object.fromEntries(
    Object.entries(request).filter(([key]) => key in flags || ![...NEED_A_BASE, "holdout", "final"].includes(key)),
  )

function* checkWithoutLoop(call: Call): InProject<number> {
  const { base, approve } = call.flags
  const goal = (call.flags.goal ?? call.flags.goalFile) === undefined ? undefined : yield* goalOf(call.flags, undefined)
  const { request, extensions } = yield* requestFor(
    call,
    goal ?? "check",
    base === undefined ? undefined : yield* extensionsAt(base, call),
  )
  const { provide, screen } = yield* workbench({ extensions, lang: request.lang, mode: "quiet" })
  const { goal: _, ...terms } = request
  const checked = yield* provide(
    runChecks({ ...(base === undefined ? withoutGate(terms, call.flags) : terms), base, approve, goal }),
  )
  screen.clear()
  return show(checked, request.lang, call.flags)
}

/** A person may well mean the loop that has just ended. */
function* mentionFinishedLoop(): InProject<void> {
  const [only, other] = yield* list(2)
  if (!only || other) return
  const say = commandWords(language()).check
  complain("warning", { message: say.noLoop, remedy: say.forThatLoop(commandLine("check", only.id)) })
}

export const check: Command = inProject(function* (call) {
  const { flags } = call
  if (flags.format !== undefined && (flags.format !== "markdown" || flags.json))
    return yield* new UsageError(oneFormat())
  const own = ["base", "approve", "goal", "goalFile", ...namesOf(CHECK_FLAGS)].find((name) => name in flags)
  const [typed] = call.operands
  if (own && typed) return yield* notWithALoop(own)
  const id = typed ?? (own ? undefined : (yield* loopHere())?.id)
  if (id === undefined && !own) yield* mentionFinishedLoop()
  if (id === undefined) return yield* checkWithoutLoop(call)

  const loop = yield* inItsLanguage(findLoopOrTask(id))
  const { provide, screen } = yield* workbenchFor(call.root, loop, "quiet")
  const checked = yield* provide(runChecks({ id: loop.id }))
  screen.clear()
  return show(checked, langOf(loop), flags)
})
