/** The commands that a person copies from a report. They run in the project's folder. */
import type { ReportView } from "hermes-loop"
import { UNSEEN } from "./text.ts"
import type { Words } from "./words/index.ts"

export interface Command {
  readonly label: string
  readonly line: string
  readonly note?: string
}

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

const abbreviated = (commit: string): string => quote(commit.slice(0, 12))

const review = ({ baseBranch, baseCommit }: ReportView, branch: string): string => {
  if (baseCommit === null) return `git log --patch ${quote(branch)}`
  if (baseBranch === null) return `git diff ${abbreviated(baseCommit)} ${quote(branch)}`
  return `git diff ${quote(`${baseBranch}...${branch}`)}`
}

const merge = ({ baseBranch, baseCommit }: ReportView, branch: string): string => {
  if (baseBranch === null) return `git merge ${quote(branch)}`
  // A base branch without a commit does not exist yet.
  if (baseCommit === null) return `git switch -c ${quote(baseBranch)} ${quote(branch)}`
  return `git switch ${quote(baseBranch)} && git merge ${quote(branch)}`
}

/** Git deletes no branch that is checked out, so each way first leaves it. */
const discard = ({ baseBranch, baseCommit, worktree }: ReportView, branch: string): string => {
  const remove = `git branch -D ${quote(branch)}`
  // Not `&&`: `clean` may have removed the worktree already.
  if (worktree !== null) return `git worktree remove ${quote(worktree)}; ${remove}`
  if (baseCommit === null) return `git switch --orphan ${quote(baseBranch ?? "main")} && ${remove}`
  return `git switch ${baseBranch === null ? `--detach ${abbreviated(baseCommit)}` : quote(baseBranch)} && ${remove}`
}

/** Takes the loop as the core gave it: a name that was made visible would name something else. */
export const commands = (loop: ReportView, { commands: words }: Words): Command[] => {
  const { branch, state } = loop
  const hasWork = branch !== null && loop.commits.length > 0
  const list: Command[] = hasWork ? [{ label: words.review, line: review(loop, branch) }] : []
  if (state === "running" || state === "waiting")
    list.push({ label: words.follow, line: `hermes-loop logs ${quote(loop.id)} -f` })
  if (state !== "finished") return [...list, { label: words.stop, line: `hermes-loop stop ${quote(loop.id)}` }]
  if (branch === null) return list
  if (!hasWork) {
    // An iteration that changed nothing still leaves the branch, and its worktree.
    const leftBehind = loop.iterations.length > 0 && loop.baseCommit !== null
    return leftBehind ? [{ label: words.discard, line: discard(loop, branch), note: words.noCommit }] : []
  }

  const holdsOwnWork = loop.review.some((item) => item.kind === "uncommitted-work")
  return [
    ...list,
    { label: words.merge, line: merge(loop, branch), note: loop.baseBranch === null ? words.detached : undefined },
    { label: words.discard, line: discard(loop, branch), note: holdsOwnWork ? words.ownWork : undefined },
  ]
}
