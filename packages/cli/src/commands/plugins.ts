import { oneLine } from "@hermes-loop/core/domain/text.ts"
import { Registry } from "@hermes-loop/core/plugin/Registry.ts"
import * as Effect from "effect/Effect"
import type { Command } from "../command.ts"
import { workbench } from "../layers.ts"
import { inProject } from "../project.ts"
import { columns } from "../terminal/layout.ts"
import { painterFor, print, printJson } from "../terminal/output.ts"
import { requestFor } from "./request.ts"

const names = (items: readonly { readonly name: string }[] = []): string[] => items.map(({ name }) => oneLine(name))

export const plugins: Command = inProject(function* (call) {
  const { extensions, request } = yield* requestFor(call, "")
  const { provide, screen } = yield* workbench({ extensions, lang: request.lang, mode: "quiet" })
  const registry = yield* provide(Effect.service(Registry))
  const loaded = registry.plugins
    .filter((plugin) => plugin !== screen.plugin)
    .map((plugin) => ({
      name: oneLine(plugin.name),
      builtIn: !extensions.plugins.includes(plugin),
      sources: names(plugin.sources),
      reports: names(plugin.reports),
      agents: names(plugin.agents),
      observes: plugin.onEvent !== undefined,
    }))
  const rows = loaded.map(({ name, builtIn, observes, ...offers }) => {
    const offered = Object.entries(offers).flatMap(([kind, some]) =>
      some.length > 0 ? `${kind}: ${some.join(", ")}` : [],
    )
    return [
      `• ${name}`,
      painterFor(1)("dim", builtIn ? "built in" : "project"),
      [...offered, ...(observes ? ["onEvent"] : [])].join("; "),
    ]
  })
  if (call.flags.json) printJson({ plugins: loaded })
  else
    print(
      [
        ...columns(rows),
        "The built-in sources are tests, lint, coverage and metric: flags or the config put them to use.",
      ].join("\n"),
    )
  return 0
})
