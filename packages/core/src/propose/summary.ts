/** An agent's summary may fill in a template, so it is handled section by section. */

import { inProse } from "./markdown.ts"

interface Section {
  /** The whole line. Empty before the first heading. */
  readonly heading: string
  readonly text: string
}

const BOX = /^[ \t]*[-*+] \[([ x])\] (.*)\n?/gim

const sectionsOf = (summary: string): Section[] => {
  const [opening = "", ...others] = inProse(summary, /(?<=^#{1,6} ).+/gm, (title) => `\0${title}`).split(/^(?=#+ \0)/m)
  return [opening, ...others].map((part) => {
    const [heading = ""] = /^#+ \0.*/.exec(part) ?? []
    return { heading: heading.replace("\0", "").trim(), text: part.slice(heading.length).trim() }
  })
}

/** The summaries of a plan's tasks as one, with each heading once. A box stays ticked only if no task left it open. */
export const joined = (summaries: readonly string[]): string => {
  const sections = Map.groupBy(summaries.flatMap(sectionsOf), ({ heading }) => heading)
  const parts = [...sections]
    .sort(([a], [b]) => Number(b === "") - Number(a === ""))
    .flatMap(([heading, same]) => {
      const text = [...new Set(same.map((section) => section.text))].join("\n\n")
      const open = new Set([...text.matchAll(BOX)].flatMap(([, mark, label]) => (mark === " " ? label : [])))
      const seen = new Set<string>()
      const once = text.replace(BOX, (line, _, label: string) => {
        if (seen.has(label)) return ""
        seen.add(label)
        return open.has(label) ? line.replace(/\[x\]/i, "[ ]") : line
      })
      return [heading, once.trim()]
    })
  return summaries.length === 1 ? summaries.join() : parts.filter(Boolean).join("\n\n")
}

/** For a commit message: the summary without a template's boxes and advice, or else what the agent said that it did. */
export const proseOf = (said: {
  readonly summary?: string | undefined
  readonly actions: readonly string[]
}): string => {
  const withoutForm = inProse(said.summary ?? "", /<!--[\s\S]*?-->/g, () => "").replace(BOX, "")
  const sections = sectionsOf(withoutForm).filter(({ text }) => text !== "")
  // Git takes a line that starts with `#` for a comment when the message is edited.
  const labelled = ({ heading, text }: Section): string =>
    heading && sections.length > 1 ? `${heading.replace(/^#+ |[:\s]+$/g, "")}:\n${text}` : text
  if (sections.length > 0) return sections.map(labelled).join("\n\n")
  return said.actions.map((action) => (said.actions.length > 1 ? `- ${action}` : action)).join("\n")
}
