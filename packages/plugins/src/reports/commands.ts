/** The commands that a person copies from a report. Each enters the project's folder first. */
import type { ReportView } from "@hermes-loop/core/plugin/view.ts"
import type { Words } from "../words/reports/index.ts"
import { UNSEEN, visible } from "./text.ts"

export interface Command {
  readonly label: string
  /** What goes before `line`, so that it runs in the right folder wherever it is pasted. */
  readonly enter?: string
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

const inProject = ({ project }: ReportView, list: readonly (Command | false)[]): Command[] =>
  list.flatMap((command) => (command ? { ...command, enter: `cd ${quote(project)} && ` } : []))

/**
 * The answers to a stop. This and `commands` take the loop as the core gave it: a name that was made visible would name
 * something else.
 */
export const waysOn = (loop: ReportView, { commands: words }: Words): Command[] => {
  const { answers, resumeCommand } = loop
  if (!answers)
    return inProject(loop, [resumeCommand !== null && { label: words.resume, line: visible(resumeCommand) }])
  return inProject(loop, [
    { label: words.yes, line: visible(answers.yes) },
    { label: words.no, line: visible(answers.no) },
  ])
}

export const commands = (loop: ReportView, { commands: words }: Words): Command[] => {
  const { state, branchState } = loop
  if (branchState && branchState.state !== "open" && branchState.state !== "renamed") return []
  const branch = branchState?.name ?? loop.branch
  const unjudged = branchState?.unjudged.length ? words.unjudged : undefined
  const id = quote(loop.id)
  const hasWork = branch !== null && loop.commits.length > 0
  const done = hasWork && loop.finishReason === "goal-met"
  // An iteration that changed nothing still leaves the branch, and its worktree.
  const leftBehind = hasWork || (branch !== null && loop.iterations.length > 0 && loop.baseCommit !== null)
  const holdsOwnWork = loop.review.some((item) => item.kind === "uncommitted-work")
  return inProject(loop, [
    hasWork && { label: words.review, line: review(loop, branch) },
    (state === "running" || state === "waiting") && { label: words.follow, line: `hermes-loop logs ${id} -f` },
    state !== "finished" && { label: words.stop, line: `hermes-loop stop ${id}` },
    done && {
      label: words.merge,
      line: merge(loop, branch),
      note: loop.baseBranch === null ? words.detached : unjudged,
    },
    done &&
      loop.baseBranch !== null &&
      loop.baseCommit !== null && { label: words.propose, line: `hermes-loop propose ${id}` },
    state === "finished" &&
      leftBehind && {
        label: words.discard,
        line: `hermes-loop discard ${id}`,
        note: !hasWork ? words.noCommit : holdsOwnWork ? words.ownWork : undefined,
      },
  ])
}
