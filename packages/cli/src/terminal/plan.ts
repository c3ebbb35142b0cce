/** A plan as lines of text. Every line starts with a word of ours or with a space. */

import type { PlanDecision, PlanSplit } from "@hermes-loop/core/operations/results.ts"
import { fit, oneLine } from "@hermes-loop/core/operations/text.ts"
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"
import type { PlanView, TaskLoopView, TaskView } from "@hermes-loop/core/plugin/plan-view.ts"
import {
  awaitsApproval,
  commandsOf,
  type Headline,
  headlineOf,
  isPending,
  leftOver,
  needsLook,
  outcomeOf,
  progressOf,
  titleOf,
  whyOf,
} from "@hermes-loop/plugins/reports/plan/summary.ts"
import { planWords } from "@hermes-loop/plugins/words/reports/plan.ts"
import { wordsFor } from "../words/terminal.ts"
import { approvalLines } from "./approval.ts"
import { EXIT_CODES } from "./decision.ts"
import { attentionLines } from "./ending.ts"
import { clock, columns, spending } from "./layout.ts"
import { hanging, type Paint, painterFor, print, printJson, screenWidth, write } from "./output.ts"

const COLOURS = { good: "green", warn: "yellow", bad: "red", calm: "cyan" } as const

const painted = ({ text, tone }: Headline, paint: Paint): string => paint(COLOURS[tone], text)

const listLines = (title: string, items: readonly string[], paint: Paint): string[] =>
  items.length > 0 ? ["", `  ${paint("yellow", title)}`, ...items.map((item) => `    - ${oneLine(item)}`)] : []

/** `--dry-run`. Dependencies are shown where they are more than the order. */
export const splitLines = (split: PlanSplit, lang: Lang, paint: Paint): string[] => {
  const { title, verify, final, background, unread, tasks } = split
  const words = planWords(lang)
  const isChain = tasks.every(({ dependsOn }, index) => dependsOn.join() === (index === 0 ? "" : `${index}`))
  const showsNeeds = !isChain && tasks.some(({ dependsOn }) => dependsOn.length > 0)
  return [
    `${paint("dim", words.done(tasks.filter(({ done }) => done).length, tasks.length))}  ${paint("bold", oneLine(title))}`,
    ...verify.map((command) => `  ${paint("dim", `${wordsFor(lang).checks}:`)} ${hanging(command, 4)}`),
    ...tasks.flatMap(({ title, conditions, done, dependsOn, manual }, index) => [
      `  ${index + 1}. [${done ? "x" : " "}] ${oneLine(title)}${showsNeeds ? paint("dim", ` (${words.after(dependsOn.join(", "))})`) : ""}`,
      ...conditions.map((text) => `       - ${oneLine(text)}`),
      ...manual.map((text) => `       ${paint("dim", `${words.manual}:`)} ${oneLine(text)}`),
    ]),
    ...final.map((command) => `  ${paint("dim", `${words.atTheEnd}:`)} ${hanging(command, 4)}`),
    ...(background.length > 0 ? [`  ${paint("dim", `${words.background}:`)} ${background.join(" · ")}`] : []),
    ...listLines(words.unread, unread, paint),
  ]
}

const taskHeading = (task: TaskView, lang: Lang, paint: Paint): string =>
  paint("bold", `${planWords(lang).task(task.n)}: ${oneLine(titleOf(task))}`)

/** The changes that await a yes, task by task. */
export const pendingLines = ({ tasks, lang }: PlanView, paint: Paint): string[] =>
  tasks.flatMap((task) =>
    isPending(task) && task.loop?.approval
      ? [taskHeading(task, lang, paint), ...approvalLines(task.loop.approval, lang, paint)]
      : [],
  )

const whyLines = (task: TaskView, loop: TaskLoopView, lang: Lang, paint: Paint): string[] => {
  if (isPending(task) && loop.approval) return approvalLines(loop.approval, lang, paint)
  const why = whyOf(task)
  return why ? [`  ${hanging(why)}`] : []
}

/** Why a task deserves a look. */
const lookLines = (task: TaskView, lang: Lang, paint: Paint): string[] => {
  const { loop } = task
  if (!loop) return []
  const words = wordsFor(lang)
  return [
    taskHeading(task, lang, paint),
    ...whyLines(task, loop, lang, paint),
    ...attentionLines(loop.attention, words, paint),
    ...(loop.redirect
      ? [`  ${paint("dim", isPending(task) ? words.no : words.resume)}  ${hanging(loop.redirect, 4)}`]
      : []),
  ]
}

