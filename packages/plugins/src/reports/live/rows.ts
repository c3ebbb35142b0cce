/** A loop, a plan or a task as a row in a list. */
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"
import type { PlanView } from "@hermes-loop/core/plugin/plan-view.ts"
import type { LoopView } from "@hermes-loop/core/plugin/view.ts"
import { wordsFor } from "../../words/reports/index.ts"
import { liveWords } from "../../words/reports/live.ts"
import { STATES } from "../../words/reports/states.ts"
import { dollars } from "../figures.ts"
import { costOf, type Headline, outcomeOf, progressOf, titleOf } from "../plan/summary.ts"
import { clip, madeVisible } from "../text.ts"

const DETAIL_LENGTH = 240

interface Row {
  /** Absent for a task that has not started. */
  readonly id: string | undefined
  readonly title: string
  readonly status: Headline
  /** What it is doing, or what it asks. */
  readonly detail: string
  readonly facts: string
  /** A task whose question is answered on its own page. */
  readonly asks?: boolean
  /** When its phase began, if it is at work, and else when it last changed. */
  readonly since?: string
  readonly updatedAt?: string
}

const joined = (...parts: readonly (string | false | null | undefined)[]): string => parts.filter(Boolean).join(" · ")

const detailOf = ({ activity, approval, branchState, finishReason, finishDetail }: LoopView): string => {
  if (activity) return activity.text
  if (branchState?.text && branchState.state !== "discarded") return branchState.text
  if (approval?.state === "pending") return joined(...approval.items.slice(0, 3).map(({ text }) => text))
  return finishReason === "blocked" ? (finishDetail ?? "") : ""
}

export const loopRow = (loop: LoopView, lang: Lang): Row => {
  const { activity, outcome, costUsd } = loop
  const states = STATES[lang]
  return madeVisible({
    id: loop.id,
    title: loop.title,
    status: { text: activity ? states.phase[activity.phase] : states.short[outcome.kind], tone: outcome.tone },
    detail: clip(detailOf(loop), DETAIL_LENGTH),
    facts: joined(
      loop.id.slice(-6),
      loop.plan && liveWords(lang).inPlan,
      liveWords(lang).iteration(loop.currentIteration ?? loop.iterations.length, loop.maxIter),
      loop.proof && wordsFor(lang).proof[loop.proof],
      costUsd !== null && dollars(costUsd),
    ),
    ...(activity ? { since: activity.since } : { updatedAt: loop.updatedAt }),
  })
}

export const planRow = (plan: PlanView, lang: Lang): Row =>
  madeVisible({
    id: plan.id,
    title: plan.title,
    status: { text: STATES[lang].short[plan.outcome.kind], tone: plan.outcome.tone },
    detail: "",
    facts: joined(plan.source, progressOf({ ...plan, lang })),
    updatedAt: plan.updatedAt,
  })

export const taskRows = ({ tasks, lang }: PlanView, working: readonly LoopView[]): Row[] =>
  tasks.map((task) => {
    const title = `${task.n}. ${titleOf(task)}`
    const { loop } = task
    const atWork = working.find(({ id }) => id === loop?.id)
    if (atWork) return { ...loopRow({ ...atWork, plan: null }, lang), title }
    return {
      id: loop?.id,
      title,
      status: outcomeOf(task, lang),
      asks: loop?.finishReason === "blocked",
      detail: clip((task.done ? loop?.action : loop?.finishDetail) ?? "", DETAIL_LENGTH),
      facts: loop ? joined(loop.id.slice(-6), loop.proof && wordsFor(lang).proof[loop.proof], costOf(loop, lang)) : "",
    }
  })
