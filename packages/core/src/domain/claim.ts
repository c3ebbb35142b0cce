import type { Claim } from "../plugin/agent.ts"
import { SAYS_NOTHING } from "../words/typed.ts"
import { plain } from "./text.ts"

const OPENING = /^[\s>#*_`=-]*hermes[\s_-]*loop[\s_-]+report[\s*_`=:-]*$/i
const CLOSING = /^[\s>#*_`=-]*end([\s_-]+of)?([\s_-]+hermes[\s_-]*loop)?[\s_-]+report[\s*_`=-]*$/i
const FIELD = /^[\s>*_`+-]*(?:\d+[.)]\s*)?[*_`]*([a-z]+(?:[ _-]changes)?)[*_`\s]*[:：](?:[*_]+(?=\s|$))?\s*(.*)$/i
const KEYS = ["action", "verdict", "next", "test-changes", "dispute", "title", "summary"]
const VERDICTS = /continue|goal[\s_\u2010-\u2015-]*met|blocked/g

/** One verdict, first on its line. The prompt's own `a | b | c` is none. */
const verdictOf = (text: string): Claim["verdict"] | undefined => {
  const typed = text.toLowerCase().replace(/^[^a-z]+/, "")
  const [first, ...others] = typed.matchAll(VERDICTS)
  const offersChoice = others.length > 0 && /^\W*(\||\/|or\b)/.test(typed.slice(first?.[0].length))
  if (first?.index !== 0 || offersChoice || /^[a-z?]/.test(typed.slice(first[0].length))) return undefined
  return first[0] === "continue" || first[0] === "blocked" ? first[0] : "goal-met"
}

/** Models fill in a field that does not apply, and that is no reason for changing a test. */
const reasonIn = (text = ""): string => (SAYS_NOTHING.test(text) ? "" : text)

type Given = Pick<Claim, "action" | "verdict"> & { readonly [K in keyof Claim]?: Claim[K] | undefined }

export const maskClaim = (claim: Given, mask: (text: string) => string): Claim => ({
  verdict: claim.verdict,
  action: mask(claim.action),
  next: mask(claim.next ?? ""),
  testChanges: mask(reasonIn(claim.testChanges)),
  dispute: mask(reasonIn(claim.dispute)),
  title: mask(reasonIn(claim.title)),
  summary: mask(reasonIn(claim.summary)),
})

/** The summary alone has many lines. Its own `Title:` or `Next:` is text, so only a field in capitals ends it. */
const fieldsIn = (lines: readonly string[]): Map<string, string> => {
  const fields = new Map<string, string>()
  let inSummary = false
  for (const line of lines) {
    if (line.length < 200 && CLOSING.test(line)) break
    const [, name = "", value = ""] = FIELD.exec(line.slice(0, 12_000)) ?? []
    const key = name.toLowerCase().replace(/[ _]/, "-")
    const isNew = KEYS.includes(key) && !fields.has(key)
    if (isNew && (!inSummary || name === name.toUpperCase() || key === "verdict" || key === "action")) {
      fields.set(key, value.trim())
      inSummary = key === "summary"
    } else if (inSummary) fields.set("summary", `${fields.get("summary")}\n${line}`)
  }
  return fields
}

/** The claim in the last report block of an agent's output, as models really type it. */
export const parseClaim = (output: string): Claim | undefined => {
  const lines = plain(output).split("\n")
  const opening = lines.findLastIndex((line) => line.length < 200 && OPENING.test(line))
  if (opening < 0) return undefined
  // A block that is quoted or indented has that margin on every line.
  const margin = /^[\s>]*/.exec(lines[opening] ?? "")?.[0] ?? ""
  const unindented = (line: string): string =>
    line.startsWith(margin) || line === margin.trimEnd() ? line.slice(margin.length) : line
  const fields = fieldsIn(lines.slice(opening + 1, opening + 400).map(unindented))
  const verdict = verdictOf(fields.get("verdict") ?? "")
  const next = fields.get("next")
  const testChanges = reasonIn(fields.get("test-changes"))
  const dispute = reasonIn(fields.get("dispute"))
  const title = reasonIn(fields.get("title"))
  const summary = reasonIn(fields.get("summary")?.trim())
  return (
    verdict && {
      action: fields.get("action") ?? "",
      verdict,
      ...(next && { next }),
      ...(testChanges && { testChanges }),
      ...(dispute && { dispute }),
      ...(title && { title }),
      ...(summary && { summary }),
    }
  )
}
