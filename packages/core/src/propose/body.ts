/** The text of a pull request: short, and fit to paste. */

import type { Check } from "../domain/check.ts"
import { clip, oneLine } from "../domain/text.ts"
import { stillStanding } from "../plan/state/standing.ts"
import type { Lang } from "../plugin/exec.ts"
import type { LoopView } from "../plugin/view.ts"
import { proposalWords } from "../words/proposal.ts"

export interface Proposed {
  readonly lang: Lang
  /** A loop's goal, or a plan's title. */
  readonly asked: string
  readonly base: string
  /** The checks that were run on the result. */
  readonly checks: readonly Check[]
  readonly commits: readonly {
    readonly subject: string
    readonly actions: readonly string[]
    readonly loop: LoopView
  }[]
}

const MOST = { askedBytes: 1500, lineBytes: 400, items: 30, tests: 10 } as const

/** GitHub finds mentions, issue numbers and links after it has undone escapes. Only a code span keeps them text. */
const LIVE = /[@$]|#\d|gh-\d|:\/\/|www\.|:[\w+-]+:/i

const escaped = (line: string): string =>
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
const quoted = (text: string): string =>
  clip(text, MOST.askedBytes)
    .split("\n")
    .map((line) => (line.trim() ? `> ${escaped(line.replace(/^\s*(#+\s|[-*+] \[.\]\s)/, ""))}  ` : ">"))
    .join("\n")

/** `local` takes this machine's paths and the secrets out of a text. */
export const bodyOf = ({ lang, asked, base, checks, commits }: Proposed, local: (text: string) => string): string => {
  const say = proposalWords(lang).body
  const text = (outside: string): string => escaped(local(outside))
  const some = (lines: readonly string[], most: number): readonly string[] =>
    lines.length > most ? [...lines.slice(0, most), say.more(lines.length - most)] : lines
  const list = (lines: readonly string[]): string => lines.map((line) => `- ${line}`).join("\n")
  const section = (heading: string, ...parts: readonly string[]): string[] =>
    parts.some(Boolean) ? [`## ${heading}`, ...parts.filter(Boolean)] : []
  /** With several commits, each line names its own by number. */
  const ofEach = (linesOf: (loop: LoopView) => readonly string[]): string[] =>
    commits.flatMap(({ loop }, index) =>
      linesOf(loop).map((line) => (commits.length > 1 ? `(${index + 1}) ${line}` : line)),
    )

  const changed = commits.map(({ subject, actions }, index) => {
    const what = actions.map(text).join("; ")
    return `${commits.length > 1 ? `${index + 1}.` : "-"} **${text(subject)}**${what && `: ${what}`}`
  })
  const proofs = ofEach(({ proof, proofDetail }) => [`\`${proof}\`: ${text(proofDetail ?? "")}`])
  const figures = ofEach((loop) =>
    loop.checks.filter(({ name }) => name === "measure").map(({ summary }) => `\`--measure\`: ${text(summary)}`),
  )
  const tests = ofEach(({ tests }) => [...(tests?.fixed.names ?? []), ...(tests?.added.names ?? [])].map(text))
  const approved = ofEach(({ approval }) =>
    (approval?.items ?? []).map((item) => text(item.text) + (item.reason ? ` ${say.reason(text(item.reason))}` : "")),
  )
  const attention = ofEach((loop) => stillStanding(loop.attention, checks).map((item) => text(item.text)))
  const ran = checks.map(({ name, summary }) => text(`${name} (${summary})`)).join(", ")
  const blocks = [
    ...section(say.asked, quoted(local(asked))),
    ...section(say.changed, changed.join("\n")),
    ...section(
      say.proof,
      list(some([...proofs, ...figures], MOST.items)),
      tests.length > 0 ? `${say.tests}\n\n${list(some(tests, MOST.tests))}` : "",
      ran ? say.ranAgain(text(base), ran) : say.noChecks,
    ),
    ...section(say.approved, list(some(approved, MOST.items))),
    ...section(say.attention, list(some(attention, MOST.items))),
  ]
  return `${blocks.join("\n\n")}\n`
}

/** A path within one of `roots` becomes relative to it. Of any other path in `others`, only the last name is left. */
export const withoutPaths = (text: string, roots: readonly string[], others: readonly string[]): string => {
  const anyOf = (folders: readonly string[]): string =>
    folders
      .filter((folder) => folder.length > 1)
      .toSorted((a, b) => b.length - a.length)
      .flatMap((folder) => [folder, encodeURI(folder)].map(RegExp.escape))
      .join("|") || "(?!)"
  const start = "(?<![\\w.])(?:file://)?"
  return text
    .replace(RegExp(`${start}(?:${anyOf(roots)})(/|(?![\\w-]))`, "g"), (_, slash) => (slash ? "" : "."))
    .replace(RegExp(`${start}(?:${anyOf(others)})(?![\\w-])(?:/[^\\s/]+(?=/))*`, "g"), "…")
}
