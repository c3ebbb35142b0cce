/** What each commit of a proposal will hold. */

import * as Effect from "effect/Effect"
import { lastCommit } from "../domain/branch.ts"
import { branchOf, type Loop, offered } from "../domain/loop.ts"
import { actionsOf } from "../plan/state/standing.ts"
import { Registry } from "../plugin/Registry.ts"
import { tipOf } from "../services/branches.ts"
import { type Draft, mergeIn } from "../services/draft-branch.ts"
import type { Steps } from "../services/program.ts"
import { proposalWords } from "../words/proposal.ts"
import type { Work } from "./message.ts"

interface Step extends Work {
  readonly loop: Loop
  readonly actions: readonly string[]
  readonly summary: string | undefined
  /** The content once this loop's work is in. */
  readonly tree: string
}

/** Each loop's work on top of those before it. A loop that adds nothing has no step. */
export const stepsOf = Effect.fnUntraced(function* (
  draft: Draft,
  loops: readonly Loop[],
): Steps<{ steps: Step[]; conflict?: { loop: Loop; paths: readonly string[] } }, Registry> {
  const registry = yield* Registry
  const steps: Step[] = []
  for (const loop of loops) {
    const commit = lastCommit(loop)
    const tip = yield* tipOf(loop.project, branchOf(loop))
    if (tip && tip !== commit)
      yield* registry.tell(loop, "warning", proposalWords(loop.contract.lang).neverJudged(branchOf(loop)))
    const merged = commit && commit !== loop.origin.commit ? yield* mergeIn(draft, commit) : undefined
    if (merged && "conflicts" in merged) return { steps, conflict: { loop, paths: merged.conflicts } }
    if (!merged || merged.paths.length === 0) continue
    const mendsTests = (loop.iterations.at(-1)?.tests?.fixed.count ?? 0) > 0
    const { title, titleIsOwn, goal } = loop.contract
    steps.push({
      ...merged,
      loop,
      title,
      goal,
      offered: titleIsOwn ? undefined : offered(loop, "title"),
      summary: offered(loop, "summary"),
      actions: actionsOf(loop),
      mendsTests,
    })
  }
  return { steps }
})
