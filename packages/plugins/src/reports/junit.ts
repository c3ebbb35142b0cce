/** The loop as JUnit XML: the outcome, each condition and each check is one test case. */
import type { CheckView, ReportView } from "hermes-loop"
import { failureText, place } from "./evidence.ts"
import { visibleLoop, withoutProtocolLines } from "./text.ts"
import { verdict } from "./verdict.ts"
import { type Words, wordsFor } from "./words/index.ts"

type Attributes = Readonly<Record<string, string | number>>

interface Case {
  readonly name: string
  /** Null for a pass. */
  readonly problem: "failure" | "error" | "skipped" | null
  readonly message: string
  readonly detail?: string
}

const reference = (char: string): string => `&#${char.charCodeAt(0)};`
const text = (value: string): string => value.replace(/[&<>]/g, reference)

/** A parser turns a raw tab or line break in an attribute into a space. */
const attributes = (values: Attributes): string =>
  Object.entries(values)
    .map(([name, value]) => ` ${name}="${String(value).replace(/[&<>"\t\n]/g, reference)}"`)
    .join("")

const lines = (...parts: readonly (string | null | undefined)[]): string => parts.filter(Boolean).join("\n")

const totals = (cases: readonly Case[]): Attributes => {
  const count = (problem: Case["problem"]): number => cases.filter((one) => one.problem === problem).length
  return { tests: cases.length, failures: count("failure"), errors: count("error"), skipped: count("skipped") }
}

const testcase = (suite: string, { name, problem, message, detail }: Case): string => {
  const body = problem
    ? `<${problem}${attributes({ message })}>${text(detail ?? "")}</${problem}>`
    : `<system-out>${text(lines(message, detail))}</system-out>`
  return `    <testcase${attributes({ classname: suite, name })}>${body}</testcase>`
}

const testsuite = (name: string, cases: readonly Case[]): string =>
  lines(
    `  <testsuite${attributes({ name, ...totals(cases) })}>`,
    ...cases.map((one) => testcase(name, one)),
    "  </testsuite>",
  )

const outcomeProblem = ({ finishReason }: ReportView): Case["problem"] => {
  if (finishReason === null) return "skipped"
  if (finishReason === "goal-met") return null
  return finishReason === "error" ? "error" : "failure"
}

const outcome = (loop: ReportView, words: Words): Case => {
  const { headline, proof } = verdict(loop, words)
  const review = loop.review.map((item) =>
    [words.concerns[item.kind], place(item), item.text].filter(Boolean).join(": "),
  )
  return {
    name: loop.title,
    problem: outcomeProblem(loop),
    message: headline,
    detail: lines(proof && `${proof.grade}: ${proof.detail}`, loop.finishDetail, loop.resumeCommand, ...review),
  }
}

const PROBLEMS = { pass: null, fail: "failure", error: "error" } as const

const check = (view: CheckView): Case => ({
  name: view.name,
  problem: view.tolerated ? "skipped" : PROBLEMS[view.status],
  message: view.summary,
  detail: failureText(view, 16_000),
})

export const junit = (raw: ReportView): string => {
  const loop = visibleLoop(raw)
  const words = wordsFor(loop.lang)
  const conditions = loop.conditions.map(
    ({ n, text, done, check }): Case => ({
      name: `${n}. ${text}`,
      problem: done ? null : "failure",
      message: !done
        ? words.conditions.open
        : check
          ? `${words.conditions.byCheck}: ${check}`
          : words.conditions.byAgent,
    }),
  )
  const suites = Object.entries({ outcome: [outcome(loop, words)], conditions, checks: loop.checks.map(check) })
  const all = suites.flatMap(([, cases]) => cases)
  const document = lines(
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: loop.id, ...totals(all), time: loop.seconds.toFixed(3) })}>`,
    ...suites.filter(([, cases]) => cases.length > 0).map(([name, cases]) => testsuite(`hermes-loop.${name}`, cases)),
    "</testsuites>\n",
  )
  return withoutProtocolLines(document)
}
