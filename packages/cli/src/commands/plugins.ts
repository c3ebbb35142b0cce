import { plugins as loadedPlugins } from "@hermes-loop/core/operations/plugins.ts"
import type { Command } from "../command.ts"
import { workbench } from "../layers.ts"
import { inProject } from "../project.ts"
import { requestFor } from "../request.ts"
import { columns } from "../terminal/layout.ts"
import { painterFor, print, printJson } from "../terminal/output.ts"
import { wordsFor } from "../words/terminal.ts"

const KINDS = ["sources", "reports", "agents", "formats", "ecosystems", "plans", "examiners"] as const

export const plugins: Command = inProject(function* (call) {
  const { extensions, request } = yield* requestFor(call, "")
  const { provide } = yield* workbench({ extensions, lang: request.lang, mode: "quiet" })
  // The terminal comes first, and the project's plugins last.
  const [, ...all] = yield* provide(loadedPlugins())
  const loaded = all.map((plugin, index) => ({ ...plugin, builtIn: index < all.length - extensions.plugins.length }))
  const words = wordsFor(request.lang).plugins
  const rows = loaded.map((plugin) => {
    const offers = KINDS.flatMap((kind) =>
      plugin[kind].length > 0 ? `${words[kind]}: ${plugin[kind].join(", ")}` : [],
    )
    return [
      `• ${plugin.name}`,
      painterFor(1)("dim", plugin.builtIn ? words.builtIn : words.project),
      [...offers, ...(plugin.observes ? ["onEvent"] : [])].join("; "),
    ]
  })
  if (call.flags.json) printJson({ plugins: loaded })
  else print([...columns(rows), words.builtInSources].join("\n"))
  return 0
})
