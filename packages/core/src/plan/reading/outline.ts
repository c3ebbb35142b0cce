/** The headings, list items and code blocks of a Markdown text, each with its words exactly as they were typed. */
import { oneLine } from "../../domain/text.ts"

export interface Box {
  readonly text: string
  readonly done: boolean
  /** Kiro marks a box that may be skipped: `[ ]*`. */
  readonly optional: boolean
}

/** `line` counts from 0. */
export type Block = { readonly line: number } & (
  | { readonly kind: "heading"; readonly level: number; readonly text: string }
  | { readonly kind: "item"; readonly depth: number; readonly text: string; readonly box: Box | null }
  | { readonly kind: "code"; readonly lines: readonly string[] }
)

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

const numbersIn = (text: string): number[] => [...text.matchAll(/\ue000(\d+)\ue001/g)].map(([, n]) => Number(n))

const boxOf = (text: string): Box | null => {
  const [, mark = "", star, rest] = BOX.exec(text) ?? []
  return rest ? { text: rest, done: TICK.test(mark), optional: star !== undefined } : null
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
  const callbacks: Bun.markdown.RenderCallbacks = {
    html: () => "",
    paragraph: (children) => `${children}\n\n`,
    code: (children) => add(children, (line, words) => ({ kind: "code", line, lines: words })),
    heading: (children, { level }) =>
      add(children, (line, words) => {
        const text = oneLine(words.join(" ")).replace(/^[>\s]*#+\s+|\s#+$/g, "")
        return { kind: "heading", line, level, text }
      }),
    listItem: (children, { depth }) =>
      add(children.split("\n\n")[0] ?? "", (line, words) => {
        const text = oneLine(words.join(" ").replace(/<!--.*?-->/g, "")).replace(BULLET, "")
        return { kind: "item", line, depth, text, box: boxOf(text) }
      }),
  }
  Bun.markdown.render(lines.map(numbered).join("\n"), callbacks, { tasklists: false, noHtmlSpans: true })
  return blocks.sort((a, b) => a.line - b.line)
}

export const boxesOf = (blocks: readonly Block[]): Box[] =>
  blocks.flatMap((block) => (block.kind === "item" && block.box ? [block.box] : []))
