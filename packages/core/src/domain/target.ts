/** What `--target` asks of a measured number. */

export interface Target {
  readonly comparison: "<" | "<=" | ">" | ">="
  readonly amount: number
  /** `x` makes the amount a multiple of the start. Empty means the unit that the start is printed in. */
  readonly unit: string
}

const TARGET = /^([<>]=?)?\s*(-?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?)\s*([a-zµμ%][a-z/]*)?$/i

/** Undefined for text that is no target, or that does not say which way is better, as `200` and `1x`. */
export const parseTarget = (text: string): Target | undefined => {
  const [, sign, digits, unit = ""] = TARGET.exec(text.trim()) ?? []
  const amount = Number(digits)
  const isRelative = unit.toLowerCase() === "x"
  if (!Number.isFinite(amount) || (isRelative && amount <= 0)) return undefined
  if (sign) return { comparison: sign as Target["comparison"], amount, unit: isRelative ? "x" : unit }
  return isRelative && amount !== 1 ? { comparison: amount < 1 ? "<=" : ">=", amount, unit: "x" } : undefined
}
