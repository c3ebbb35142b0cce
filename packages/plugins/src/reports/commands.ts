/** The offered commands as a report shows them: with a label, and entering the project's folder first. */
import type { LoopView, ReportView } from "@hermes-loop/core/plugin/view.ts"
import type { Words } from "../words/reports/index.ts"
import { answersTo, boundToShown, loopOffers, type Offer, quote } from "./offers.ts"

export interface Command {
  readonly label: string
  /** What goes before `line`, so that it runs in the right folder wherever it is pasted. */
  readonly enter?: string
  readonly line: string
  /** A warning. */
  readonly note?: string
  readonly hint?: string
}

export const inProject = ({ project }: Pick<LoopView, "project">, command: Command): Command => ({
  ...command,
  enter: `cd ${quote(project)} && `,
})

export const waysOn = (loop: LoopView, { commands: words }: Words): Command[] =>
  boundToShown(loop, answersTo).map(({ name, line }) => inProject(loop, { label: words[name], line }))

const noteOn = (name: Offer["name"], loop: ReportView, { commands: words }: Words): string | undefined => {
  if (name === "merge" && loop.baseBranch === null) return words.detached
  if (name !== "discard") return undefined
  if (loop.commits.length === 0) return words.noCommit
  return loop.review.some(({ kind }) => kind === "uncommitted-work") ? words.ownWork : undefined
}

export const commands = (loop: ReportView, words: Words): Command[] =>
  boundToShown(loop, loopOffers).map(({ name, line, isBound }) =>
    inProject(loop, {
      label: words.commands[name],
      line,
      note: noteOn(name, loop, words),
      hint: name === "merge" && isBound ? words.commands.onlyJudged : undefined,
    }),
  )
