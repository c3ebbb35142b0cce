/** The checks and the checkouts of a proposal. */

import { existsSync } from "node:fs"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Check } from "../domain/check.ts"
import { folderOf, type Loop } from "../domain/loop.ts"
import { type Candidate, candidateOf } from "../gate/candidate.ts"
import { checksOf } from "../iteration/evidence.ts"
import { Registry } from "../plugin/Registry.ts"
import type { Steps } from "../services/program.ts"
import type { Shell } from "../services/Shell.ts"
import { Storage } from "../services/Storage.ts"
import type { Toolchain } from "../services/Toolchain.ts"
import { Verification } from "../services/Verification.ts"
import type { Workspace } from "../services/Workspace.ts"

/** A check, with what a reviewer would know it by. A holdout has no command, as that is hidden too. */
export interface Ran extends Check {
  readonly command?: string | undefined
  readonly condition?: string | undefined
  readonly isHidden?: boolean
}

/** The loop is over, so what git ignores is borrowed as it is now, from the project if the worktree is gone. */
export const candidateFor = Effect.fnUntraced(function* (
  loop: Loop,
  tree: string,
): Steps<Candidate, Shell | Storage | Toolchain | Verification | Workspace | Scope.Scope> {
  const storage = yield* Storage
  const placed = existsSync(folderOf(loop)) ? loop : { ...loop, worktree: null }
  return yield* candidateOf(placed, yield* storage.ledger(loop.id), tree)
})

/**
 * Every check that blocks a claim, but for the reviewer and its like, which cost money and judge no merge. Without `shared`,
 * only the commands of the loop's own conditions.
 */
export const runChecks = Effect.fnUntraced(function* (
  candidate: Candidate,
  shared: boolean,
): Steps<Ran[], Registry | Verification> {
  const { loop } = candidate
  const registry = yield* Registry
  const verification = yield* Verification
  const finals = verification
    .claimSources(loop)
    .filter(({ command }) => command && loop.contract.final.includes(command))
  const sources = [...candidate.sources.filter(({ advisory }) => !advisory), ...finals].filter(
    ({ name }) => shared || loop.conditions.some(({ check }) => check?.name === name),
  )
  const holdouts = shared ? verification.holdouts(loop) : []
  if (sources.length + holdouts.length === 0) return []
  const all = checksOf(candidate, yield* candidate.lab.run({ sources: [...sources, ...holdouts], ignored: "new" }))
  const seen = all.slice(0, sources.length)
  for (const check of seen) yield* registry.emit(loop, { type: "check-finished", check })
  // What this says goes to the agent, who must never see into a holdout.
  const hidden = all.slice(sources.length).map(
    ({ name, status, tolerated }): Ran => ({
      isHidden: true,
      name,
      status,
      tolerated,
      summary: status,
      metrics: {},
      failing: [],
    }),
  )
  const named = seen.map((check) => ({
    ...check,
    command: sources.find(({ name }) => name === check.name)?.command ?? undefined,
    condition: loop.conditions.find((condition) => condition.check?.name === check.name)?.text,
  }))
  return [...named, ...hidden]
})
