/** What the checks found, in the words that every format shares. */
import type { CheckView, IterationView, ReportView } from "hermes-loop"
import { number } from "./figures.ts"
import { clip, clipMiddle } from "./text.ts"
import { passing, type Tone } from "./verdict.ts"
import type { Words } from "./words/index.ts"

export interface Result {
  readonly tone: Tone
  readonly status: string
  readonly summary: string
}

export interface Side extends Result {
  /** `moved` marks a value that differs from the start. */
  readonly metrics: readonly { readonly name: string; readonly value: string; readonly moved: boolean }[]
}

export interface Comparison {
  readonly name: string
  readonly command: string | null
  readonly start: Side | null
  readonly end: Side | null
  readonly failure: string
}

export const place = ({ file, line }: { readonly file?: string; readonly line?: number }): string =>
  file === undefined ? "" : line === undefined ? file : `${file}:${line}`

export const result = ({ status, tolerated, summary }: CheckView, words: Words): Result =>
  tolerated
    ? { tone: "warn", status: words.status.tolerated, summary }
    : { tone: status === "pass" ? "good" : "bad", status: words.status[status], summary }

/** A check's failing tests, findings and output as one block of text. */
export const failureText = (check: CheckView, max: number): string => {
  const tests = check.failing.map(({ file, suite, name, message }) => {
    const title = [...new Set([file, suite, name])].filter(Boolean).join(" › ")
    return message ? `✗ ${title}\n${clip(message.trim(), max / 4).replace(/^/gm, "    ")}` : `✗ ${title}`
  })
  const findings = (check.findings ?? []).map((finding) =>
    [place(finding), finding.severity, finding.message].filter(Boolean).join(": "),
  )
  const parts = [tests.join("\n"), findings.join("\n"), check.output?.trim()]
  return clipMiddle(parts.filter(Boolean).join("\n\n"), max)
}

export const metricName = (name: string, words: Words): string => words.metrics.get(name) ?? name

const side = (check: CheckView, start: CheckView | undefined, words: Words): Side => ({
  ...result(check, words),
  metrics: Object.entries(check.metrics).map(([name, value]) => ({
    name: metricName(name, words),
    value: number(value),
    moved: value !== start?.metrics[name],
  })),
})

/** Each check at the start and now. A contract change can leave either side empty. */
export const comparisons = (loop: ReportView, words: Words): Comparison[] =>
  [...new Set([...loop.checks, ...loop.baseline].map((check) => check.name))].map((name) => {
    const start = loop.baseline.find((check) => check.name === name)
    const end = loop.checks.find((check) => check.name === name)
    return {
      name,
      command: loop.sources.find((source) => source.name === name)?.command ?? null,
      start: start ? side(start, start, words) : null,
      end: end ? side(end, start, words) : null,
      failure: end ? failureText(end, 8000) : "",
    }
  })

export const claim = ({ verdict, signal }: IterationView, { claim: words }: Words): string =>
  words[verdict ?? "none"] + (signal === "none" ? "" : `, ${words[signal]}`)

export const checksPassing = ({ checks }: IterationView, words: Words): string =>
  checks.length === 0 ? words.timeline.noChecks : words.timeline.passing(passing(checks), checks.length)
