/** The headings, list items, code blocks and other lines of a Markdown text, each with its words exactly as they were typed. */
import { oneLine } from "../../domain/text.ts"
import { DEPENDS_LINE } from "../../words/typed-plan.ts"

export interface Box {
  readonly text: string
  readonly done: boolean
  /** Kiro marks a box that may be skipped: `[ ]*`. */
  readonly optional: boolean
}

/** `line` counts from 0. */
export type Block = { readonly line: number } & (
  | { readonly kind: "heading"; readonly level: number; readonly text: string }
  | {
      readonly kind: "item"
      readonly depth: number
      /** As it was typed, in a numbered list. */
      readonly number: number | null
      readonly text: string
      readonly box: Box | null
    }
  | { readonly kind: "code"; readonly language: string; readonly lines: readonly string[] }
  | { readonly kind: "text"; readonly text: string }
)

export type Item = Extract<Block, { kind: "item" }>

/** Without the marks of emphasis, code, links and quotes, for a look at the words. */
export const wordsOf = (text: string): string =>
  text
    .normalize()
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, "$1")
    .replace(/[*`]|(?<![\p{L}\p{N}])_+|_+(?![\p{L}\p{N}])|^[\s>]+/gu, "")
    .trim()

/** A line that is all bold serves as a heading. */
export const isBoldLine = (text: string): boolean => /^\*\*[^*]+\*\*\s*:?[^\p{L}\p{N}]*$/u.test(text)

/** Any sign may stand in a box, as in `[~]`. Most letters and digits may not: `[P]` is a label, and `[1]` a footnote. */
const BOX = /^\[\s*([xXvVoO]|[^\p{L}\p{N}\s\]])?\ufe0f?\s*\](?!\()(\\?\*(?=\s))?\s*(.*)$/u
const TICK = /[xX✓✔✅☑]/
const BULLET = /^[\s>]*([-*+]|\d+[.)])\s+/
/** A box after a word processor's bullet, after no space or after no bullet, none of which Markdown takes for a list. */
const LOOSE_BULLET = /^([ \t]*)(?:[-*+•◦▪‣·●○–—]|\d+[.)](?! ))?\s*(?=\[.?\]\\?\*?\s)/u

/**
 * Bun's parser gives no positions, and would read `__init__.py` as bold. So each line that has words carries its number
 * through the parser, and the words are then taken from the source.
 */
const numbered = (line: string, index: number): string =>
  /[\p{L}\p{N}\]]/u.test(line) ? `${line} \ue000${index}\ue001` : line

/** All of it, but for a number before and a reason after. `~~old~~ new` is a correction. */
export const isStruckOut = (text: string): boolean =>
  /^(?:[^\p{L}~]*|[^~]{0,12}\d[.:)]?\s+)~~.+?~~[*_]*\s*(?:$|[^\p{L}\p{N}\s`→=>~]\s*(?!>))/u.test(text)

const numbersIn = (text: string): number[] => [...text.matchAll(/\ue000(\d+)\ue001/g)].map(([, n]) => Number(n))

export const boxOf = (text: string): Box | null => {
  const [, mark = "", star, rest] = BOX.exec(text) ?? []
  return rest ? { text: rest, done: TICK.test(mark) || isStruckOut(rest), optional: star !== undefined } : null
}

/** In the order of the text. What stands in a code block or an HTML comment is never a heading or an item. */
export const outlineOf = (source: readonly string[]): Block[] => {
  const lines = source.map((line) =>
    line
      .replace(/[\u200b\ufeff\ue000\ue001]/g, "")
      .replace(/[\u00a0\u3000]/g, " ")
      .replace(LOOSE_BULLET, "$1- "),
  )
  const blocks: Block[] = []
  const add = (children: string, make: (line: number, words: string[]) => Block): string => {
    const numbers = numbersIn(children)
    const words = numbers.map((n) => lines[n] ?? "")
    if (numbers[0] !== undefined) blocks.push(make(numbers[0], words))
    return ""
  }
  const addText = (numbers: readonly number[]): string => {
    for (const line of numbers) blocks.push({ kind: "text", line, text: (lines[line] ?? "").trim() })
    return ""
  }
  // Markdown joins these to an item that stands right above them, which their author does not mean.
  const standsAlone = (n: number): boolean => isBoldLine(lines[n] ?? "") || DEPENDS_LINE.test(wordsOf(lines[n] ?? ""))
  const callbacks: Bun.markdown.RenderCallbacks = {
    html: (children) => (/^\s*<!--/.test(children) ? "" : addText(numbersIn(children))),
    paragraph: (children) => `${children}\n\n`,
    code: (children, meta) =>
      add(children, (line, words) => ({ kind: "code", line, language: meta?.language ?? "", lines: words })),
    heading: (children, { level }) =>
      add(children, (line, words) => {
        const text = oneLine(words.join(" ")).replace(/^[>\s]*#+\s+|\s#+$/g, "")
        return { kind: "heading", line, level, text }
      }),
    listItem: (children, { depth, ordered }) => {
      const opening = numbersIn(children.split("\n\n")[0] ?? "")
      const end = opening.findIndex((n, index) => index > 0 && standsAlone(n))
      const own = end < 0 ? opening : opening.slice(0, end)
      const words = own.map((n) => lines[n]).join(" ")
      const text = oneLine(words.replace(/<!--.*?-->/g, "")).replace(BULLET, "")
      const number = ordered ? Number(/\d+/.exec(words)?.[0]) : null
      if (own[0] !== undefined) blocks.push({ kind: "item", line: own[0], depth, number, text, box: boxOf(text) })
      return addText(numbersIn(children).slice(own.length))
    },
  }
  const options = { tasklists: false, tables: false, noHtmlSpans: true }
  addText(numbersIn(Bun.markdown.render(lines.map(numbered).join("\n"), callbacks, options)))
  return blocks.sort((a, b) => a.line - b.line)
}

export const boxesOf = (blocks: readonly Block[]): Box[] =>
  blocks.flatMap((block) => (block.kind === "item" && block.box ? [block.box] : []))
