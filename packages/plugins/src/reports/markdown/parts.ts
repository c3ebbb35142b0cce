/** The pieces that a Markdown report is made of, each within a share of its size. */

import type { Words } from "../../words/reports/index.ts"
import type { Command } from "../commands.ts"
import type { Concern } from "../concerns.ts"
import { place } from "../evidence.ts"
import { clip } from "../text.ts"
import { codeBlock, inline } from "./escape.ts"

export type Block = string | null | undefined | false

export const MARKS = { good: "✅", warn: "⚠️", bad: "❌", calm: "ℹ️" }

export const short = (text: string, max = 300): string => inline(clip(text, max))
export const blocks = (...parts: readonly Block[]): string => parts.filter(Boolean).join("\n\n")
export const row = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`
export const header = (cells: readonly string[]): string => `${row(cells)}\n${row(cells.map(() => "---"))}`
export const folded = (summary: string, body: string): string =>
  blocks(`<details><summary>${summary}</summary>`, body, "</details>")

/** The first lines that fit, and a note of how many did not. */
export const fitLines = (lines: readonly string[], room: number, words: Words): string => {
  let used = 0
  const kept = lines.filter((line) => {
    used += line.length + 1
    return used <= room
  })
  return blocks(kept.join("\n"), kept.length < lines.length && `_${words.leftOut(lines.length - kept.length)}_`)
}

/** Cuts the text and not the Markdown, which could be left inside a fence or an escape. */
export const fitText = (text: string, render: (text: string) => string, room: number, words: Words): string => {
  let length = Math.min(text.length, room)
  while (render(clip(text, length)).length > room) length = Math.floor(length * 0.8)
  return blocks(render(clip(text, length)), length < text.length && `_${words.cut}_`)
}

export const bullet = (item: Concern["items"][number], max = 300): string =>
  `- ${short(item.text, max)}${item.file ? ` (${short(place(item))})` : ""}`

/** A block each, so that nobody pastes a yes and a no together. */
export const toCopy = (list: readonly Command[], room: number, words: Words): string => {
  const parts = list.map(
    ({ label, enter = "", line, note, hint }) =>
      `${blocks(`**${label}** ${note ?? hint ?? ""}`.trim(), codeBlock(enter + line, "sh"))}\n`,
  )
  return fitLines(parts, room, words).trimEnd()
}
