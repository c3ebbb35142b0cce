/** What every form of a plan's report says, and the terminal too. */

import type { Lang } from "@hermes-loop/core/plugin/exec.ts"
import type { PlanView, TaskView } from "@hermes-loop/core/plugin/plan-view.ts"
import { wordsFor } from "../../words/reports/index.ts"
import { planWords, taskNumber } from "../../words/reports/plan.ts"
import { STATES } from "../../words/reports/states.ts"
import { type Command, quote } from "../commands.ts"
import { dollars, duration } from "../figures.ts"
import { visible } from "../text.ts"
import type { Tone } from "../verdict.ts"

export interface Headline {
  readonly text: string
  readonly tone: Tone
}

/** Without the number that the plan's file gave it, where that only repeats its place. */
export const titleOf = ({ n, title }: TaskView): string => title.replace(taskNumber(n), "")

export const isPending = ({ loop }: TaskView): boolean => loop?.approval?.state === "pending"

export const awaitsApproval = ({ outcome }: PlanView): boolean => outcome.kind === "approval"

export const outcomeOf = ({ loop, done, heldUpBy, byPerson }: TaskView, lang: Lang): Headline => {
  const words = planWords(lang)
  if (loop) return { text: STATES[lang].short[loop.outcome.kind], tone: loop.outcome.tone }
  if (heldUpBy.length > 0) return { text: words.heldUp(heldUpBy.join(", ")), tone: "warn" }
  if (done) return { text: words.outcome.ticked, tone: "calm" }
  return { text: words.outcome[byPerson ? "byPerson" : "queued"], tone: "calm" }
}

/** What no agent does: the person's own steps, and the parts of the file that are in no task. */
export const leftOver = ({
  tasks,
  unread,
  lang,
}: PlanView): { readonly title: string; readonly items: readonly string[] }[] => {
  const words = planWords(lang)
  const manual = tasks.flatMap(({ n, manual }) => manual.map((step) => `${words.task(n)}: ${step}`))
  return [
    { title: words.manual, items: manual },
    { title: words.unread, items: unread },
  ].filter(({ items }) => items.length > 0)
}

export const headlineOf = ({ outcome, lang }: PlanView): Headline => ({
  text: STATES[lang].headline[outcome.kind],
  tone: outcome.tone,
})

/** It stopped short, awaits an answer, or has a result that there is reason to doubt. */
export const needsLook = (task: TaskView): boolean =>
  task.loop !== null &&
  (task.loop.state === "interrupted" ||
    (task.loop.finishReason !== null &&
      (!task.done || task.loop.attention.length > 0 || task.loop.proof === "unverified")))

export const progressOf = ({ tasks, lang }: PlanView): string =>
  planWords(lang).done(tasks.filter(({ done }) => done).length, tasks.length)

export const adviceOf = (plan: PlanView): string => {
  const words = planWords(plan.lang)
  const count = plan.tasks.filter(needsLook).length
  const look =
    count > 0
      ? words.needLook(count)
      : plan.finishReason === "goal-met" && leftOver(plan).length === 0 && words.nothingFlagged
  return [`${progressOf(plan)}.`, plan.discarded ? words.discarded : look].filter(Boolean).join(" ")
}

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
export const commandsOf = (plan: PlanView): Command[] => {
  const { id, branch, baseBranch, resumeCommand, tasks, discarded, state } = plan
  const words = wordsFor(plan.lang).commands
  const isDriven = state === "running" || state === "waiting"
  const hasBranches = tasks.some(({ loop }) => loop?.branch)
  const all = [
    [planWords(plan.lang).approveAll, !isDriven && tasks.some(isPending) && `hermes-loop approve ${id}`],
    [words.resume, resumeCommand && visible(resumeCommand)],
    [words.follow, isDriven && `hermes-loop wait ${id}`],
    [words.stop, isDriven && `hermes-loop stop ${id}`],
    [words.review, branch && baseBranch && `git diff ${quote(`${baseBranch}...${branch}`)}`],
    [words.propose, hasBranches && plan.finishReason === "goal-met" && `hermes-loop propose ${id}`],
    [words.discard, hasBranches && !isDriven && `hermes-loop discard ${id}`],
  ] as const
  return discarded ? [] : all.flatMap(([label, line]) => (line ? { label, line } : []))
}
