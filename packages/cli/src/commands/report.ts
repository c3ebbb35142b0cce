import { UsageError } from "@hermes-loop/core/domain/errors.ts"
import { report as writeReport } from "@hermes-loop/core/operations/report.ts"
import type { Written } from "@hermes-loop/core/operations/results.ts"
import { planMeant } from "@hermes-loop/core/plan/find.ts"
import type { Call, Command } from "../command.ts"
import { loadExtensions, workbench, workbenchFor } from "../layers.ts"
import * as forPlans from "../plan/act.ts"
import { findLoop, type InProject, inProject } from "../project.ts"
import { complain, print, printJson, write } from "../terminal/output.ts"

export const openInBrowser = (file: string): void => {
  const opener = (process.platform === "darwin" ? ["open"] : ["wslview", "xdg-open"]).find((program) =>
    Bun.which(program),
  )
  if (opener) Bun.spawn([opener, file], { stdio: ["ignore", "ignore", "ignore"], detached: true }).unref()
  else
    complain("warning", {
      message: "There is no program here that opens files, such as xdg-open.",
      remedy: `Open ${file} yourself.`,
      ko: { message: "xdg-open처럼 파일을 여는 프로그램이 없습니다.", remedy: `${file}을(를) 직접 여세요.` },
    })
}

function* reportLoop({ operands: [id], flags: { output }, root }: Call, format: string): InProject<Written> {
  const loop = yield* findLoop(id)
  // Once the goal is met there is no gate left to guard, and a format added since is welcome.
  const { provide } =
    loop.ending?.reason === "goal-met"
      ? yield* workbench({
          extensions: yield* loadExtensions(root, loop.project, loop.contract.plugins),
          lang: loop.contract.lang,
          mode: "quiet",
        })
      : yield* workbenchFor(root, loop, "quiet")
  return yield* provide(writeReport(loop, { format, output }))
}

export const report: Command = inProject(function* (call) {
  const { flags } = call
  const { output, open, json } = flags
  const format = flags.format ?? (json && output === "-" ? "json" : "html")
  if (open && output === "-")
    return yield* new UsageError({
      message: "--open needs a file, and --output - writes none.",
      remedy: "Give one of them.",
      ko: { message: "--open에는 파일이 필요한데 --output -는 파일을 쓰지 않습니다.", remedy: "둘 중 하나만 주세요." },
    })
  if (json && output === "-" && format !== "json")
    return yield* new UsageError({
      message: `--json prints JSON only, and --output - would print ${format}.`,
      remedy: "Leave --json out, or give --output a path.",
      ko: {
        message: `--json은 JSON만 출력하는데 --output -는 ${format}을(를) 출력합니다.`,
        remedy: "--json을 빼거나 --output에 경로를 주세요.",
      },
    })
  const plan = yield* planMeant(call.operands[0])
  const { id, path, text } = yield* plan ? forPlans.report(call, plan, format) : reportLoop(call, format)
  if (path === null) write(1, text.endsWith("\n") ? text : `${text}\n`)
  else if (json) printJson({ id, format, path })
  else print(format === "html" ? `REPORT_HTML:${path}` : path)
  if (open && path) openInBrowser(path)
  return 0
})
