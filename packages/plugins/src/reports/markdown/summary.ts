/** Approval and attention as Markdown: for a loop's report, and for the job summary of `check --base`. */
import type { Approval, ApprovalItem } from "@hermes-loop/core/plugin/approval.ts"
import type { Attention } from "@hermes-loop/core/plugin/attention.ts"
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"
import { type Words, wordsFor } from "../../words/reports/index.ts"
import { type Card, cards, factsOf, stretchesOf } from "../approval.ts"
import type { Command } from "../commands.ts"
import { madeVisible } from "../text.ts"
import { codeBlock } from "./escape.ts"
import { blocks, bullet, fitLines, fitText, folded, short, toCopy } from "./parts.ts"

/** Characters. A job summary may hold 1 MiB, and a character takes up to three bytes. */
const ROOM = { approval: 300_000, leastPerCard: 1500, answers: 1500, attention: 6000 }

const bothSides = (item: ApprovalItem, words: Words): string =>
  stretchesOf(item)
    .flatMap((stretch) => {
      if ("same" in stretch) return stretch.same.map((line) => `  ${line}`)
      if ("hidden" in stretch) return `  ${words.approval.sameLines(stretch.hidden)}`
      return [...stretch.before.map((line) => `- ${line}`), ...stretch.after.map((line) => `+ ${line}`)]
    })
    .join("\n")

const where = ({ file, iteration }: ApprovalItem, words: Words): string =>
  [file && short(file), iteration !== null && words.inIterations([iteration])].filter(Boolean).join(" · ")

const card = ({ title, first, others }: Card, index: number, room: number, words: Words): string => {
  const say = words.approval
  const sides = bothSides(first, words)
  const notes = [
    ...factsOf(first, words).map(({ text }) => text),
    // A branch that is judged with no loop has no agent to give a reason.
    (first.reason || (sides && first.iteration !== null)) &&
      `${say.reason}: ${first.reason ? short(first.reason, 500) : say.noReason}`,
    first.opinion && `${say.opinion}: ${short(first.opinion, 500)}`,
  ]
  const members = others.map((item) => `- ${short(item.text)} ${where(item, words)}`)
  return blocks(
    `#### ${index + 1}. ${short(title)}`,
    first.passedAtStart === false && `**${say.suspect}**`,
    others.length > 0 && short(first.text),
    where(first, words),
    sides && fitText(sides, (text) => codeBlock(text, "diff"), room, words),
    notes.flatMap((note) => (note ? `- ${note}` : [])).join("\n"),
    others.length > 0 && folded(say.others(others.length), fitLines(members, room, words)),
  )
}

/** `answers` are the labelled commands for yes and for no. */
export const approvalMarkdown = (
  approval: Approval,
  lang: Lang,
  answers: readonly Command[] = [],
  room: number = ROOM.approval,
): string => {
  const words = wordsFor(lang)
  const all = cards(madeVisible(approval))
  const each = Math.max(ROOM.leastPerCard, Math.floor(room / all.length / 3))
  const shown = all.map((one, index) => `${card(one, index, each, words)}\n`)
  return blocks(
    `### ${approval.state === "pending" ? words.sections.approval : words.sections.approved}`,
    fitLines(shown, room, words).trimEnd(),
    toCopy(answers, ROOM.answers, words),
  )
}

/** Empty when there is nothing to say. */
export const attentionMarkdown = (attention: readonly Attention[], lang: Lang): string => {
  const words = wordsFor(lang)
  const lines = madeVisible(attention).map((item) => bullet(item, 600))
  return lines.length === 0 ? "" : blocks(`### ${words.sections.attention}`, fitLines(lines, ROOM.attention, words))
}
