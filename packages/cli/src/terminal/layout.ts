/** Measures in terminal cells, so that Korean text lines up and no character is cut in half. */
import type { LoopView } from "@hermes-loop/core/plugin/view.ts"
import type { Words } from "../words/terminal.ts"

export const columns = (rows: readonly (readonly string[])[]): string[] => {
  const widths = rows.reduce<number[]>(
    (most, row) => row.map((cell, index) => Math.max(most[index] ?? 0, Bun.stringWidth(cell))),
    [],
  )
  const padded = (cell: string, index: number): string =>
    cell + " ".repeat((widths[index] ?? 0) - Bun.stringWidth(cell))
  return rows.map((row) => row.map(padded).join("  ").trimEnd())
}

const duration = (seconds: number, { units: [h, m, s] }: Words): string => {
  const whole = Math.round(seconds)
  if (whole < 60) return `${whole}${s}`
  return whole < 3600
    ? `${Math.floor(whole / 60)}${m} ${whole % 60}${s}`
    : `${Math.floor(whole / 3600)}${h} ${Math.floor((whole % 3600) / 60)}${m}`
}

type Spent = Pick<LoopView, "seconds" | "tokens" | "costUsd"> & { readonly tokensEstimated?: boolean }

export const spending = ({ seconds, tokens, costUsd, tokensEstimated }: Spent, words: Words): string[] => {
  const count = tokens !== null && (tokens < 10_000 ? String(tokens) : `${Math.round(tokens / 1000)}k`)
  return [
    duration(seconds, words),
    ...(count ? [tokensEstimated ? words.estimate(words.tokens(count)) : words.tokens(count)] : []),
    ...(costUsd === null ? [] : [words.estimate(`$${costUsd.toFixed(costUsd < 0.1 ? 3 : 2)}`)]),
  ]
}

/** Local time, to the minute. */
export const clock = (iso: string): string => {
  const date = new Date(iso)
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ")
}
