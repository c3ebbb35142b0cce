/** Takes a loop's baseline: where it starts from, and what the checks say there. */

import { existsSync, lstatSync, readdirSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { checkOf } from "../domain/check.ts"
import { LoopError } from "../domain/errors.ts"
import type { Event, Ledger } from "../domain/events.ts"
import type { Loop } from "../domain/loop.ts"
import { clip, oneLine } from "../domain/text.ts"
import { candidateOf } from "../gate/candidate.ts"
import { runInPlace } from "../iteration/evidence.ts"
import { Git } from "../services/Git.ts"
import { type Head, headOf, keepStart, refuseHalfMerged } from "../services/git/branch.ts"
import { beginTracking, forgetOutput } from "../services/git/content.ts"
import { onDisk, type Repo } from "../services/git/repo.ts"
import type { Program, ScopedProgram } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import type { Outcome } from "../services/verification/round.ts"
import { rememberIgnored } from "../services/workspace/ignored.ts"

export interface Baseline {
  readonly event: Extract<Event, { type: "measured" }>
  readonly ledger: Ledger
}

const isVast = (repo: Repo): boolean => {
  let [files, bytes] = [100_000, 2 * 1024 ** 3]
  const pending = [repo.dir]
  for (let path = pending.pop(); path !== undefined && files > 0 && bytes > 0; path = pending.pop()) {
    const stat = lstatSync(path)
    files -= 1
    bytes -= stat.size
    if (stat.isDirectory() && !repo.toolchain.kindOf(path))
      for (const name of readdirSync(path)) pending.push(join(path, name))
  }
  return files <= 0 || bytes <= 0
}

/** Outside git the content is copied to be tracked, and the folder may well be someone's home. */
const refuseVastFolder = Effect.fnUntraced(function* (repo: Repo): Program<void> {
  if (existsSync(join(repo.dir, ".gitignore")) || !(yield* onDisk(() => isVast(repo)))) return
  return yield* new LoopError({
    message: `${repo.dir} is not a git repository, and is past the limit of 100,000 files or 2 GiB for such a folder.`,
    remedy: "Run it in the project's own folder, or list what is not source in a .gitignore.",
  })
})

export const baselineOf = (loop: Loop, outcomes: readonly Pick<Outcome, "source" | "evidence">[]): Baseline => ({
  ledger: Object.fromEntries(outcomes.map(({ source, evidence }) => [source.name, evidence])),
  event: {
    type: "measured",
    worktree: loop.worktree,
    origin: loop.origin,
    sources: outcomes.map(({ source }) => ({ name: source.name, command: source.command ?? null })),
    baseline: outcomes.map((outcome) => checkOf(outcome)),
  },
})

/** A condition's command may well be the very thing that the agent is to write. */
export const refuseUnstartable = (loop: Loop, outcomes: readonly Outcome[]): Effect.Effect<void, LoopError> => {
  const isCondition = (name: string): boolean => loop.conditions.some(({ check }) => check?.name === name)
  const broken = outcomes.find(
    ({ source, trouble }) => trouble === "not-found" && !source.advisory && !isCondition(source.name),
  )
  if (!broken) return Effect.void
  const { source, evidence } = broken
  const said = clip(oneLine(`${evidence.summary} ${evidence.output?.slice(-300) ?? ""}`), 500)
  return Effect.fail(
    new LoopError({
      message: `The check "${source.name}"${source.command ? ` (${source.command})` : ""} cannot start: ${said}`,
      remedy: `Correct the command, or install what it needs${loop.worktree ? " in the worktree with --setup" : ""}.`,
    }),
  )
}

/** Starts tracking the working folder, and gives the loop with that as its origin. */
export const track = Effect.fnUntraced(function* (loop: Loop): Program<{ loop: Loop; head: Head }> {
  const git = yield* Git
  const repo = git.repo(loop)
  yield* repo.real ? refuseHalfMerged(repo) : refuseVastFolder(repo)
  const commit = repo.real ? (yield* headOf(repo)).commit : null
  yield* beginTracking(repo, commit)
  const { tree, head } = yield* git.look(loop)
  return {
    loop: {
      ...loop,
      tree,
      origin: { ...loop.origin, branch: loop.origin.branch ?? head.branch, commit, tree },
    } satisfies Loop,
    head,
  }
})

export const takeBaseline = Effect.fnUntraced(function* (
  untracked: Loop,
): ScopedProgram<{ loop: Loop; outcomes: readonly Outcome[] }> {
  const [git, { mask }] = [yield* Git, yield* Redaction]
  const { loop, head } = yield* track(untracked)
  const repo = git.repo(loop)
  const { now, rewritten } = yield* runInPlace(yield* candidateOf({ ...loop, sources: [] }, {}, loop.tree))
  const uncommitted = loop.tree !== head.tree
  if (uncommitted) yield* forgetOutput(repo)
  const tree = uncommitted || rewritten.length > 0 ? (yield* git.look(loop)).tree : loop.tree
  yield* rememberIgnored(repo, mask)
  const dirty = repo.real && (yield* keepStart(repo, head, tree))
  return { loop: { ...loop, tree, origin: { ...loop.origin, tree, dirty } } satisfies Loop, outcomes: now.outcomes }
}, Effect.scoped)
