/** The one command that hands a refused proposal back to a loop's agent. */

import { existsSync } from "node:fs"
import * as Effect from "effect/Effect"
import { branchOf, folderOf, type Loop, maxIterOf } from "../domain/loop.ts"
import { clip, commandLine, oneLine, shellQuote } from "../domain/text.ts"
import { onItsBranch } from "../domain/view.ts"
import type { Steps } from "../services/program.ts"
import { currentBranch } from "../services/project.ts"
import { proposalWords } from "../words/proposal.ts"

const ITERATIONS = 3

/** `toMerge` are the branches that the loop's own lacks, and that the trouble comes from. */
export const handOver = Effect.fnUntraced(function* (
  loop: Loop,
  trouble: string,
  toMerge: readonly string[],
): Steps<string, never> {
  const say = proposalWords(loop.contract.lang)
  const folder = folderOf(loop)
  // A headless agent cannot merge, so its loop does. One that steps is the person's own.
  const merge = loop.driver ? "" : toMerge.map((branch) => `git merge ${shellQuote(branch)}`).join("; ")
  const note = [...(merge ? [say.mergeFirst(merge), say.mendIt] : [say.mendOnly]), clip(oneLine(trouble), 1200)].join(
    " ",
  )
  const needed = loop.iterations.length + ITERATIONS
  const resume = commandLine(
    "resume",
    loop.id,
    ...(loop.driver ? toMerge.flatMap((branch) => ["--merge", branch]) : []),
    ...(needed > maxIterOf(loop) ? ["--max-iter", String(needed)] : []),
    "--note",
    note,
  )
  if (!existsSync(folder) || (yield* currentBranch(folder)) === branchOf(loop)) return resume
  return onItsBranch({ branch: branchOf(loop), worktree: loop.worktree }, resume)
})
