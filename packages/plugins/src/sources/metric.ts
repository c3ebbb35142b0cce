import type { CheckContext, Evidence } from "@hermes-loop/core/plugin/source.ts"
import { Unreadable } from "../formats/unreadable.ts"
import * as say from "../words/metric.ts"
import { couldNotStart, exited, failure } from "./evidence.ts"
import { lastNumberIn, valueOfDigits } from "./last-number.ts"
import type { MetricOptions } from "./options.ts"
import { run } from "./run.ts"

/** A number that is not part of a word or a path, with any unit of size or time after it. */
const NUMBER =
  /(?<![\w./-])([-+]?\.?\d(?:[\d.,]*\d)?(?:e[-+]?\d+)?)(?:\s*([kKMGT]i?[Bb]?|B|[mµun]?s)\b)?(?![\w/]|[.,]\d)/g

const textWithNumber = (stdout: string, pattern: RegExp | undefined): string => {
  const text = Bun.stripANSI(stdout).trim()
  if (!pattern) return text.slice(text.lastIndexOf("\n") + 1).trim()
  const last = [...text.matchAll(new RegExp(pattern, `${pattern.flags.replace("g", "")}g`))].at(-1)
  return last?.[1] ?? last?.[0] ?? ""
}

/** The number that starts the line, as `wc` and `du` print it, or the only one on it. */
export const numberIn = (
  stdout: string,
  { pattern, unit }: Pick<MetricOptions, "pattern" | "unit">,
): number | Unreadable => {
  const line = textWithNumber(stdout, pattern).slice(0, 1000)
  const quoted = JSON.stringify(line.slice(0, 80))
  const [first, second] = line.matchAll(NUMBER)
  if (!first) return new Unreadable(say.noNumber(quoted))
  if (second && first.index > 0) return new Unreadable(say.severalNumbers(quoted))
  const [, digits = "", printedUnit] = first
  if (printedUnit && printedUnit !== unit) return new Unreadable(say.otherUnit(quoted, printedUnit))
  const value = valueOfDigits(digits)
  return Number.isFinite(value) ? value : new Unreadable(say.ambiguous(quoted))
}

export const checkMetric = async (ctx: CheckContext, options: MetricOptions): Promise<Evidence> => {
  const result = await run(ctx, options.command)
  if (result.exitCode !== 0) return couldNotStart(ctx, result) ?? failure(ctx, "fail", exited(result), result)
  const value = numberIn(result.stdout, options)
  if (value instanceof Unreadable) return failure(ctx, "error", value.words, result)

  const { target, unit } = options
  const lower = options.direction === "lower"
  const shown = (number: number): string => (unit ? `${number} ${unit}` : `${number}`)
  const summary = say.againstTarget(shown(value), shown(target), lower)
  return {
    status: (lower ? value <= target : value >= target) ? "pass" : "fail",
    summary: summary[ctx.lang],
    metrics: { value, target },
    score: lower ? 0 - value : value,
  }
}

/** One reading for `--measure`, with its unit as `data`. The gate compares many of them with the target. */
export const readMetric = async (ctx: CheckContext, command: string): Promise<Evidence> => {
  const result = await run(ctx, command)
  if (result.exitCode !== 0) return couldNotStart(ctx, result) ?? failure(ctx, "fail", exited(result), result)
  const reading = lastNumberIn(result.stdout)
  if (reading instanceof Unreadable) return failure(ctx, "error", reading.words, result)
  const { value, unit } = reading
  return { status: "pass", summary: `${value} ${unit}`.trim(), metrics: { value }, data: unit }
}
