/** Turns what the rules found into what is stored, with every secret masked. */
import type { GateResult } from "../domain/gate-result.ts"
import type { Approval, ApprovalItem } from "../plugin/approval.ts"
import type { Mask } from "../services/Redaction.ts"
import type { Findings } from "./rule.ts"

export const digestOf = (...parts: readonly unknown[]): string =>
  Bun.SHA256.hash(JSON.stringify(parts), "hex").slice(0, 32)

const approvalFor = (items: readonly ApprovalItem[], approved: readonly string[]): Approval | null => {
  if (items.length === 0) return null
  const [digests, given] = [items.map(({ digest }) => digest), new Set(approved)]
  const state = digests.every((digest) => given.has(digest)) ? "given" : "pending"
  return { state, digest: digestOf(digests.toSorted()), items }
}

/** A secret can be as short as a word, and these keys hold the product's own words. */
const NEVER_MASKED = new Set(["rule", "kind", "state", "proof", "outcome", "status", "severity", "digest"])

export const resultOf = (found: Findings, approved: readonly string[], mask: Mask): GateResult => {
  const { items, opinions, unproven: _, replayed: __, ...kept } = found
  const passed = found.refusals.length === 0
  const withOpinions = items.map((item) => ({ ...item, opinion: opinions[item.digest] ?? item.opinion }))
  const result: GateResult = {
    ...kept,
    grade: passed ? found.grade : null,
    approval: passed ? approvalFor(withOpinions, approved) : null,
  }
  return JSON.parse(JSON.stringify(result), (key, value) =>
    typeof value === "string" && !NEVER_MASKED.has(key) ? mask(value) : value,
  )
}
