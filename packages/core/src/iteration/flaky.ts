import { statSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { folderOf, type Loop } from "../domain/loop.ts"
import { flipped } from "../domain/progress.ts"
import { precedes } from "../gate/observe/ignored.ts"
import { Git } from "../services/Git.ts"
import type { Steps } from "../services/program.ts"
import type { Gathered } from "./evidence.ts"

/** What flipped since the last run on the same content, unless an ignored file, a dependency or a submodule changed in between. */
export const newlyFlaky = Effect.fnUntraced(function* (
  loop: Loop,
  { candidate, checks, content, now }: Gathered,
): Steps<string[], Git> {
  const baseline = { tree: loop.origin.tree, checks: loop.baseline, at: loop.startedAt }
  const earlier = [baseline, ...loop.iterations].findLast(
    ({ tree, checks }) => tree === content.tree && checks.length > 0,
  )
  const flips = earlier ? flipped(earlier.checks, checks) : []
  if (!earlier || flips.length === 0) return []
  const { files, dependencies, changed, irreversible } = yield* candidate.ignored
  // What was removed, or edited among the dependencies, has no time to go by.
  if ([...changed, ...irreversible].some((path) => !files.has(path))) return []
  const installedAt = dependencies.map(
    (path) => statSync(join(folderOf(loop), path), { throwIfNoEntry: false })?.ctimeMs ?? 0,
  )
  const between = (time: number): boolean => time > Date.parse(earlier.at) && precedes(time, now.startedAt)
  const git = yield* Git
  const ignoredAt = [...files.values()].map(({ changedAt }) => changedAt)
  return [...installedAt, ...ignoredAt, ...(yield* git.submoduleTimes(loop))].some(between) ? [] : flips
})
