/** Puts outside text into a pull request, where it can notify nobody and hide nothing. */

import { MENTION, matchesIn, unlinked, withoutOrders } from "../domain/directives.ts"
import { clip, oneLine } from "../domain/text.ts"

const MOST = { askedBytes: 1500, lineBytes: 400 } as const

/** GitHub finds mentions, issue numbers and links after it has undone escapes. Only a code span keeps them text. */
const LIVE = /[@$]|#\d|gh-\d|:\/\/|www\.|:[\w+-]+:/i

export const escaped = (line: string): string =>
  clip(oneLine(line), MOST.lineBytes)
    .replace(/`[^`]+`|[^\s`]+|`/g, (piece) => {
      if (piece.length > 1 && piece.startsWith("`")) return piece
      return LIVE.test(piece) ? `\`${piece}\`` : piece.replace(/[\\`|*_~[\]<>&#]/g, "\\$&")
    })
    // Two code spans that touch would be read as one long fence.
    .replace(/(?<!\\)``/g, "` `")
    .replace(/^[-+=]/, "\\$&")
    .replace(/^(\d+)([.)])/, "$1\\$2")

/** A heading or a box of the goal is quoted by its words. */
export const quoted = (text: string): string =>
  clip(text, MOST.askedBytes)
    .split("\n")
    .map((line) => (line.trim() ? `> ${escaped(line.replace(/^\s*(#+\s|[-*+] \[.\]\s)/, ""))}  ` : ">"))
    .join("\n")

/** Tells which places of `text` lie in code, by putting a word at each and asking the parser. */
const inCode = (text: string, places: readonly number[]): Set<number> => {
  const mark = `m${Bun.hash(text).toString(36)}`
  const marked = [0, ...places].map((from, index) => `${text.slice(from, places[index])}${mark}n${places[index]}n`)
  const html = Bun.markdown.html(marked.join(""), { noHtmlBlocks: true, noHtmlSpans: true })
  const code = html.match(/<code[^>]*>[^<]*/g)?.join() ?? ""
  return new Set([...code.matchAll(RegExp(`${mark}n(\\d+)n`, "g"))].map(([, place]) => Number(place)))
}

/** Replaces the matches that are not in code. */
export const inProse = (text: string, pattern: RegExp, replace: (match: string) => string): string => {
  const code = inCode(
    text,
    [...text.matchAll(pattern)].map(({ index }) => index),
  )
  return text.replace(pattern, (match, place: number) => (code.has(place) ? match : replace(match)))
}

/** A fence that is left open would take in the evidence. The last one may also be that around the report block. */
export const withFencesClosed = (text: string): string => {
  const isClosed = (some: string): boolean => inCode(`${some}\n\n`, [some.length + 2]).size === 0
  const closings = (text.match(/^ {0,3}(`{3,}|~{3,})/gm) ?? []).map((fence) => `${text}\n${fence}`)
  return [text, text.replace(/\n(`{3,}|~{3,})$/, ""), ...closings].find(isClosed) ?? quoted(text)
}

const REFERENCE = /(?<!&)#\d+|\bgh-\d+/gi
/** A template's advice to the author, and the tags that fold a part away. */
const HIDING = /<!--[\s\S]*?-->|<\/?(?:details|summary)>/gi
/** What starts a tag, an entity or an image. */
const MARKUP = /(?<!\\)(?:\\\\)*(?:<(?!https?:[^\s<>]*>)|&(?=#?\w+;)|!(?=\[))/g

/** An agent's Markdown keeps its form. It has no HTML, and links no person or issue that `goal` does not. */
export const safeMarkdown = (markdown: string, goal: string): string => {
  const shown = inProse(withFencesClosed(markdown), HIDING, () => "").trim()
  const withoutHtml = inProse(withoutOrders(shown, goal), MARKUP, (start) => `${start.slice(0, -1)}\\${start.at(-1)}`)
  const unlink = (text: string, pattern: RegExp): string => {
    const inGoal = matchesIn(goal, pattern)
    return inProse(text, pattern, (match) => (inGoal(match) ? match : unlinked(match)))
  }
  return withFencesClosed([MENTION, REFERENCE].reduce(unlink, withoutHtml))
}
