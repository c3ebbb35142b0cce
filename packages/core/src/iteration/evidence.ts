/** Checkpoints the working folder and gathers fresh evidence on that very content. */
import { statSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { type Check, checkOf } from "../domain/check.ts"
import type { Failure } from "../domain/errors.ts"
import { folderOf, type Loop } from "../domain/loop.ts"
import { messages } from "../domain/messages.ts"
import { flipped } from "../domain/progress.ts"
import { someOf } from "../domain/text.ts"
import { allHold, type Candidate, candidateOf, type Run } from "../gate/candidate.ts"
import { precedes, strayFiles } from "../gate/rules/clean-checkout.ts"
import { type Content, Git } from "../services/Git.ts"
import { fields } from "../services/git/run.ts"
import type { Program, ScopedProgram } from "../services/program.ts"
import { Storage } from "../services/Storage.ts"

export interface Gathered {
  readonly candidate: Candidate
  readonly now: Run
  readonly checks: readonly Check[]
  /** The content, with HEAD at its checkpoint. */
  readonly content: Content
  readonly unchecked: readonly string[]
}

export const checksOf = (candidate: Candidate, run: Run): Check[] =>
  run.outcomes.map((outcome) => checkOf(outcome, candidate.tolerates(outcome)))

/**
 * With changed tests and changed ignored files, the gate could need three replays. Making the clean checkout the
 * fresh run itself keeps that to two.
 */
const cleanFirst = Effect.fnUntraced(function* (candidate: Candidate): Program<Run | undefined> {
  if (candidate.sources.length === 0 || (yield* candidate.compare).harness().length === 0) return undefined
  if ((yield* strayFiles(candidate, Number.POSITIVE_INFINITY)).length === 0) return undefined
  const clean = yield* candidate.cleanRun
  return allHold(candidate, clean) ? clean : undefined
})

interface InPlace {
  readonly now: Run
  /** The content that the checks rewrote. */
  readonly rewritten: readonly string[]
}

/** The files that the checks wrote are set apart even if the run is cut short. */
export const runInPlace = Effect.fnUntraced(function* (candidate: Candidate): Effect.fn.Return<InPlace, Failure> {
  const now = yield* Effect.onInterrupt(candidate.run(candidate.sources), () => Effect.ignore(candidate.settle))
  return { now, rewritten: candidate.sources.length > 0 ? yield* candidate.settle : [] }
})

const dirtySubmodules = Effect.fnUntraced(function* (loop: Loop): Program<string[]> {
  if (Bun.file(join(folderOf(loop), ".gitmodules")).size === 0) return []
  const paths = fields(
    yield* (yield* Git).repo(loop).runPrivate(["diff-files", "-z", "--name-only", "--ignore-submodules=untracked"]),
  )
  return paths.length > 0 ? [messages(loop.contract.lang).unchecked.submodules(someOf(paths))] : []
})

export const gatherEvidence = Effect.fnUntraced(function* (
  loop: Loop,
  seen: Content,
  subject: string,
  atGate: (candidate: Candidate, run: Run) => boolean,
  claimed: boolean,
): ScopedProgram<Gathered> {
  const git = yield* Git
  const ledger = yield* (yield* Storage).ledger(loop.id)
  const checkpoint = Effect.fnUntraced(function* (
    content: Content,
  ): ScopedProgram<Pick<Gathered, "candidate" | "content">> {
    const head = { ...content.head, commit: yield* git.commit(loop, content, subject) }
    return { candidate: yield* candidateOf(loop, ledger, content.tree), content: { ...content, head } }
  })

  let { candidate, content } = yield* checkpoint(seen)
  const clean = claimed ? yield* cleanFirst(candidate) : undefined
  let { now, rewritten }: InPlace = clean ? { now: clean, rewritten: [] } : yield* runInPlace(candidate)
  const unchecked: string[] = []
  // A formatter or generator among the checks changes the content, and the gate must see a run on the result.
  for (let reruns = 0; rewritten.length > 0; reruns++) {
    const after = yield* git.look(loop)
    if (after.tree === content.tree) break
    const needsRerun = atGate(candidate, now)
    ;({ candidate, content } = yield* checkpoint(after))
    if (needsRerun && reruns > 0) unchecked.push(messages(loop.contract.lang).unchecked.restless(someOf(rewritten)))
    if (!needsRerun || reruns > 0) break
    ;({ now, rewritten } = yield* runInPlace(candidate))
  }
  if (claimed) unchecked.push(...(yield* dirtySubmodules(loop)))
  return { candidate, now, checks: checksOf(candidate, now), content, unchecked }
})

/** What flipped since the last run on the same content, unless an ignored file or a dependency changed in between. */
export const newlyFlaky = Effect.fnUntraced(function* (
  loop: Loop,
  { candidate, checks, content, now }: Gathered,
): Program<string[]> {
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
  return [...installedAt, ...[...files.values()].map(({ changedAt }) => changedAt)].some(between) ? [] : flips
})