/** Where a plan stands: its tasks, what deserves a look, and what to do next. */
export const planOverview = (plan: PlanView, paint: Paint): string[] => {
  const { lang, tasks, finishDetail } = plan
  const words = wordsFor(lang)
  const rows = tasks.map((task) => [
    `${task.n}.`,
    painted(outcomeOf(task, lang), paint),
    task.loop?.proof ? words.grade[task.loop.proof] : "",
    paint("dim", task.loop?.id.slice(-6) ?? ""),
    oneLine(titleOf(task)),
  ])
  const looks = tasks.filter(needsLook)
  const until = tasks.find(({ loop }) => loop?.waitingUntil)?.loop?.waitingUntil
  const isTold =
    plan.finishReason === "goal-met" ||
    looks.some(({ loop }) => loop?.finishDetail && finishDetail?.includes(loop.finishDetail))
  const detail = plan.discarded ? planWords(lang).discarded : !isTold && finishDetail
  return [
    `${paint("bold", painted(headlineOf(plan), paint))}  ${paint("dim", [progressOf(plan), ...spending(plan, words)].join(" · "))}`,
    `  ${oneLine(plan.title)}  ${paint("dim", plan.id)}`,
    ...(detail ? [`  ${hanging(detail)}`] : []),
    ...(plan.branchState?.text ? [`  ${hanging(plan.branchState.text)}`] : []),
    ...(until ? [`  ${words.waiting(clock(until))}`] : []),
    ...columns(rows).map((line) => fit(`  ${line}`, screenWidth())),
    ...looks.flatMap((task) => ["", ...lookLines(task, lang, paint)]),
    ...leftOver(plan).flatMap(({ title, items }) => listLines(title, items, paint)),
    "",
    ...columns(commandsOf(plan).map(({ label, line }) => [paint("dim", label), hanging(line, 4)])).map(
      (line) => `  ${line}`,
    ),
  ]
}

/** The plans above the loops that `status` lists. */
export const planList = (plans: readonly PlanView[], lang: Lang, paint: Paint): string[] => {
  const [id = "", state = "", , updated = "", title = ""] = wordsFor(lang).headings
  const rows = plans.map((plan) => [
    plan.id,
    painted(headlineOf({ ...plan, lang }), paint),
    `${plan.tasks.filter(({ done }) => done).length}/${plan.tasks.length}`,
    clock(plan.updatedAt).slice(5),
    oneLine(plan.title),
  ])
  const headings = [id, state, planWords(lang).tasks.toUpperCase(), updated, title].map((heading) =>
    paint("dim", heading),
  )
  return columns([headings, ...rows]).map((line) => fit(line, screenWidth()))
}

export const taskLine = ({ n, loop }: TaskView): string =>
  `TASK:${n} ${loop?.id ?? "-"} ${loop?.finishReason ?? "error"}`

export const printTask = (planId: string, task: TaskView, json: boolean | undefined): void =>
  json ? printJson({ type: "task-finished", planId, task, at: new Date().toISOString() }) : print(taskLine(task))

/** A task that only ran the checks has no grade, and no work to review. */
const weakestReview = ({ tasks }: PlanDecision): string => {
  const results = tasks.flatMap(({ loop }) => (loop && (loop.proof || loop.approval) ? loop.reviewer.result : []))
  return (["findings", "failed", "none", "accepted"] as const).find((result) => results.includes(result)) ?? "none"
}

const protocolLines = (plan: PlanDecision): string[] => {
  const isThrough = plan.finishReason === "goal-met" || awaitsApproval(plan)
  return [
    ...(isThrough ? [`REVIEW:${weakestReview(plan)}`] : []),
    ...(plan.branch ? [`BRANCH:${plan.branch}`] : []),
    ...(awaitsApproval(plan) ? ["APPROVAL:pending"] : []),
    ...(isThrough ? [`ATTENTION:${plan.attention.length}`] : []),
    ...(plan.proof ? [`PROOF:${plan.proof}`] : []),
    ...(plan.report ? [`REPORT_HTML:${plan.report}`] : []),
    `DECISION:${plan.decision}`,
  ]
}

/** The end of `plan` and `wait`, whose JSON is their events. Gives the exit code. */
export const printPlanStop = (decision: PlanDecision, json: boolean | undefined): number => {
  const { decision: _, report, ...plan } = decision
  write(2, `\n${planOverview(plan, painterFor(2)).join("\n")}\n`)
  if (json) printJson({ type: "plan-finished", planId: plan.id, plan, report, at: plan.updatedAt })
  else print(protocolLines(decision).join("\n"))
  return EXIT_CODES[plan.finishReason ?? "error"]
}

export const planDecisionLines = (decision: PlanDecision, paint: Paint): string[] => [
  ...planOverview(decision, paint),
  ...protocolLines(decision),
]

/** The answer of `stop` and `approve`. */
export const printPlanDecision = (decision: PlanDecision, json: boolean | undefined): void =>
  json ? printJson(decision) : print(planDecisionLines(decision, painterFor(1)).join("\n"))
