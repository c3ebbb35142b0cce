/** A plan's report.html: a row for each task, under those that need a look. It lies beside the reports that it links to. */
import type { PlanView, TaskView } from "@hermes-loop/core/plugin/plan-view.ts"
import { wordsFor } from "../../words/reports/index.ts"
import { planWords } from "../../words/reports/plan.ts"
import { inProject } from "../commands.ts"
import { place } from "../evidence.ts"
import { moment } from "../figures.ts"
import { approvalList } from "../html/approval.ts"
import { reportLink } from "../html/link.ts"
import { compile, SCRIPT } from "../html/page.ts"
import { room } from "../html/room.ts"
import approvalStyle from "../html/styles/approval.css" with { type: "text" }
import base from "../html/styles/base.css" with { type: "text" }
import print from "../html/styles/print.css" with { type: "text" }
import theme from "../html/styles/theme.css" with { type: "text" }
import verdictStyle from "../html/styles/verdict.css" with { type: "text" }
import approval from "../html/templates/approval.hbs" with { type: "text" }
import command from "../html/templates/command.hbs" with { type: "text" }
import placePartial from "../html/templates/place.hbs" with { type: "text" }
import { judgedCommit } from "../offers.ts"
import { clip, madeVisible, visible, withoutProtocolLines } from "../text.ts"
import { concernsHeading } from "../verdict.ts"
import commands from "./commands.hbs" with { type: "text" }
import findings from "./findings.hbs" with { type: "text" }
import headline from "./headline.hbs" with { type: "text" }
import page from "./page.hbs" with { type: "text" }
import {
  adviceOf,
  awaitsApproval,
  costOf,
  flaggedIn,
  headlineOf,
  isPending,
  leftOver,
  needsLook,
  outcomeOf,
  reportCommandsOf,
  titleOf,
  whyOf,
} from "./summary.ts"
import tasksStyle from "./tasks.css" with { type: "text" }

const APPROVAL_BYTES = 2_000_000
const MOST_ATTENTION = 10
const MOST_FLAGGED = 100

const template = compile(page)
export const planPartials = {
  planHeadline: compile(headline),
  planFindings: compile(findings),
  planCommands: compile(commands),
}
const partials = {
  ...planPartials,
  approval: compile(approval),
  command: compile(command),
  place: compile(placePartial),
}

/** `linkTo` gives the address of a task's page, by the ID of its loop. */
export const planContext = (raw: PlanView, linkTo: (id: string) => string): object => {
  const plan = madeVisible(raw)
  const { lang } = plan
  const fits = room(APPROVAL_BYTES)
  const words = wordsFor(lang)

  const rowOf = (task: TaskView): object => ({
    ...task,
    title: titleOf(task),
    outcome: outcomeOf(task, lang),
    proof: task.loop?.proof && words.proof[task.loop.proof],
    cost: task.loop && costOf(task.loop, lang),
    href: task.loop && linkTo(task.loop.id),
    needsLook: needsLook(task),
  })
  const detailsOf = (task: TaskView): object => {
    const attention = task.loop?.attention ?? []
    const redirect = raw.tasks[task.n - 1]?.loop?.redirect
    return {
      ...rowOf(task),
      label: planWords(lang).task(task.n),
      why: clip(whyOf(task), 2000),
      approval: isPending(task) && task.loop && approvalList(task.loop, words, new Map(), fits),
      attention: attention
        .slice(0, MOST_ATTENTION)
        .map((item) => ({ text: clip(item.text, 600), place: item.file && place(item) })),
      more: attention.length > MOST_ATTENTION && words.more(attention.length - MOST_ATTENTION),
      redirect:
        redirect &&
        inProject(raw, { label: isPending(task) ? words.commands.no : words.commands.resume, line: visible(redirect) }),
    }
  }

  const flagged = flaggedIn(plan)
  return {
    plan,
    words,
    own: planWords(lang),
    css: theme + base + verdictStyle + approvalStyle + tasksStyle + print,
    script: SCRIPT,
    scriptHash: new Bun.CryptoHasher("sha256").update(SCRIPT).digest("base64"),
    started: moment(plan.startedAt),
    updated: moment(plan.updatedAt),
    headline: headlineOf(plan),
    advice: adviceOf(plan),
    // A task's own stop is told with the task.
    why: ["budget", "user-stop", "error"].includes(plan.finishReason ?? "") && plan.finishDetail,
    spent: planWords(lang).spent(costOf(plan, lang)),
    looks: plan.tasks.filter(needsLook).map(detailsOf),
    leftOver: leftOver(plan),
    flagged: [...Map.groupBy(flagged.slice(0, MOST_FLAGGED), ({ kind }) => kind)].map(([kind, items]) => ({
      label: words.concerns[kind],
      items: items.map((item) => ({
        task: planWords(lang).task(item.task.n),
        href: linkTo(item.task.loop?.id ?? ""),
        text: clip(item.text, 600),
        place: place(item),
      })),
    })),
    overFlagged: concernsHeading(plan, words),
    moreFlagged: flagged.length > MOST_FLAGGED && words.more(flagged.length - MOST_FLAGGED),
    awaits: awaitsApproval(plan),
    stale: words.advice.stale(plan.id, judgedCommit(plan)),
    rows: plan.tasks.map(rowOf),
    commands: reportCommandsOf(raw).map((one) => inProject(raw, one)),
  }
}

export const planHtml = (plan: PlanView): string =>
  withoutProtocolLines(template(planContext(plan, reportLink), { partials }))
