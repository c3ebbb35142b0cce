import type { CheckContext, Evidence } from "@hermes-loop/core/plugin/source.ts"
import { Unreadable } from "../formats/unreadable.ts"
import { couldNotStart, exited, failure } from "./evidence.ts"
import type { MetricOptions } from "./options.ts"
import { run } from "./run.ts"

/** A number that is not part of a word or a path, with any unit of size or time after it. */
const NUMBER =
  /(?<![\w./-])([-+]?\.?\d(?:[\d.,]*\d)?(?:e[-+]?\d+)?)(?:\s*([kKMGT]i?[Bb]?|B|[mµun]?s)\b)?(?![\w/]|[.,]\d)/g
/** Commas that can only group thousands. `1,234` alone is a fraction in half the world. */
const GROUPED = /^[-+]?\d{1,3}(?:(?:,\d{3}){2,}(?:\.\d+)?|,\d{3}\.\d+)$/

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
  const refuse = (en: string, ko: string): Unreadable => {
    const quoted = JSON.stringify(line.slice(0, 80))
    return new Unreadable({ en: `${quoted} ${en}`, ko: `${quoted}: ${ko}` })
  }
  const [first, second] = line.matchAll(NUMBER)
  if (!first) return refuse("holds no number", "숫자가 없습니다")
  if (second && first.index > 0)
    return refuse(
      "holds several numbers: pick one with `pattern`",
      "숫자가 여러 개입니다. `pattern`으로 하나를 고르세요",
    )
  const [, digits = "", printedUnit] = first
  if (printedUnit && printedUnit !== unit)
    return refuse(
      `is in ${printedUnit}: print a plain number, or set \`unit\` to it`,
      `단위가 ${printedUnit}입니다. 숫자만 출력하거나 \`unit\`을 맞추세요`,
    )
  const value = Number(GROUPED.test(digits) ? digits.replaceAll(",", "") : digits)
  return Number.isFinite(value)
    ? value
    : refuse("is ambiguous: print it as 1234.5", "뜻이 모호한 숫자입니다. 1234.5 형태로 출력하세요")
}

export const checkMetric = async (ctx: CheckContext, options: MetricOptions): Promise<Evidence> => {
  const result = await run(ctx, options.command)
  if (result.exitCode !== 0) return couldNotStart(ctx, result) ?? failure(ctx, "fail", exited(result), result)
  const value = numberIn(result.stdout, options)
  if (value instanceof Unreadable) return failure(ctx, "error", value.words, result)

  const { target, unit } = options
  const lower = options.direction === "lower"
  const [now, goal] = [value, target].map((number) => (unit ? `${number} ${unit}` : `${number}`))
  const summary = {
    en: `${now} (target: at ${lower ? "most" : "least"} ${goal})`,
    ko: `${now} (목표: ${goal} ${lower ? "이하" : "이상"})`,
  }
  return {
    status: (lower ? value <= target : value >= target) ? "pass" : "fail",
    summary: summary[ctx.lang],
    metrics: { value, target },
    score: lower ? 0 - value : value,
  }
}
