import { resolve } from "node:path"
import { fileError } from "@hermes-loop/core/domain/errors.ts"
import { Reporting } from "@hermes-loop/core/services/Reporting.ts"
import * as Effect from "effect/Effect"
import { type Command, UsageError } from "../command.ts"
import { loadExtensions, workbench, workbenchFor } from "../layers.ts"
import { findLoop, inProject } from "../project.ts"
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
    })
}

export const report: Command = inProject(function* ({ operands: [id], flags, root }) {
  const { output, open, json } = flags
  const format = flags.format ?? (json && output === "-" ? "json" : "html")
  if (open && output === "-")
    return yield* new UsageError({
      message: "--open needs a file, and --output - writes none.",
      remedy: "Give one of them.",
    })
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
  const reporting = yield* provide(Effect.service(Reporting))
  const view = yield* reporting.gather(loop)
  const text = output === undefined ? "" : yield* reporting.render(view, format)
  if (output === "-") {
    write(1, text.endsWith("\n") ? text : `${text}\n`)
    return 0
  }
  const file = output === undefined ? yield* reporting.write(loop, view, format) : resolve(output)
  if (output !== undefined) yield* Effect.tryPromise({ try: () => Bun.write(file, text), catch: fileError })
  if (json) printJson({ id: loop.id, format, path: file })
  else print(format === "html" ? `REPORT_HTML:${file}` : file)
  if (open) openInBrowser(file)
  return 0
})
