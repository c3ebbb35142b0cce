/** What every form of a plan's report says, and the terminal too. */

import type { Lang } from "@hermes-loop/core/plugin/exec.ts"
import type { PlanView, TaskView } from "@hermes-loop/core/plugin/plan-view.ts"
import type { ReviewItem } from "@hermes-loop/core/plugin/view.ts"
import { wordsFor } from "../../words/reports/index.ts"
import { planWords, taskNumber } from "../../words/reports/plan.ts"
import { STATES } from "../../words/reports/states.ts"
import type { Command } from "../commands.ts"
import { dollars, duration, sum } from "../figures.ts"
import { boundToShown, type Offer, planOffers } from "../offers.ts"
import type { Tone } from "../verdict.ts"

export interface Headline {
  readonly text: string
  readonly tone: Tone
}

/** Without the number that the plan's file gave it, where that only repeats its place. */
export const titleOf = ({ n, title }: TaskView): string => title.replace(taskNumber(n), "")

export const isPending = ({ loop }: TaskView): boolean => loop?.outcome.kind === "approval"

export const awaitsApproval = ({ outcome }: PlanView): boolean => outcome.kind === "approval"

export const outcomeOf = ({ loop, done, heldUpBy, byPerson }: TaskView, lang: Lang): Headline => {
  const words = planWords(lang)
  if (loop) return { text: STATES[lang].short[loop.outcome.kind], tone: loop.outcome.tone }
  if (heldUpBy.length > 0) return { text: words.heldUp(heldUpBy.join(", ")), tone: "warn" }
  if (done) return { text: words.outcome.ticked, tone: "calm" }
  return { text: words.outcome[byPerson ? "byPerson" : "queued"], tone: "calm" }
}

/** What no agent did: the person's own steps, tasks that changed nothing, and the parts of the file that are in no task. */
export const leftOver = ({
  tasks,
  unread,
  lang,
}: PlanView): { readonly title: string; readonly items: readonly string[] }[] => {
  const words = planWords(lang)
  const manual = tasks.flatMap(({ n, manual }) => manual.map((step) => `${words.task(n)}: ${step}`))
  const unchanged = tasks.flatMap((task) => (task.unchangedOnWord ? `${words.task(task.n)}: ${titleOf(task)}` : []))
  return [
    { title: words.manual, items: manual },
    { title: words.unchanged, items: unchanged },
    { title: words.unread, items: unread },
  ].filter(({ items }) => items.length > 0)
}

export const headlineOf = ({ outcome, lang }: PlanView): Headline => ({
  text: STATES[lang].headline[outcome.kind],
  tone: outcome.tone,
})

/** It stopped short, awaits an answer, or has a result that there is reason to doubt. */
export const needsLook = ({ loop, done }: TaskView): boolean => {
  if (!loop || loop.outcome.kind === "discarded") return false
  if (loop.finishReason === null) return loop.state === "interrupted"
  return !done || loop.outcome.tone === "warn"
}

/** Why a task needs a look. */
export const whyOf = ({ loop, done }: TaskView): string => {
  if (loop?.outcome.kind === "drifted" || loop?.outcome.kind === "outdated") return loop.branchState?.text ?? ""
  return (done ? loop?.proofDetail : loop?.finishDetail) ?? ""
}

/** What the tasks' own reports list under "Look at before merging". */
export const flaggedIn = ({ tasks }: PlanView): (ReviewItem & { readonly task: TaskView })[] =>
  tasks.flatMap((task) => (task.loop?.review ?? []).map((item) => ({ ...item, task })))

export const progressOf = ({ tasks, lang }: PlanView): string =>
  planWords(lang).done(tasks.filter(({ done }) => done).length, tasks.length)

const whatToLookAt = (plan: PlanView): string | false => {
  const words = planWords(plan.lang)
  if (plan.discarded) return words.discarded
  const count = plan.tasks.filter(needsLook).length
  if (count > 0) return words.needLook(count)
  const flagged = flaggedIn(plan).length
  if (flagged > 0) return words.flagged(flagged)
  const vouched = sum(plan.tasks, ({ loop }) => loop?.vouchedCount ?? 0)
  if (vouched > 0) return words.vouched(vouched)
  const isAllRead = plan.tasks.every(({ loop }) => !loop || loop.review)
  return plan.finishReason === "goal-met" && isAllRead && leftOver(plan).length === 0 && words.nothingFlagged
}

export const adviceOf = (plan: PlanView): string =>
  [`${progressOf(plan)}.`, whatToLookAt(plan), plan.branchState?.text].filter(Boolean).join(" ")

/** The most telling figure that is known, and the time. */
export const costOf = (
  { seconds, tokens, costUsd }: Pick<PlanView, "seconds" | "tokens" | "costUsd">,
  lang: Lang,
): string => {
  const words = wordsFor(lang)
  const spent = costUsd !== null ? dollars(costUsd) : tokens !== null && words.tokens(tokens)
  return [spent, duration(seconds, words)].filter(Boolean).join(" · ")
}

/** Give it the plan as the core gave it: a name that was made visible would name something else. */
export const commandsOf = (plan: PlanView, offers: readonly Offer[] = planOffers(plan)): Command[] => {
  const labels = { ...wordsFor(plan.lang).commands, yes: planWords(plan.lang).approveAll }
  return offers.map(({ name, line, isBound }) => ({
    label: labels[name],
    line,
    hint: name === "merge" && isBound ? labels.onlyJudged : undefined,
  }))
}

export const reportCommandsOf = (plan: PlanView): Command[] => commandsOf(plan, boundToShown(plan, planOffers))
