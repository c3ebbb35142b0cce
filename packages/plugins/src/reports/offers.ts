/** The commands that work on a loop or a plan as it stands. The terminal and every report offer these, and no others. */
import type { PlanView } from "@hermes-loop/core/plugin/plan-view.ts"
import type { LoopView, ReportView } from "@hermes-loop/core/plugin/view.ts"
import { UNSEEN, visible } from "./text.ts"

export interface Offer {
  readonly name:
    | "review"
    | "merge"
    | "propose"
    | "exam"
    | "yes"
    | "no"
    | "resume"
    | "follow"
    | "stop"
    | "discard"
    | "restore"
    | "plan"
  readonly line: string
  /** It names the judged commit, and not the branch. */
  readonly isBound?: boolean
}

type Work = Pick<LoopView, "id" | "branch" | "branchState" | "baseBranch" | "baseCommit">
type Candidates = Partial<Record<Offer["name"], string | false | null | undefined>>

const octal = (char: string): string =>
  [...Buffer.from(char)].map((byte) => `\\${byte.toString(8).padStart(3, "0")}`).join("")

/** One shell word. Characters that cannot be shown are spelled in `$'…'`, so what is seen is what runs. */
export const quote = (word: string): string => {
  if (/^[\w./:@+-]+$/.test(word)) return word
  const spelled = (char: string): string => `'$'${octal(char)}''`
  return `'${word
    .replaceAll("'", "'\\''")
    .replace(UNSEEN, spelled)
    .replace(/[\t\n]/g, spelled)}'`
}

const offered = (candidates: Candidates): Offer[] =>
  Object.entries(candidates).flatMap(([name, line]) =>
    line ? { name: name as Offer["name"], line: visible(line) } : [],
  )

const stateOf = ({ branchState }: Work): NonNullable<Work["branchState"]>["state"] => branchState?.state ?? "open"

/** The branch that holds the work, unless that is merged or gone. */
const standingBranch = (work: Work): string | null =>
  ["open", "renamed", "rewritten"].includes(stateOf(work)) ? (work.branchState?.name ?? work.branch) : null

const isAsJudged = (work: Work): boolean => stateOf(work) !== "rewritten" && !work.branchState?.unjudged.length

const review = ({ baseBranch, baseCommit }: Work, branch: string): string => {
  if (baseCommit === null) return `git log --patch ${quote(branch)}`
  if (baseBranch === null) return `git diff ${quote(baseCommit.slice(0, 12))} ${quote(branch)}`
  return `git diff ${quote(`${baseBranch}...${branch}`)}`
}

const merge = ({ baseBranch, baseCommit }: Work, branch: string): string => {
  if (baseBranch === null) return `git merge ${quote(branch)}`
  // A base branch without a commit does not exist yet.
  if (baseCommit === null) return `git switch -c ${quote(baseBranch)} ${quote(branch)}`
  return `git switch ${quote(baseBranch)} && git merge ${quote(branch)}`
}

const waysToTakeIn = (work: Work, branch: string): Candidates => ({
  merge: merge(work, branch),
  propose: work.baseBranch !== null && work.baseCommit !== null && `hermes-loop propose ${quote(work.id)}`,
})

const restore = ({ branch, branchState }: Pick<Work, "branch" | "branchState">): string | null => {
  const ref = branchState?.state === "discarded" ? branchState.name : null
  return ref && branch && `git branch ${quote(branch)} ${quote(ref)}`
}

/** The short name of the commit that holds what was judged. */
export const judgedCommit = ({ branchState }: Work): string | undefined => branchState?.commit?.slice(0, 12)

/**
 * A report may be read long after it was written, so its commands name what it shows: the commit in place of the branch, and
 * the digest of the changes to approve.
 */
export const boundToShown = <View extends LoopView | PlanView>(
  view: View,
  offersOf: (view: View) => Offer[],
): Offer[] => {
  const { branchState, approval } = view
  const commit = standingBranch(view) && isAsJudged(view) && judgedCommit(view)
  const offers = offersOf(commit ? { ...view, branchState: { ...branchState, name: commit } } : view)
  return offers.map(({ name, line }) => ({
    name,
    isBound: Boolean(commit),
    line: name === "yes" && approval?.state === "pending" ? `${line} --digest ${quote(approval.digest)}` : line,
  }))
}

/** The answers to a stop. Give all of these the view as core gave it: a name that was made visible names something else. */
export const answersTo = (loop: LoopView): Offer[] => {
  // Later tasks may overtake one that stopped short, and then only its plan knows how to go on.
  if (loop.plan?.kind === "file" && loop.resumeCommand && loop.approval?.state !== "pending")
    return offered({ plan: `hermes-loop status ${quote(loop.plan.id)}` })
  return offered(loop.answers ?? { resume: stateOf(loop) !== "gone" && loop.resumeCommand })
}

export const loopOffers = (loop: LoopView & Partial<Pick<ReportView, "commits">>): Offer[] => {
  const { state, iterations } = loop
  const id = quote(loop.id)
  const hasCommits = loop.commits ? loop.commits.length > 0 : iterations.some(({ commit }) => commit)
  const branch = standingBranch(loop)
  // The base of such a task is the task before it, so only its plan can be merged or discarded.
  const isInChain = loop.plan?.kind === "file"
  const isReady = hasCommits && loop.finishReason === "goal-met" && isAsJudged(loop) && !isInChain
  // An iteration that changed nothing still leaves the branch, and its worktree.
  const leftBranch = branch !== null && (hasCommits || (iterations.length > 0 && loop.baseCommit !== null))
  return offered({
    review: hasCommits && branch && review(isInChain ? { ...loop, baseBranch: null } : loop, branch),
    follow: (state === "running" || state === "waiting") && `hermes-loop logs ${id} -f`,
    stop: state !== "finished" && `hermes-loop stop ${id}`,
    ...(isReady && branch && waysToTakeIn(loop, branch)),
    exam: branch && loop.examDetail.takeCommand,
    discard: state === "finished" && leftBranch && !isInChain && `hermes-loop discard ${id}`,
    restore: restore(loop),
  })
}

export const planOffers = (plan: PlanView): Offer[] => {
  const id = quote(plan.id)
  const loops = plan.tasks.flatMap(({ loop }) => loop ?? [])
  if (plan.discarded) {
    // The last task of a file holds those before it.
    const kept = plan.kind === "file" ? loops.slice(-1) : loops
    return kept.flatMap((loop) => offered({ restore: restore(loop) }))
  }
  const kinds = loops.map(({ outcome }) => outcome.kind)
  const isDriven = plan.state === "running" || plan.state === "waiting"
  const branch = standingBranch(plan)
  const hasBranches = loops.some((loop) => loop.branch) && (plan.kind === "folder" || branch !== null)
  const isReady = hasBranches && plan.finishReason === "goal-met" && isAsJudged(plan)
  return offered({
    yes: !isDriven && kinds.includes("approval") && !kinds.includes("outdated") && `hermes-loop approve ${id}`,
    resume: plan.resumeCommand,
    follow: isDriven && `hermes-loop wait ${id}`,
    stop: isDriven && `hermes-loop stop ${id}`,
    review: branch && review(plan, branch),
    // The goals of a folder have a branch each, which their own pages merge.
    ...(isReady && (branch ? waysToTakeIn(plan, branch) : { propose: `hermes-loop propose ${id}` })),
    discard: hasBranches && !isDriven && `hermes-loop discard ${id}`,
  })
}
