/** The last number in a program's output. One that could be read in two ways is refused, never passed over. */
import { Unreadable } from "../formats/unreadable.ts"
import * as say from "../words/metric.ts"

/** Commas that can only group thousands. `1,234` alone is a fraction in half the world. */
const GROUPED = /^[-+]?\d{1,3}(?:(?:,\d{3}){2,}(?:\.\d+)?|,\d{3}\.\d+)$/

/** NaN for digits that are ambiguous. */
export const valueOfDigits = (digits: string): number =>
  Number(GROUPED.test(digits) ? digits.replaceAll(",", "") : digits)

/** A word that starts as a number does, or stands for one. The digits in `p95` and `dist/2.js` start no word. */
const NUMBER_LIKE = /(?<=^|[\s=([{"'|~≈$±*]|\D[:,])(?:[-+−]?\.?\d|[-+]?(?:NaN|nan|Infinity|inf)\b)[^\s)\]}"|*]*/g
const NUMBER = /^([-+]?\.?\d(?:[\d.,]*\d)?(?:e[-+]?\d+)?)([a-zµμ%][a-z/]*)?[.,;:!']*$/i
const UNIT_AFTER = /^ ([a-zµμ%][a-z/]*)(?=$|[\s,;)"]|\.(?!\S))/i

export const lastNumberIn = (stdout: string): { readonly value: number; readonly unit: string } | Unreadable => {
  const text = Bun.stripANSI(stdout.slice(-20_000)).trim()
  const last = [...text.matchAll(NUMBER_LIKE)].at(-1)
  if (!last) return new Unreadable(say.printsNoNumber)
  const before = text.slice(Math.max(0, last.index - 20), last.index).replace(/^.*\n/s, "")
  const [, digits = "", unit] = NUMBER.exec(last[0].replace("−", "-")) ?? []
  const value = digits === "" ? Number.NaN : valueOfDigits(digits)
  // The end of `1 234`, of `1m 30s` or of `12 ± 0.3` is only a part of the figure.
  const isPart =
    /(±|\+\/-) *$|\d ?(h|m|min) $/.test(before) || (/(^|\s)\d{1,3}[^\S\t]$/.test(before) && /^\d{3}(?!\d)/.test(digits))
  if (isPart || !Number.isFinite(value))
    return new Unreadable(say.ambiguous(JSON.stringify(before + last[0].slice(0, 60))))
  return { value, unit: unit ?? UNIT_AFTER.exec(text.slice(last.index + last[0].length))?.[1] ?? "" }
}
