/** What a source is told of the loop and of its changes. */
import * as Effect from "effect/Effect"
import type { Ledger } from "../../domain/events.ts"
import type { Loop } from "../../domain/loop.ts"
import type { Work } from "../../plugin/check-context.ts"
import type { Repo } from "../git/repo.ts"
import { compare } from "../workspace/compare.ts"
import { changedLines, fileDiffs } from "../workspace/diff.ts"

export const workOf = (
  loop: Loop,
  repo: () => Repo,
  ledger: Ledger,
  tree: string,
  mask: (text: string) => string,
): Work => {
  const { contract, conditions, origin } = loop
  const known = {
    goal: contract.goal,
    conditions: conditions.map(({ text, done }) => ({ text, done })),
    lang: contract.lang,
    baseCommit: origin.commit,
  }
  if (origin.tree === "")
    return { ...known, changedLines: async () => ({}), diff: async () => [], before: async () => undefined }
  return {
    ...known,
    changedLines: () => Effect.runPromise(changedLines(repo(), origin.tree, tree)),
    before: async (path) => compare(loop, repo(), ledger, tree).before(path),
    diff: async () => {
      const roles = new Map(
        compare(loop, repo(), ledger, tree)
          .harness()
          .map(({ path, role }) => [path, role]),
      )
      const files = await Effect.runPromise(fileDiffs(repo(), origin.tree, tree, (path) => roles.get(path) ?? "code"))
      return files.map((file) => ({ ...file, patch: file.patch && mask(file.patch) }))
    },
  }
}
