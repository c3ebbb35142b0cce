/**
 * A plan's task starts from the content that the one before ended with, whose tests have only just run. The run is kept in
 * memory alone: by the time that a plan is resumed, its dependencies may have changed.
 */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { folderOf } from "../domain/loop.ts"
import type { Candidate, Run } from "../gate/candidate.ts"
import type { Source } from "../plugin/source.ts"
import type { CheckRun } from "../services/verification/round.ts"

interface Memory {
  last?: { readonly folder: string; readonly tree: string; readonly outcomes: readonly CheckRun[] }
}

const LastRun = Context.Reference<Memory | undefined>("hermes-loop/LastRun", { defaultValue: () => undefined })

/** Within `work`, a new loop's baseline may reuse the last run in its working folder. */
export const sharingRuns = <A, E, R>(work: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.suspend(() => Effect.provideService(work, LastRun, {}))

/** `isReusable` is false for a run that changed the content under itself. */
export const rememberRun = Effect.fnUntraced(function* (
  { loop, tree }: Candidate,
  { outcomes }: Run,
  isReusable: boolean,
): Effect.fn.Return<void> {
  const memory = yield* LastRun
  if (memory) memory.last = isReusable ? { folder: folderOf(loop), tree, outcomes } : undefined
})

/**
 * The outcomes that need no new run. Only those of `--verify` commands are taken: a linter's, coverage's or a plugin's
 * depends on the baseline and on what the loop has changed.
 */
export const reusableOutcomes = Effect.fnUntraced(function* ({
  loop,
  tree,
  sources,
}: Candidate): Effect.fn.Return<CheckRun[]> {
  const last = (yield* LastRun)?.last
  if (last?.folder !== folderOf(loop) || last.tree !== tree) return []
  const isVerify = ({ name }: Source): boolean => loop.contract.verify.some((check) => check.name === name)
  return sources.filter(isVerify).flatMap((source) => {
    const earlier = last.outcomes.find(
      (outcome) => outcome.source.name === source.name && outcome.source.command === source.command,
    )
    return earlier && earlier.evidence.status !== "error" ? [{ ...earlier, source }] : []
  })
})
