import type { CheckView } from "../plugin/view.ts"
import { testLabel } from "./ledger.ts"
import { byteLength, clip, clipMiddle, fitting, indent } from "./text.ts"

const details = (check: CheckView): string[] => [
  ...check.failing.map(
    (test) => `- ${testLabel(test)}${test.message ? `\n${indent(test.message.trim(), "    ")}` : ""}`,
  ),
  ...(check.findings ?? []).map(
    ({ file, line, message }) => `- ${file ? `${file}${line ? `:${line}` : ""}: ` : ""}${indent(message).trim()}`,
  ),
]

const describeCheck = (check: CheckView, bytes: number): string => {
  const heading = clip(`${check.name} (${check.status}): ${check.summary}`, bytes)
  const room = bytes - byteLength(heading) - 30
  const all = details(check)
  const output = check.output?.trim() ? clipMiddle(indent(check.output.trim()), all.length > 0 ? room / 3 : room) : ""
  const left = room - byteLength(output)
  // Every failure's name comes before any one's whole message.
  const shown = fitting(
    all.map((entry) => clip(entry, Math.max(250, left / all.length - 1))),
    left,
  )
  const total = Math.max(all.length, check.metrics.failed ?? 0)
  return [heading, ...shown, shown.length < total ? `- … (+${total - shown.length})` : "", output]
    .filter(Boolean)
    .join("\n")
}

/** What fails and how, for an agent or a person, in at most `bytes`. */
export const describeFailures = (checks: readonly CheckView[], bytes: number): string => {
  const failing = checks.filter((check) => check.status !== "pass")
  return clip(
    failing.map((check) => describeCheck(check, Math.max(300, bytes / failing.length - 2))).join("\n\n"),
    bytes,
  )
}
