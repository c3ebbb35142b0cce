/** What the checks found, in the words that every format shares. */

import type { Probe } from "@hermes-loop/core/plugin/probe.ts"
import type { CheckView, IterationView, ReportView } from "@hermes-loop/core/plugin/view.ts"
import type { Words } from "../words/reports/index.ts"
import { number } from "./figures.ts"
import { clip, clipMiddle } from "./text.ts"
import { passing, type Tone } from "./verdict.ts"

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

/** How a condition is known to be met. */
export interface Shown {
  /** The agent's word alone earns no tick. */
  readonly mark: string
  readonly tone: Tone
  readonly label: string
  readonly tests: readonly string[]
}

export interface ProbeRow extends Pick<Probe, "file" | "line" | "change"> {
  readonly tone: Tone | null
  readonly name: string
  readonly place: string
  readonly outcome: string
  readonly caughtBy: string
}

export interface Located {
  readonly file?: string | null
  readonly line?: number | null
}

export const place = ({ file, line }: Located): string => (!file ? "" : line ? `${file}:${line}` : file)

export const result = ({ status, tolerated, advisory, summary }: CheckView, words: Words): Result => {
  if (tolerated) return { tone: "warn", status: words.status.tolerated, summary }
  if (advisory && status !== "pass") return { tone: "warn", status: words.status.advisory, summary }
  return { tone: status === "pass" ? "good" : "bad", status: words.status[status], summary }
}

const SHOWN_TONES = { command: "good", test: "good", review: "calm", word: "warn" } as const

export const shown = ({ done, shownBy, tests }: ReportView["conditions"][number], { conditions }: Words): Shown => ({
  tone: SHOWN_TONES[shownBy],
  mark: shownBy === "word" ? "?" : "✓",
  label: done || shownBy === "command" ? conditions.shownBy[shownBy] : conditions.noCheck,
  tests: shownBy === "test" ? tests : [],
})

const PROBE_TONES = { unnoticed: "warn", noticed: "good", inconclusive: null } as const

/** What no test noticed comes first. */
export const probeRows = ({ probes }: ReportView, words: Words): ProbeRow[] =>
  Object.keys(PROBE_TONES)
    .flatMap((outcome) => probes.filter((probe) => probe.outcome === outcome))
    .map((probe) => ({
      tone: PROBE_TONES[probe.outcome],
      name: probe.function,
      change: probe.change,
      file: probe.file,
      line: probe.line,
      place: place(probe),
      outcome: words.probes.outcome[probe.outcome],
      caughtBy: probe.caughtBy.join(", "),
    }))

const NEW_TESTS_NAMED = 4

/** By title, or by file where the runner names no tests. */
export const newTests = ({ tests, diff }: ReportView, words: Words): { label: string; names: string } | null => {
  const files = diff.filter(({ role, change }) => role === "test" && change === "added").map(({ path }) => path)
  const { count, names } = tests?.added ?? { count: files.length, names: files }
  if (count === 0) return null
  const named = names.slice(0, NEW_TESTS_NAMED).map((name) => clip(name.split(" › ").at(-1) ?? name, 120))
  const more = count > named.length ? [words.more(count - named.length)] : []
  return { label: tests ? words.tests.new : words.tests.newFiles, names: [...named, ...more].join(" · ") }
}

export const iterationsByFile = ({ touched = [] }: ReportView): Map<string, number[]> => {
  const byFile = new Map<string, number[]>()
  for (const { iteration, files } of touched) for (const path of files) byFile.getOrInsert(path, []).push(iteration)
  return byFile
}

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
