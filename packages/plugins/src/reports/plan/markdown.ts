/** A plan's report in GitHub's Markdown, as for a job's summary. */
import type { PlanView } from "@hermes-loop/core/plugin/plan-view.ts"
import { wordsFor } from "../../words/reports/index.ts"
import { planWords } from "../../words/reports/plan.ts"
import { place } from "../evidence.ts"
import { blocks, fitLines, folded, header, MARKS, row, short, toCopy } from "../markdown/parts.ts"
import { approvalMarkdown, attentionMarkdown } from "../markdown/summary.ts"
import { madeVisible } from "../text.ts"
import {
  adviceOf,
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

/** Together they fit into a comment, which takes 65,536 characters. */
const ROOM = { rows: 25_000, looks: 20_000, flagged: 4000, leftOver: 3000, commands: 4000 } as const

export const planMarkdown = (raw: PlanView): string => {
  const plan = madeVisible(raw)
  const { lang, tasks } = plan
  const words = wordsFor(lang)
  const own = planWords(lang)
  const headline = headlineOf(plan)
  const rows = tasks.map((task) => {
    const { n, loop } = task
    const { tone, text } = outcomeOf(task, lang)
    const proof = loop?.proof ? words.proof[loop.proof] : ""
    const attention = loop?.attention.length || ""
    return row([
      short(`${n}. ${titleOf(task)}`, 120),
      `${MARKS[tone]} ${text}`,
      proof,
      `${attention}`,
      short(loop ? costOf(loop, lang) : ""),
    ])
  })
  const looks = tasks.filter(needsLook).map((task) => {
    const { n, loop } = task
    const told = blocks(
      `## ${own.task(n)}: ${short(titleOf(task), 120)}`,
      short(whyOf(task), 1000),
      isPending(task) && loop?.approval && approvalMarkdown(loop.approval, lang),
      attentionMarkdown(loop?.attention ?? [], lang),
    )
    return `${told}\n`
  })
  const flagged = flaggedIn(plan).map(
    (item) =>
      `- ${own.task(item.task.n)}, ${words.concerns[item.kind]}: ${short(`${item.text} ${place(item)}`.trim())}`,
  )
  const commands = toCopy(reportCommandsOf(raw), ROOM.commands, words)
  return `${blocks(
    `# ${short(plan.title)}`,
    `${MARKS[headline.tone]} **${headline.text}** ${short(adviceOf(plan), 1000)}`,
    `${header(Object.values(own.columns))}\n${fitLines(rows, ROOM.rows, words)}`,
    fitLines(looks, ROOM.looks, words).trimEnd(),
    flagged.length > 0 && `## ${words.sections.concerns}\n\n${fitLines(flagged, ROOM.flagged, words)}`,
    ...leftOver(plan).map(
      ({ title, items }) =>
        `## ${title}\n\n${fitLines(
          items.map((item) => `- ${short(item)}`),
          ROOM.leftOver,
          words,
        )}`,
    ),
    commands && folded(words.sections.commands, commands),
  )}\n`
}
