import { UsageError } from "@hermes-loop/core/operations/errors.ts"
import { find, isPlan, langOf } from "@hermes-loop/core/operations/find.ts"
import { reportPlan } from "@hermes-loop/core/operations/plan.ts"
import { report as writeReport } from "@hermes-loop/core/operations/report.ts"
import type { Written } from "@hermes-loop/core/operations/results.ts"
import type { Call, Command } from "../command.ts"
import { loadExtensions, workbench, workbenchFor } from "../layers.ts"
import { type InProject, inItsLanguage, inProject } from "../project.ts"
import { complain, print, printJson, write } from "../terminal/output.ts"
import { jsonOnly, nothingOpensFiles, openNeedsFile } from "../words/errors/usage.ts"

export const openInBrowser = (file: string): void => {
  const opener = (process.platform === "darwin" ? ["open"] : ["wslview", "xdg-open"]).find((program) =>
    Bun.which(program),
  )
  if (opener) Bun.spawn([opener, file], { stdio: ["ignore", "ignore", "ignore"], detached: true }).unref()
  else complain("warning", nothingOpensFiles(file))
}

function* writeAgain({ operands: [id], flags: { output }, root }: Call, format: string): InProject<Written> {
  const found = yield* inItsLanguage(find(id))
  // Once a loop's goal is met there is no gate left to guard, and a format added since is welcome.
  const isUnguarded = !isPlan(found) && found.ending?.reason === "goal-met"
  const extensions = isUnguarded && (yield* loadExtensions(root, found.project, found.contract.plugins))
  const { provide } = yield* extensions
    ? workbench({ extensions, lang: langOf(found), mode: "quiet" })
    : workbenchFor(root, found, "quiet")
  if (isPlan(found)) return yield* provide(reportPlan(found, { format, output }))
  return yield* provide(writeReport(found, { format, output }))
}

export const report: Command = inProject(function* (call) {
  const { flags } = call
  const { output, open, json } = flags
  const format = flags.format ?? (json && output === "-" ? "json" : "html")
  if (open && output === "-") return yield* new UsageError(openNeedsFile())
  if (json && output === "-" && format !== "json") return yield* new UsageError(jsonOnly(format))
  const { id, path, text } = yield* writeAgain(call, format)
  if (path === null) write(1, text.endsWith("\n") ? text : `${text}\n`)
  else if (json) printJson({ id, format, path })
  else print(format === "html" ? `REPORT_HTML:${path}` : path)
  if (open && path) openInBrowser(path)
  return 0
})
