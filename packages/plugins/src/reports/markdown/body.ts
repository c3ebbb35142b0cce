/** The loop as a pull-request body or a CI summary. */
import type { ReportView } from "@hermes-loop/core/plugin/view.ts"
import { type Words, wordsFor } from "../../words/reports/index.ts"
import { SECOND_OPINION } from "../../words/reports/second-opinion.ts"
import { commands, waysOn } from "../commands.ts"
import { concerns } from "../concerns.ts"
import {
  checksPassing,
  claim,
  comparisons,
  iterationsByFile,
  newTests,
  probeRows,
  type Side,
  shown,
} from "../evidence.ts"
import { number, shortHash } from "../figures.ts"
import { secondOpinion } from "../second-opinion.ts"
import { madeVisible } from "../text.ts"
import { facts, verdict } from "../verdict.ts"
import { blockquote, codeBlock, inline } from "./escape.ts"
import { type Block, blocks, bullet, fitLines, fitText, folded, header, MARKS, row, short, toCopy } from "./parts.ts"
import { approvalMarkdown, attentionMarkdown } from "./summary.ts"

/**
 * Characters for each part. With attention and the headings they stay under 65,000, and GitHub takes 65,536
 * in a body.
 */
const ROOM = {
  proof: 1200,
  approval: 14_000,
  stop: 2500,
  resume: 1500,
  concerns: 4000,
  secondOpinion: 3000,
  goal: 4000,
  conditions: 4000,
  checks: 3500,
  failures: 2500,
  probes: 2000,
  upkeep: 1500,
  timeline: 3000,
  said: 1200,
  files: 2500,
  commands: 1500,
}

const outcome = (loop: ReportView, words: Words): string => {
  const { tone, headline, advice, proof } = verdict(loop, words)
  const figures = facts(loop, words)
  const added = newTests(loop, words)
  return blocks(
    `## ${MARKS[tone]} ${headline} · ${short(loop.title, 200)}`,
    loop.branchState?.text && short(loop.branchState.text, 500),
    advice,
    proof && `**${proof.grade}.** ${fitText(proof.detail, inline, ROOM.proof, words)}`,
    added && `**${added.label}:** ${short(added.names)}`,
    `${header(figures.map((fact) => fact.label))}\n${row(figures.map(({ value, note }) => (note ? `${value} (${note})` : value)))}`,
    attentionMarkdown(loop.attention, loop.lang),
  )
}

const decision = (loop: ReportView, raw: ReportView, words: Words): string => {
  const { stop, why, awaits, approved } = verdict(loop, words)
  return blocks(
    (awaits || approved) && loop.approval && approvalMarkdown(loop.approval, loop.lang, [], ROOM.approval),
    stop && `### ${stop}`,
    stop && why && fitText(why, blockquote, ROOM.stop, words),
    toCopy(waysOn(raw, words), ROOM.resume, words),
  )
}

/** Each kind gets an equal share, so that a flood of one cannot hide another. */
const lookAt = (loop: ReportView, words: Words): string => {
  const all = concerns(loop, words)
  const { lookAt, nothingElse } = verdict(loop, words)
  const lists = all.map(({ label, items }) =>
    blocks(
      `**${label}**`,
      fitLines(
        items.map((item) => bullet(item)),
        ROOM.concerns / all.length,
        words,
      ),
    ),
  )
  return blocks(`### ${lookAt}`, ...lists, all.length === 0 && nothingElse)
}

const goal = (loop: ReportView, words: Words): string => {
  const lines = loop.conditions.map((condition) => {
    const { label, tests } = shown(condition, words)
    const names = condition.check ?? tests.join(", ")
    return `- [${condition.done ? "x" : " "}] ${short(condition.text)} · ${label}${names && `: ${short(names)}`}`
  })
  return blocks(
    `### ${words.sections.goal}`,
    fitText(loop.goal, blockquote, ROOM.goal, words),
    fitLines(lines, ROOM.conditions, words),
  )
}

const cell = (side: Side | null): string => {
  if (side === null) return "–"
  const metrics = side.metrics.map(({ name, value }) => `${name} ${value}`).join(" · ")
  return `${MARKS[side.tone]} ${short(side.summary)}${metrics && `<br><sub>${short(metrics)}</sub>`}`
}

