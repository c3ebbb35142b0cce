/** The loop as a pull-request body or a CI summary. */
import type { ReportView } from "hermes-loop"
import { type Command, commands } from "../commands.ts"
import { checksPassing, claim, comparisons, place, type Side } from "../evidence.ts"
import { number, shortHash } from "../figures.ts"
import { clip, visibleLoop } from "../text.ts"
import { concerns, facts, verdict } from "../verdict.ts"
import { type Words, wordsFor } from "../words/index.ts"
import { blockquote, codeBlock, inline } from "./escape.ts"

type Block = string | null | false

/** Characters for each part. With the headings they stay under 65,000, and GitHub takes 65,536 in a body. */
const ROOM = {
  proof: 1500,
  stop: 4000,
  resume: 1500,
  concerns: 9000,
  goal: 10_000,
  conditions: 7000,
  checks: 7000,
  failures: 4000,
  timeline: 8000,
  files: 4000,
  commands: 2000,
}

const MARKS = { good: "✅", warn: "⚠️", bad: "❌", calm: "ℹ️" }

const short = (text: string, max = 300): string => inline(clip(text, max))
const blocks = (...parts: readonly Block[]): string => parts.filter(Boolean).join("\n\n")
const row = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`
const header = (cells: readonly string[]): string => `${row(cells)}\n${row(cells.map(() => "---"))}`
const folded = (summary: string, body: string): string =>
  blocks(`<details><summary>${summary}</summary>`, body, "</details>")

/** The first lines that fit, and a note of how many did not. */
const fitLines = (lines: readonly string[], room: number, words: Words): string => {
  let used = 0
  const kept = lines.filter((line) => {
    used += line.length + 1
    return used <= room
  })
  return blocks(kept.join("\n"), kept.length < lines.length && `_${words.leftOut(lines.length - kept.length)}_`)
}

/** Cuts the text and not the Markdown, which could be left inside a fence or an escape. */
const fitText = (text: string, render: (text: string) => string, room: number, words: Words): string => {
  let length = Math.min(text.length, room)
  while (render(clip(text, length)).length > room) length = Math.floor(length * 0.8)
  return blocks(render(clip(text, length)), length < text.length && `_${words.cut}_`)
}

const shell = (text: string): string => codeBlock(text, "sh")

const outcome = (loop: ReportView, words: Words): string => {
  const { tone, headline, advice, proof, stop } = verdict(loop, words)
  const figures = facts(loop, words)
  return blocks(
    `## ${MARKS[tone]} ${headline} · ${short(loop.title, 200)}`,
    advice,
    proof && `**${proof.grade}.** ${fitText(proof.detail, inline, ROOM.proof, words)}`,
    `${header(figures.map((fact) => fact.label))}\n${row(figures.map(({ value, note }) => (note ? `${value} (${note})` : value)))}`,
    stop && `### ${stop}`,
    loop.finishDetail && fitText(loop.finishDetail, blockquote, ROOM.stop, words),
    loop.resumeCommand && fitLines([shell(loop.resumeCommand)], ROOM.resume, words),
  )
}

/** Each kind gets an equal share, so that a flood of one cannot hide another. */
const lookAt = (loop: ReportView, words: Words): string => {
  const all = concerns(loop, words)
  const lists = all.map(({ label, items }) => {
    const lines = items.map((item) => `- ${short(item.text)}${item.file ? ` (${short(place(item))})` : ""}`)
    return blocks(`**${label}**`, fitLines(lines, ROOM.concerns / all.length, words))
  })
  return blocks(`### ${words.sections.concerns}`, ...lists, all.length === 0 && words.concerns.nothing)
}

const goal = (loop: ReportView, words: Words): string => {
  const lines = loop.conditions.map(({ text, done, check }) => {
    const voucher = done ? words.conditions.byAgent : words.conditions.noCheck
    return `- [${done ? "x" : " "}] ${short(text)} · ${check ? `${words.conditions.byCheck}: ${short(check)}` : voucher}`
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

/** Newest first, since the oldest are what a long loop leaves out. */
const timeline = (loop: ReportView, words: Words): Block => {
  const say = words.timeline
  const rows = loop.iterations.toReversed().map((one) => {
    const said = claim(one, words) + (one.refusals.length > 0 ? ` (**${say.refused}**)` : "")
    return row([`${one.n}`, short(one.action), said, checksPassing(one, words), inline(shortHash(one.commit ?? "–"))])
  })
  const table = `${header(["#", say.action, say.claim, say.evidence, say.commit])}\n${fitLines(rows, ROOM.timeline, words)}`
  return rows.length > 0 && folded(`${words.sections.timeline} (${number(rows.length)})`, table)
}

const files = ({ diff }: ReportView, words: Words): Block => {
  const lines = diff.map(
    ({ path, role, change, added, removed }) =>
      `- ${short(path)} · ${words.diff.roles[role]}, ${words.diff.change[change]}, +${number(added)} −${number(removed)}`,
  )
  return (
    lines.length > 0 && folded(`${words.sections.diff} (${number(lines.length)})`, fitLines(lines, ROOM.files, words))
  )
}

/** A block each, so that nobody pastes the merge and the discard together. */
const toCopy = (list: readonly Command[], words: Words): Block => {
  const parts = list.map(({ label, line, note }) => `${blocks(`**${label}** ${note ?? ""}`.trim(), shell(line))}\n`)
  return list.length > 0 && folded(words.sections.commands, fitLines(parts, ROOM.commands, words).trimEnd())
}

export const markdown = (raw: ReportView): string => {
  const loop = visibleLoop(raw)
  const words = wordsFor(loop.lang)
  return blocks(
    ...[outcome, lookAt, goal, evidence, timeline, files].map((section) => section(loop, words)),
    toCopy(commands(raw, words), words),
    `<sub>hermes-loop · ${short(loop.id, 100)}</sub>\n`,
  )
}
