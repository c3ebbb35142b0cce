import type { CheckView } from "../plugin/view.ts"
import { testLabel } from "./ledger.ts"
import { byteLength, clip, clipMiddle, indent } from "./text.ts"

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
  let room = bytes - byteLength(heading) - 30
  const output = check.output?.trim()
    ? clipMiddle(indent(check.output.trim()), details(check).length > 0 ? room / 3 : room)
    : ""
  room -= byteLength(output)
  const all = details(check)
  const shown = all.filter((entry) => (room -= byteLength(entry) + 1) >= 0)
  const more =
    shown.length < all.length ? `- … (+${Math.max(all.length, check.metrics.failed ?? 0) - shown.length})` : ""
  return [heading, ...shown, more, room + byteLength(output) > 0 || shown.length > 0 ? output : ""]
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
