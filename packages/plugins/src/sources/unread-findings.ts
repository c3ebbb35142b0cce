/** Holds the findings that were read against what else the linter said, so that "none" is never a guess. */
import type { Finding } from "@hermes-loop/core/plugin/source.ts"

/** A linter's own total, as in `Found 2 warnings and 1 error.`, `✖ 3 problems (…)` or `3 issues:`. */
const TOTAL = /^(?:Found |[✖⚠] )?(\d+ (?:error|warning|problem|issue)s?\b.*)$/gm
/** Totals that count what is rightly not listed: findings that were fixed, or that lie in system headers. */
const NOT_LISTED = /fixed|generated|suppressed|ignored/
const PLACE = String.raw`\.[a-z]\w{0,5}(?::|\(|"?,? line )\d+`
const LEVEL = String.raw`\b(?:warning|error)\b`
/** What a finding has in any layout: a place with a level, a place with a column outside a stack, or a field of severity. */
const FINDING = new RegExp(
  [
    `${PLACE}.*${LEVEL}`,
    `${LEVEL}.*${PLACE}`,
    String.raw`^(?!\s*at ).*${PLACE}:\d+`,
    `(?:severity|level|type)"?(?:: ?|=)"${LEVEL}`,
  ].join("|"),
  "i",
)

const totalOf = (output: string, noun: string): number =>
  Array.from(output.matchAll(TOTAL), ([, line = ""]) => line)
    .filter((line) => !NOT_LISTED.test(line))
    .reduce((sum, line) => sum + Number(line.match(new RegExp(`(\\d+) ${noun}`))?.[1] ?? 0), 0)

/** The worst level of which the output shows more than was read. `read` is undefined if no format knew the output. */
export const unreadLevel = (output: string, read: readonly Finding[] | undefined): "error" | "warning" | undefined => {
  const findings = read ?? []
  const errors = findings.filter(({ severity = "error" }) => severity === "error").length
  if (totalOf(output, "error") > errors) return "error"
  const listed = Math.max(totalOf(output, "(?:problem|issue)"), totalOf(output, "error") + totalOf(output, "warning"))
  if (listed > findings.length) return "warning"
  if (read) return undefined
  const lines = output.split("\n").filter((line) => FINDING.test(line.slice(0, 500)))
  return lines.some((line) => /\berror\b/i.test(line)) ? "error" : lines.length > 0 ? "warning" : undefined
}
