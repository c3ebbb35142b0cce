import { find } from "@hermes-loop/core/operations/find.ts"
import { refreshPages } from "@hermes-loop/core/operations/refresh.ts"
import type { Command } from "../command.ts"
import { workbenchFor } from "../layers.ts"
import { inProject } from "../project.ts"

export const refresh: Command = inProject(function* ({ operands: [id], root }) {
  const found = yield* find(id)
  const { provide } = yield* workbenchFor(root, found, "quiet", { evenIfBroken: true })
  yield* provide(refreshPages(found))
  return 0
})
