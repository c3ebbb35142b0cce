/** Turns what the rules found into what is stored, with every secret masked. */
import { isRefusal } from "../domain/findings/finding.ts"
import type { Item, StoredApproval } from "../domain/findings/item.ts"
import type { GateResult, Grade } from "../domain/gate-result.ts"
import type { Mask } from "../services/Redaction.ts"
import type { Found } from "./rule.ts"

export const digestOf = (...parts: readonly unknown[]): string =>
  Bun.SHA256.hash(JSON.stringify(parts), "hex").slice(0, 32)

const approvalFor = (items: readonly Item[], approved: readonly string[]): StoredApproval | null => {
  if (items.length === 0) return null
  const digests = items.map(({ digest }) => digest)
  const state = new Set(digests).isSubsetOf(new Set(approved)) ? "given" : "pending"
  return { state, digest: digestOf(digests.toSorted()), items }
}

/** A secret can be as short as a word, and these keys hold only the product's own words and digests. */
const NEVER_MASKED = new Set([
  "result",
  "finding",
  "rule",
  "kind",
  "weight",
  "state",
  "proof",
  "outcome",
  "status",
  "severity",
  "digest",
])

/** A result is not `proven` once any rule has a doubt. Other rules' notes join its reasons. */
export const gradeOf = ({ grade, findings }: Found): Grade | null => {
  if (!grade) return null
  const firstDoubt = findings.find(({ weight }) => weight === "doubt")
  if (grade.proof === "proven" && firstDoubt) return { proof: "unverified", reasons: [firstDoubt] }
  return { ...grade, reasons: [...grade.reasons, ...findings.filter(({ weight }) => weight === "note")] }
}

export const resultOf = (found: Found, approved: readonly string[], mask: Mask): GateResult => {
  const { findings, flaky, probes, shownByTests, claimChecks, reviewed, items, opinions } = found
  const passed = !findings.some(isRefusal)
  const withOpinions = items.map((item) => ({ ...item, opinion: opinions[item.digest] ?? item.opinion }))
  const grade = passed ? gradeOf(found) : null
  const result: GateResult = {
    grade,
    findings: findings.filter(({ weight }) => weight !== "note"),
    approval: passed ? approvalFor(withOpinions, approved) : null,
    flaky,
    probes,
    shownByTests: grade?.proof === "proven" ? shownByTests : [],
    claimChecks,
    reviewed,
    review: found.review,
    exam: found.exam,
    stages: [],
  }
  return JSON.parse(JSON.stringify(result), (key, value) =>
    typeof value === "string" && !NEVER_MASKED.has(key) ? mask(value) : value,
  )
}
