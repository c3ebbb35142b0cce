/** The loop as JUnit XML: the outcome, each approval item, attention item, condition and check is one test case. */
import type { ApprovalItem } from "@hermes-loop/core/plugin/approval.ts"
import type { CheckView, ReportView } from "@hermes-loop/core/plugin/view.ts"
import { type Words, wordsFor } from "../words/reports/index.ts"
import { factsOf } from "./approval.ts"
import { waysOn } from "./commands.ts"
import { failureText, place, probeRows, shown } from "./evidence.ts"
import { secondOpinion } from "./second-opinion.ts"
import { madeVisible, withoutProtocolLines } from "./text.ts"
import { verdict } from "./verdict.ts"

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

const labelled = (...parts: readonly string[]): string => parts.filter(Boolean).join(": ")

const outcome = (loop: ReportView, words: Words): Case => {
  const { headline, proof } = verdict(loop, words)
  const listed = [
    ...loop.attention.map((item) => labelled(words.sections.attention, place(item), item.text)),
    ...loop.review.map((item) => labelled(words.concerns[item.kind], place(item), item.text)),
    ...secondOpinion(loop).flatMap(({ title, entries }) => [
      title,
      ...entries.map((entry) => lines(labelled(entry.label, entry.place, entry.text), ...entry.code)),
    ]),
    ...loop.upkeep.map((item) => labelled(words.sections.upkeep, place(item), item.text)),
    ...probeRows(loop, words).map((row) =>
      labelled(words.sections.probes, row.place, row.name, row.change, row.outcome, row.caughtBy),
    ),
  ]
  const commands = waysOn(loop, words).map(({ label, enter = "", line }) => labelled(label, enter + line))
  return {
    name: loop.title,
    problem: outcomeProblem(loop),
    message: headline,
    detail: lines(
      loop.branchState?.text,
      proof && `${proof.grade}: ${proof.detail}`,
      loop.finishDetail,
      ...commands,
      listed.join("\n"),
    ),
  }
}

const approvalItem = (item: ApprovalItem, pending: boolean, words: Words): Case => {
  const say = words.approval
  return {
    name: item.text,
    problem: pending ? "failure" : null,
    message: pending ? words.sections.approval : words.sections.approved,
    detail: lines(
      labelled(item.file ?? "", item.iteration === null ? "" : words.inIterations([item.iteration])),
      ...factsOf(item, words).map(({ text }) => text),
      item.reason && labelled(say.reason, item.reason),
      item.opinion && labelled(say.opinion, item.opinion),
      item.before && `${say.before}:\n${item.before}`,
      item.after && `${say.after}:\n${item.after}`,
    ),
  }
}

const PROBLEMS = { pass: null, fail: "failure", error: "error" } as const

const check = (view: CheckView): Case => ({
  name: view.name,
  problem: view.tolerated || (view.advisory && view.status !== "pass") ? "skipped" : PROBLEMS[view.status],
  message: view.summary,
  detail: failureText(view, 16_000),
})

export const junit = (raw: ReportView): string => {
  const loop = madeVisible(raw)
  const words = wordsFor(loop.lang)
  const conditions = loop.conditions.map((condition): Case => {
    const { label, tests } = shown(condition, words)
    return {
      name: `${condition.n}. ${condition.text}`,
      problem: condition.done ? null : "failure",
      message: condition.done ? labelled(label, condition.check ?? tests.join(", ")) : words.conditions.open,
    }
  })
  const suites = Object.entries({
    outcome: [outcome(loop, words)],
    approval: loop.approval?.items.map((item) => approvalItem(item, loop.approval?.state === "pending", words)) ?? [],
    // JUnit has no warning, and a skipped case is the nearest: it shows, and fails no build.
    attention: loop.attention.map(
      (item): Case => ({
        name: labelled(place(item), item.text),
        problem: "skipped",
        message: words.sections.attention,
      }),
    ),
    conditions,
    checks: loop.checks.map(check),
  })
  const all = suites.flatMap(([, cases]) => cases)
  const document = lines(
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites${attributes({ name: loop.id, ...totals(all), time: loop.seconds.toFixed(3) })}>`,
    ...suites.filter(([, cases]) => cases.length > 0).map(([name, cases]) => testsuite(`hermes-loop.${name}`, cases)),
    "</testsuites>\n",
  )
  return withoutProtocolLines(document)
}
