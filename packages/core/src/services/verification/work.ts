/** What a source is told of the loop and of its changes. */
import { posix } from "node:path"
import * as Effect from "effect/Effect"
import type { Loop } from "../../domain/loop.ts"
import type { Work } from "../../plugin/check-context.ts"
import type { WorkspaceService } from "../Workspace.ts"

export const workOf = (
  workspace: WorkspaceService,
  mask: (text: string) => string,
  loop: Loop,
  tree: string,
  comparedWith: Parameters<WorkspaceService["compare"]>[2],
): Work => {
  const { contract, conditions, origin } = loop
  const known = {
    goal: contract.goal,
    conditions: conditions.map(({ text, done }) => ({ text, done })),
    lang: contract.lang,
    baseCommit: origin.commit,
  }
  // With no loop there is no start to compare with.
  if (origin.tree === "")
    return { ...known, changedLines: async () => ({}), diff: async () => [], before: async () => undefined }
  return {
    ...known,
    changedLines: () => Effect.runPromise(workspace.changedLines(loop, tree)),
    before: async (path) => {
      const name = posix.normalize(path)
      return (await Effect.runPromise(workspace.read(loop, origin.tree, [name]))).get(name)
    },
    diff: async () => {
      const files = await Effect.runPromise(
        Effect.flatMap(workspace.compare(loop, tree, comparedWith), (comparison) =>
          workspace.diff(loop, tree, comparison),
        ),
      )
      return files.map((file) => ({ ...file, patch: file.patch && mask(file.patch) }))
    },
  }
}