const evidence = (loop: ReportView, words: Words): string => {
  const { check, start, end, output, empty } = words.comparison
  const all = comparisons(loop, words)
  const rows = all.map((one) => row([`**${short(one.name)}**`, cell(one.start), cell(one.end)]))
  const { tests } = loop
  const kinds = ["fixed", "broken", "added", "removed"] as const
  const failures = blocks(...all.map((one) => one.failure && `${one.name}\n${one.failure}`))
  return blocks(
    `### ${words.sections.comparison}`,
    tests && kinds.map((kind) => `${words.tests[kind]}: **${number(tests[kind].count)}**`).join(" · "),
    all.length === 0 ? empty : `${header([check, start, end])}\n${fitLines(rows, ROOM.checks, words)}`,
    failures && folded(output, fitText(failures, codeBlock, ROOM.failures, words)),
  )
}

const heldAgainstGoal = (loop: ReportView, words: Words): Block => {
  const parts = secondOpinion(loop)
  const room = ROOM.secondOpinion / parts.length / 2
  const texts = parts.map(({ title, entries }) => {
    const lines = entries.map(({ label, place, text }) => `- **${label}:** ${short(`${place} ${text}`.trim())}`)
    const code = entries.flatMap((entry) => entry.code).join("\n\n")
    return blocks(`**${title}**`, fitLines(lines, room, words), code && fitText(code, codeBlock, room, words))
  })
  return parts.length > 0 && blocks(`### ${SECOND_OPINION[loop.lang].heading}`, ...texts)
}

const probes = (loop: ReportView, words: Words): Block => {
  const lines = probeRows(loop, words).map(({ tone, name, place, change, outcome, caughtBy }) =>
    `- ${MARKS[tone ?? "calm"]} ${short(`${name} (${place}): ${change}`)} · **${outcome}** ${short(caughtBy)}`.trim(),
  )
  const list = blocks(words.probes.meaning, fitLines(lines, ROOM.probes, words))
  return lines.length > 0 && folded(`${words.sections.probes} (${number(lines.length)})`, list)
}

const upkeep = (loop: ReportView, words: Words): Block => {
  const lines = loop.upkeep.map((item) => bullet(item))
  const list = blocks(words.upkeep, fitLines(lines, ROOM.upkeep, words))
  return lines.length > 0 && folded(`${words.sections.upkeep} (${number(lines.length)})`, list)
}

/** Newest first, since the oldest are what a long loop leaves out. */
const timeline = (loop: ReportView, words: Words): Block => {
  const say = words.timeline
  const rows = loop.iterations.toReversed().map((one) => {
    const said = claim(one, words) + (one.refusals.length > 0 ? ` (**${say.refused}**)` : "")
    return row([`${one.n}`, short(one.action), said, checksPassing(one, words), inline(shortHash(one.commit ?? "–"))])
  })
  const table = `${header(["#", say.action, say.claim, say.evidence, say.commit])}\n${fitLines(rows, ROOM.timeline, words)}`
  const notes = loop.notes.map(({ text, iteration }) =>
    bullet({ text: iteration === null ? text : `${text} (${words.inIterations([iteration])})` }),
  )
  const message = loop.iterations.at(-1)?.message
  const body = blocks(
    rows.length > 0 && table,
    notes.length > 0 && blocks(`**${say.youSaid}**`, fitLines(notes, ROOM.said, words)),
    message && blocks(`**${say.lastMessage}**`, fitText(message, blockquote, ROOM.said, words)),
  )
  return body && folded(`${words.sections.timeline} (${number(rows.length)})`, body)
}

const files = (loop: ReportView, words: Words): Block => {
  const iterations = iterationsByFile(loop)
  const lines = loop.diff.map(({ path, role, change, added, removed }) => {
    const made = iterations.get(path)
    const what = [words.diff.roles[role], words.diff.change[change], `+${number(added)} −${number(removed)}`]
    return `- ${short(path)} · ${what.join(", ")}${made ? ` · ${words.inIterations(made)}` : ""}`
  })
  return (
    lines.length > 0 && folded(`${words.sections.diff} (${number(lines.length)})`, fitLines(lines, ROOM.files, words))
  )
}

export const markdown = (raw: ReportView): string => {
  const loop = madeVisible(raw)
  const words = wordsFor(loop.lang)
  const copy = toCopy(commands(raw, words), ROOM.commands, words)
  return blocks(
    outcome(loop, words),
    decision(loop, raw, words),
    ...[lookAt, goal, heldAgainstGoal, evidence, probes, upkeep, timeline, files].map((section) =>
      section(loop, words),
    ),
    copy && folded(words.sections.commands, copy),
    `<sub>hermes-loop · ${short(loop.id, 100)}</sub>\n`,
  )
}
