/** Numbers, times and sums as the reports print them. */
import type { Words } from "../words/reports/index.ts"

export const sum = <T>(items: readonly T[], of: (item: T) => number): number =>
  items.reduce((total, item) => total + of(item), 0)

export const number = (value: number): string => {
  const rounded = Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(2)
  const [whole = "", fraction] = String(Number(rounded)).split(".")
  return whole.replace("-", "−").replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "")
}

export const dollars = (value: number): string => (value > 0 && value < 0.005 ? "<$0.01" : `$${value.toFixed(2)}`)

export const duration = (seconds: number, { units }: Words): string => {
  const whole = Math.round(seconds)
  if (whole < 1) return `<1${units.second}`
  if (whole < 60) return `${whole}${units.second}`
  if (whole < 3600) return `${Math.floor(whole / 60)}${units.minute} ${whole % 60}${units.second}`
  return `${Math.floor(whole / 3600)}${units.hour} ${Math.floor((whole % 3600) / 60)}${units.minute}`
}

/** In UTC, since a report is often read far from where it was written. */
export const moment = (iso: string): string => {
  const date = new Date(iso)
  return Number.isNaN(date.getTime()) ? iso : `${date.toISOString().slice(0, 16).replace("T", " ")} UTC`
}

export const shortHash = (hash: string): string => hash.slice(0, 7)

/** The first few and the last, since a file may have been touched in hundreds of iterations. */
export const someNumbers = (all: readonly number[]): string =>
  (all.length <= 12 ? all : [...all.slice(0, 10), "…", all.at(-1)]).join(", ")
