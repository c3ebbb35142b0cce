/** Puts text into GitHub's Markdown so that it stays text. The text has been made visible already. */

/**
 * GitHub finds mentions, issue references, links, emoji and maths after it has removed backslash escapes. Only a code
 * span keeps a pull request from notifying a stranger or closing an issue.
 */
const LIVE = /[@$]|#\d|gh-\d|:\/\/|www\.|:[\w+-]+:/i

/** A word, or a character that would end a code span or a table cell. */
const PIECE = /[^\s|`\\]+|[|`\\]/g

const escapePiece = (piece: string): string => {
  if (piece === "`") return "&#96;"
  return LIVE.test(piece) ? `\`${piece}\`` : piece.replace(/[\\|*_~[\]<>&#]/g, "\\$&")
}

/** One line, safe at the start of a block, in a heading and in a table cell. */
export const inline = (text: string): string =>
  text
    .replace(/\s+/g, " ")
    .trim()
    .replace(PIECE, escapePiece)
    .replace(/^[-+=:]/, "\\$&")
    .replace(/^(\d+)([.)])(?!\S)/, "$1\\$2")

/** Several lines with their breaks and indentation. */
export const blockquote = (text: string): string =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => (line.trim() ? `> ${"&nbsp;".repeat(line.search(/\S/))}${inline(line)}  ` : ">"))
    .join("\n")

/** The fence is indented, which Markdown undoes, so that no line of the text starts a line of the report. */
export const codeBlock = (text: string, language = "text"): string => {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2)
  const fence = "`".repeat(longestRun + 1)
  return `${fence}${language}\n${text}\n${fence}`.replace(/^/gm, " ")
}
