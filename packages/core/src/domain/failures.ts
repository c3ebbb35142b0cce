import type { CheckView } from "../plugin/view.ts"
import { testLabel } from "./ledger.ts"
import { byteLength, clip, clipMiddle, fitting, indent } from "./text.ts"

/** Where `newFailures` is known, that many of `failing` come first, and the others failed at the start too. */
type Failing = CheckView & { readonly newFailures?: number | undefined }

const MOST_OLD = 3

const describeTest = (test: CheckView["failing"][number]): string =>
  `- ${testLabel(test)}${test.message ? `\n${indent(test.message.trim(), "    ")}` : ""}`

const describeFinding = ({ file, line, message }: NonNullable<CheckView["findings"]>[number]): string =>
  `- ${file ? `${file}${line ? `:${line}` : ""}: ` : ""}${indent(message).trim()}`

/** Every entry's name comes before any one's whole message. */
const listed = (entries: readonly string[], total: number, bytes: number): string[] => {
  const shown = fitting(
    entries.map((entry) => clip(entry, Math.max(250, bytes / entries.length - 1))),
    bytes,
  )
  return shown.length < total ? [...shown, `- … (+${total - shown.length})`] : shown
}

const describeCheck = (check: Failing, bytes: number, oldHeading?: (count: number) => string): string => {
  const heading = clip(`${check.name} (${check.status}): ${check.summary}`, bytes)
  const failed = Math.max(check.failing.length, check.metrics.failed ?? 0)
  const fresh = oldHeading ? (check.newFailures ?? failed) : failed
  const entries = [...check.failing.slice(0, fresh).map(describeTest), ...(check.findings ?? []).map(describeFinding)]
  const old = check.failing.slice(fresh, fresh + MOST_OLD).map(describeTest)
  const room = bytes - byteLength(heading) - 120

  // The raw output would bring back all the old failures that are only counted.
  const raw = failed - fresh > MOST_OLD ? "" : (check.output?.trim() ?? "")
  const output = raw && clipMiddle(indent(raw), entries.length + old.length > 0 ? room / 3 : room)
  const left = room - byteLength(output)
  const oldLines = listed(old, failed - fresh, entries.length > 0 ? left / 4 : left)
  return [
    heading,
    ...listed(entries, Math.max(entries.length, fresh), left - byteLength(oldLines.join("\n"))),
    ...(oldHeading && failed > fresh ? [oldHeading(failed - fresh), ...oldLines] : []),
    output,
  ]
    .filter(Boolean)
    .join("\n")
}

/** What fails and how, in at most `bytes`. With `oldHeading`, tests that failed at the start too are mostly just counted. */
export const describeFailures = (
  checks: readonly Failing[],
  bytes: number,
  oldHeading?: (count: number) => string,
): string => {
  const failing = checks
    .filter((check) => check.status !== "pass")
    .toSorted((a, b) => Number(a.newFailures === 0) - Number(b.newFailures === 0))
  const each = Math.max(300, bytes / failing.length - 2)
  return clip(failing.map((check) => describeCheck(check, each, oldHeading)).join("\n\n"), bytes)
}
