import { isAbsolute } from "node:path"
import { UsageError } from "@hermes-loop/core/domain/errors.ts"
import { extended } from "@hermes-loop/core/domain/terms.ts"
import { commandLine } from "@hermes-loop/core/domain/text.ts"
import { configMark } from "@hermes-loop/core/loop/branch.ts"
import { loopHere } from "@hermes-loop/core/loop/find.ts"
import { NEED_A_BASE, notWithALoop, check as runChecks } from "@hermes-loop/core/operations/check.ts"
import type { Checked, CheckRequest } from "@hermes-loop/core/operations/check-types.ts"
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"
import { digest } from "@hermes-loop/core/plugin/pins.ts"
import { forkPoint, textAt } from "@hermes-loop/core/services/project.ts"
import { Storage } from "@hermes-loop/core/services/Storage.ts"
import { CHECK_FLAGS, type Flags, namesOf } from "../args/flags.ts"
import type { Call, Command } from "../command.ts"
import { pin } from "../config/pins.ts"
import { type Extensions, loadExtensions, withoutExtensions, workbench, workbenchFor } from "../layers.ts"
import { findLoop, type InProject, inProject } from "../project.ts"
import { requestFor, termsOf } from "../request.ts"
import { checkedLines, checkedMarkdown } from "../terminal/checked.ts"
import { inLanguage } from "../terminal/language.ts"
import { complain, painterFor, print, printJson } from "../terminal/output.ts"

const show = (checked: Checked, lang: Lang, { json, format, approve }: Flags): number => {
  if (approve !== undefined && checked.approval?.state === "pending")
    complain("warning", {
      message: inLanguage([
        `${approve} is not the digest of these changes, so nothing was approved.`,
        `${approve}은(는) 이 변경의 다이제스트가 아니라서 아무것도 승인하지 않았습니다.`,
      ]),
    })
  if (json) printJson(checked)
  else print(format ? checkedMarkdown(checked, lang) : checkedLines(checked, lang, painterFor(1)).join("\n").trimEnd())
  return checked.passed ? 0 : 3
}

/** The branch under judgement may have changed the config. Then it is loaded only once that is approved. */
function* extensionsAt(base: string, { flags, root }: Call): InProject<Extensions> {
  const { project } = (yield* Storage).site
  const [commit, specs] = [yield* forkPoint(project, base), extended([], termsOf(flags, project).plugins)]
  const pinned = { ...pin(project, specs) }
  for (const path of Object.keys(pinned))
    if (!isAbsolute(path) && !path.includes("node_modules/"))
      pinned[path] = digest(yield* textAt(project, commit, path))
  const mayLoad = (flags.approve ?? "").startsWith(configMark(pinned, project))
  return mayLoad ? { ...(yield* loadExtensions(root, project, specs)), pinned } : withoutExtensions(pinned)
}

/** What the config says of the gate is for the gate. Only what is typed must be obeyed or refused here. */
const withoutGate = (request: CheckRequest, flags: Flags): CheckRequest =>
  Object.fromEntries(
    Object.entries(request).filter(([key]) => key in flags || ![...NEED_A_BASE, "holdout", "final"].includes(key)),
  )

function* checkWithoutLoop(call: Call): InProject<number> {
  const { base, approve } = call.flags
  const { request, extensions } = yield* requestFor(
    call,
    "check",
    base === undefined ? undefined : yield* extensionsAt(base, call),
  )
  const { provide, screen } = yield* workbench({ extensions, lang: request.lang, mode: "quiet" })
  const { goal: _, ...terms } = request
  const checked = yield* provide(
    runChecks({ ...(base === undefined ? withoutGate(terms, call.flags) : terms), base, approve }),
  )
  screen.clear()
  return show(checked, request.lang, call.flags)
}

/** A person may well mean the loop that has just ended. */
function* mentionFinishedLoop(): InProject<void> {
  const [only, other] = yield* (yield* Storage).list({ limit: 2 })
  if (!only || other) return
  const command = commandLine("check", only.id)
  complain("warning", {
    message: inLanguage([
      "No loop is under way here, so these are the project's checks.",
      "진행 중인 루프가 없어 프로젝트의 검증을 실행합니다.",
    ]),
    remedy: inLanguage([`\`${command}\` runs that loop's.`, `그 루프의 검증은 \`${command}\`로 실행합니다.`]),
  })
}

export const check: Command = inProject(function* (call) {
  const { flags } = call
  if (flags.format !== undefined && (flags.format !== "markdown" || flags.json))
    return yield* new UsageError({
      message: "check prints text, JSON with --json, or Markdown with --format markdown.",
      remedy: "Give one of them.",
      ko: {
        message: "check는 텍스트, JSON(--json), Markdown(--format markdown) 중 하나로 출력합니다.",
        remedy: "하나만 고르세요.",
      },
    })
  const own = ["base", "approve", ...namesOf(CHECK_FLAGS)].find((name) => name in flags)
  const [typed] = call.operands
  if (own && typed) return yield* notWithALoop(own)
  const id = typed ?? (own ? undefined : (yield* loopHere())?.id)
  if (id === undefined && !own) yield* mentionFinishedLoop()
  if (id === undefined) return yield* checkWithoutLoop(call)

  const loop = yield* findLoop(id)
  const { provide, screen } = yield* workbenchFor(call.root, loop, "quiet")
  const checked = yield* provide(runChecks({ id: loop.id }))
  screen.clear()
  return show(checked, loop.contract.lang, flags)
})
