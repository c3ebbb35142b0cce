import type { Finding } from "@hermes-loop/core/plugin/source.ts"

/** A linter's word for a severity. A finding without a known one is an error, so that it cannot slip through. */
export const severityOf = (word: string | null | undefined): NonNullable<Finding["severity"]> => {
  if (/^warn/i.test(word ?? "")) return "warning"
  return /^(info|note|hint|help|ignore)/i.test(word ?? "") ? "info" : "error"
}
