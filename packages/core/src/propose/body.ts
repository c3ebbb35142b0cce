/** The text of a pull request: what the agent wrote, and then the evidence. */

import { closingsLeft, withoutOrders } from "../domain/directives.ts"
import { byteLength, unique } from "../domain/text.ts"
import { proposalWords } from "../words/proposal.ts"
import { type Evidence, evidenceOf } from "./evidence.ts"
import { escaped, quoted, safeMarkdown, withFencesClosed } from "./markdown.ts"
import { joined } from "./summary.ts"

export interface Proposed extends Evidence {
  /** A loop's goal, or a plan's title. */
  readonly asked: string
  /** All that the person wrote. */
  readonly goals: string
  readonly commits: readonly {
    readonly subject: string
    readonly goal: string
    readonly actions: readonly string[]
    readonly summary?: string | undefined
  }[]
}

/** GitHub takes 65,536 characters. */
const MOST = { summaryBytes: 30_000, commits: 30 } as const

/** `local` takes this machine's paths and the secrets out of a text. */
export const bodyOf = (proposed: Proposed, local: (text: string) => string): string => {
  const { lang, asked, goals, commits } = proposed
  const say = proposalWords(lang).body
  const text = (outside: string): string => escaped(local(outside))
  const written = joined(commits.flatMap(({ summary }) => (summary ? withFencesClosed(summary) : [])))
  const summary = byteLength(written) <= MOST.summaryBytes ? safeMarkdown(local(written), goals) : ""
  const lines = commits.slice(0, MOST.commits).flatMap((commit, index) => {
    const did = summary && commit.summary ? [] : commit.actions.map(text)
    if (commits.length === 1) return did.map((action) => `- ${action}`)
    return `${index + 1}. ${[text(commit.subject), ...did.slice(-1)].join(": ")}`
  })
  const more = commits.length > MOST.commits ? say.more(commits.length - MOST.commits) : ""
  const goal = `<details><summary>${say.asked}</summary>\n\n${quoted(local(asked))}\n\n</details>`
  const closings = unique(commits.flatMap((commit) => closingsLeft(local(commit.goal), summary)))
  const blocks = [lines.join("\n"), more, summary, closings.join("\n"), ...evidenceOf(proposed, text), goal]
  return `${withoutOrders(blocks.filter(Boolean).join("\n\n"), goals)}\n`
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
