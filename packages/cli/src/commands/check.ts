import { isAbsolute } from "node:path"
import { holds } from "@hermes-loop/core/domain/check.ts"
import { LoopError } from "@hermes-loop/core/domain/errors.ts"
import { describeFailures } from "@hermes-loop/core/domain/failures.ts"
import { messages } from "@hermes-loop/core/domain/messages.ts"
import { extended } from "@hermes-loop/core/domain/terms.ts"
import { indent } from "@hermes-loop/core/domain/text.ts"
import { draft } from "@hermes-loop/core/loop/start.ts"
import { type Checked, checkAgainst, checkLoop, checkProject } from "@hermes-loop/core/operations/check.ts"
import { brokenPins, digest } from "@hermes-loop/core/plugin/pins.ts"
import { forkPoint, textAt } from "@hermes-loop/core/services/git/history.ts"
import { Storage } from "@hermes-loop/core/services/Storage.ts"
import type { Lang } from "hermes-loop"
import { CHECK_FLAGS, namesOf, spelled } from "../args/flags.ts"
import { type Call, type Command, UsageError } from "../command.ts"
import { pin } from "../config/pins.ts"
import { type Extensions, withoutExtensions, workbench, workbenchFor } from "../layers.ts"
import { findLoop, type InProject, inProject, loopHere } from "../project.ts"
import { hanging, painterFor, print, printJson } from "../terminal/output.ts"
import { checkLine } from "../terminal/summary.ts"
import { wordsFor } from "../terminal/words.ts"
import { requestFor, termsOf } from "./request.ts"

const show = ({ checks, judgement }: Checked, lang: Lang, json: boolean | undefined): number => {
  const passed = checks.every(holds) && judgement?.grade !== null
  const refusals = judgement?.refusals.map(({ text }) => text) ?? []
  const [words, paint, failures] = [wordsFor(lang), painterFor(1), describeFailures(checks, 8000)]
  const lines = [
    ...checks.map((check) => checkLine(check, words, paint)),
    ...(failures ? ["", indent(failures), ""] : []),
    ...refusals.map((text) => `${paint("red", "✗")} ${hanging(text)}`),
    ...(judgement?.unchecked ?? []).map((text) => `${paint("yellow", "!")} ${words.notVerified}: ${hanging(text)}`),
    ...(judgement?.grade
      ? [`${paint("green", "✓")} ${words.proof}: ${judgement.grade.proof}. ${hanging(judgement.grade.detail)}`]
      : []),
  ]
  if (json)
    printJson({
      passed,
      checks,
      refusals,
      notVerified: judgement?.unchecked ?? [],
      proof: judgement?.grade?.proof ?? null,
    })
  else print(lines.join("\n").trimEnd())
  return passed ? 0 : 3
}

/** The branch under judgement may have changed the config. Then none is loaded, and the gate refuses it. */
const unloadable = ({ flags }: Call, project: string, commit: string): Extensions | undefined => {
  const now = Object.entries(pin(project, extended([], termsOf(flags, project).plugins)))
  const atBase = Object.fromEntries(
    now.map(([path, current]) => [path, isAbsolute(path) ? current : digest(textAt(project, commit, path))]),
  )
  return brokenPins(atBase, project).length > 0 ? withoutExtensions(atBase) : undefined
}

function* checkWithoutLoop(call: Call): InProject<number> {
  const { site } = yield* Storage
  const commit = call.flags.base === undefined ? undefined : yield* forkPoint(site.project, call.flags.base)
  const changedConfig = commit === undefined ? undefined : unloadable(call, site.project, commit)
  const { request, extensions } = yield* requestFor(call, "check", changedConfig)
  const { provide, screen } = yield* workbench({ extensions, lang: request.lang, mode: "quiet" })
  const loop = yield* provide(draft(request))
  const [found] = loop.contract.detected ? loop.contract.verify : []
  if (found) screen.notice(loop.id, commit ? messages(request.lang).detected(found.command) : `$ ${found.command}`)
  const checked = yield* provide(commit === undefined ? checkProject(loop) : checkAgainst(loop, commit))
  screen.clear()
  if (checked.checks.length > 0 || checked.judgement?.grade === null)
    return show(checked, request.lang, call.flags.json)
  return yield* new LoopError({
    message: "There is nothing to check: no test command was found.",
    remedy: "Give --verify, or add a source to hermes-loop.config.ts.",
  })
}

export const check: Command = inProject(function* (call) {
  const own = ["base", ...namesOf(CHECK_FLAGS)].find((name) => name in call.flags)
  const [typed] = call.operands
  if (own && typed)
    return yield* new UsageError({
      message: `--${spelled(own)} does not go with a loop, which has its own contract.`,
      remedy: "Leave out the ID, or change the contract with resume.",
    })
  const id = typed ?? (own ? undefined : (yield* loopHere())?.id)
  if (id === undefined) return yield* checkWithoutLoop(call)
  const loop = yield* findLoop(id)
  const { provide, screen } = yield* workbenchFor(call.root, loop, "quiet")
  const checked = yield* provide(checkLoop(loop))
  screen.clear()
  return show(checked, loop.contract.lang, call.flags.json)
})
