/** A moved base. Other people's commits become part of the start, and the agent's never do. */
import * as Effect from "effect/Effect"
import { lastCommit } from "../../domain/branch.ts"
import type { Origin } from "../../domain/events.ts"
import { branchOf, type Loop } from "../../domain/loop.ts"
import { describeCommits, keepTree } from "./branch.ts"
import { commitTree } from "./commits.ts"
import { arrivedWhileDriven, baseTips, commitsIn, linesOf, splitAtSpace } from "./driving.ts"
import { headOf } from "./head.ts"
import { branchRef, type Change, changesBetween, type GitSteps, type Repo, treeChanges } from "./repo.ts"
import { git } from "./run.ts"
import { withChanges, withEntries } from "./trees.ts"

export interface MovedBase {
  /** `hash subject` of what came in from the base branch. */
  readonly commits: readonly string[]
  /** The new start, and the last checkpoint's changes on it. Absent where the commits may be the agent's. */
  readonly to?: { readonly origin: Origin; readonly tree: string }
}

/** The reflog subjects of a commit that was made in this checkout, and of one that came from a remote. */
const MADE = /^(commit|cherry-pick|revert|am|hermes-loop$)|Merge made/
const FETCHED = /^(fetch|pull)/

/** The commits that a ref came to by one of these actions. */
const reflog = Effect.fnUntraced(function* (cwd: string, ref: string, action: RegExp): GitSteps<string[]> {
  const lines = yield* linesOf(
    git(["log", "--walk-reflogs", "--no-show-signature", "--format=%H %gs", ref, "--"], { cwd }),
  )
  return lines.map(splitAtSpace).flatMap(([commit, subject]) => (action.test(subject) ? commit : []))
})

/** Whether the loop's own work is among `commits`: as its commits, as copies of them, or as the same edits. */
const holdsOwnWork = Effect.fnUntraced(function* (
  repo: Repo,
  loop: Loop,
  start: string,
  fork: string,
  commits: readonly string[],
): GitSteps<boolean> {
  const own = new Set(yield* reflog(repo.dir, branchRef(repo), MADE))
  if (commits.some((commit) => own.has(commit))) return true
  if (yield* repo.run(["rev-list", "-1", `--grep=Hermes-Loop: ${loop.id}`, fork, `^${start}`, "--"])) return true
  const edit = ({ path, after }: Change): string => `${after.oid} ${path}`
  const edits = new Set((yield* treeChanges(repo, loop.origin.tree, loop.tree)).map(edit))
  return (yield* changesBetween(repo, start, fork)).some((change) => edits.has(edit(change)))
})

/** Whether git's logs show all of these to have been fetched, or made in the person's checkout beside a worktree. */
const cameFromElsewhere = Effect.fnUntraced(function* (
  repo: Repo,
  loop: Loop,
  refs: readonly string[],
  commits: readonly string[],
): GitSteps<boolean> {
  const madeHere = new Set(yield* reflog(repo.dir, "HEAD", MADE))
  if (commits.some((commit) => madeHere.has(commit))) return false
  const remotes = refs.filter((ref) => ref.startsWith("refs/remotes/"))
  const fetched = yield* Effect.forEach(remotes, (ref) => reflog(repo.dir, ref, FETCHED))
  const persons = loop.worktree
    ? yield* reflog(loop.project, "HEAD", new RegExp(`${MADE.source}|^(merge|pull|rebase)`))
    : []
  return (yield* commitsIn(repo, commits, [...fetched.flat(), ...persons])).length === 0
})

/**
 * The newest commit of the base that the loop's branch has, or undefined if that is still the start. Where it has both
 * unpushed commits and a remote's, or a plan's earlier tasks and the base's commits, this makes a merge of the two.
 */
const forkOf = Effect.fnUntraced(function* (
  repo: Repo,
  start: string,
  tip: string,
  bases: readonly string[],
): GitSteps<string | undefined> {
  const forks = yield* linesOf(repo.run(["merge-base", "--all", tip, start, ...bases], { mayBeEmpty: true }))
  if ((yield* commitsIn(repo, forks, [start])).length === 0) return undefined
  if (forks.length !== 2) return forks[0]
  const [tree, ...conflicts] = yield* linesOf(
    repo.run(["merge-tree", "--write-tree", "--name-only", "--no-messages", ...forks], {
      mayBeEmpty: true,
      config: ["core.quotePath=false"],
    }),
  ).pipe(
    // Before 2.38, git cannot merge without a checkout.
    Effect.catchIf(
      ({ message }) => /usage|unknown rev/.test(message),
      () => Effect.succeed([]),
    ),
  )
  if (!tree || (conflicts.length > 0 && !forks.includes(start))) return undefined
  // How a conflict is settled is the agent's work, so such a file stays as it was at the start.
  const inConflict = conflicts.length > 0 ? yield* changesBetween(repo, start, tree) : []
  const asBefore = inConflict
    .filter(({ path }) => conflicts.includes(path))
    .map(({ path, before }) => [path, before] as const)
  const merged = asBefore.length > 0 ? yield* withEntries(repo, tree, asBefore) : tree
  return yield* commitTree(repo, merged, forks, `hermes-loop: base of ${repo.id}`)
})

/** Undefined unless the loop's branch has taken in commits of its base. An ordinary iteration asks git nothing here. */
export const movedBase = Effect.fnUntraced(function* (repo: Repo, loop: Loop): GitSteps<MovedBase | undefined> {
  const { origin } = loop
  const { branch, commit: tip } = yield* headOf(repo)
  if (!origin.commit || !tip || branch !== branchOf(loop) || tip === lastCommit(loop)) return undefined
  const bases = yield* baseTips(repo, origin)
  if ([...bases.values()].every((base) => base === origin.commit)) return undefined
  const fork = yield* forkOf(repo, origin.commit, tip, [...bases.values()])
  if (!fork) return undefined

  const hashes = yield* commitsIn(repo, [fork], [origin.commit])
  const commits = yield* describeCommits(repo, ["--no-merges", fork, `^${origin.commit}`])
  if (yield* holdsOwnWork(repo, loop, origin.commit, fork, hashes)) return { commits }
  const arrived = new Set(yield* arrivedWhileDriven(repo, origin))
  const doubtful = hashes.filter((hash) => arrived.has(hash))
  if (doubtful.length > 0 && !(yield* cameFromElsewhere(repo, loop, [...bases.keys()], doubtful))) return { commits }

  const tree = yield* withChanges(repo, origin.tree, origin.commit, fork)
  yield* keepTree(repo, `base-${fork.slice(0, 7)}`, tree, [fork])
  const carried = yield* withChanges(repo, tree, origin.tree, loop.tree)
  yield* keepTree(repo, "end", carried, [])
  return { commits, to: { origin: { ...origin, commit: fork, tree }, tree: carried } }
})

/** The commits in the start that reached the base while an agent ran. Git's logs, which it could forge, say they are others'. */
export const takenOnTrust = Effect.fnUntraced(function* (repo: Repo, { origin }: Loop): GitSteps<string[]> {
  const arrived = yield* arrivedWhileDriven(repo, origin)
  if (arrived.length === 0 || !origin.commit) return []
  const outside = new Set(yield* commitsIn(repo, arrived, [origin.commit]))
  const inside = arrived.filter((hash) => !outside.has(hash)).slice(0, 50)
  return inside.length > 0 ? yield* describeCommits(repo, ["--no-walk", "--ignore-missing", ...inside]) : []
})
