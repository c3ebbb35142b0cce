/** A source's evidence, cut to the size that is stored with every iteration. */
import * as Schema from "effect/Schema"
import { FindingSchema, TestResultSchema } from "../plugin/schemas.ts"
import type { Evidence, Source, TestResult } from "../plugin/source.ts"
import { clip, clipMiddle, oneLine } from "./text.ts"

export const Check = Schema.Struct({
  name: Schema.String,
  status: Schema.Literals(["pass", "fail", "error"]),
  summary: Schema.String,
  metrics: Schema.Record(Schema.String, Schema.Number),
  failing: Schema.Array(TestResultSchema),
  findings: Schema.optional(Schema.Array(FindingSchema)),
  score: Schema.optional(Schema.Number),
  output: Schema.optional(Schema.String),
  /** How many tests fail that did not fail at the start. They lead `failing`. */
  newFailures: Schema.optional(Schema.Number),
  tolerated: Schema.Boolean,
  advisory: Schema.optional(Schema.Boolean),
})
export type Check = typeof Check.Type

const MOST = { failing: 200, messages: 15, findings: 40 } as const

export const holds = (check: Check): boolean => check.status === "pass" || check.tolerated || check.advisory === true

/** Whether it takes the place of a detected test command, which would be named `verify`. */
export const suppliesTests = ({ name, replay, when, advisory }: Source): boolean =>
  name === "verify" || (replay === "tests" && when !== "claim" && !advisory)

export const failingTests = (evidence: Evidence | undefined): TestResult[] =>
  evidence?.tests?.filter((test) => test.status === "fail") ?? []

const testMetrics = (tests: readonly TestResult[]): Record<string, number> => {
  const count = (status: TestResult["status"]): number => tests.filter((test) => test.status === status).length
  return { total: tests.length, passed: count("pass"), failed: count("fail"), skipped: count("skip") }
}

export const condense = (name: string, evidence: Evidence, failing = failingTests(evidence)): Check => {
  const { status, findings, tests, output } = evidence
  const score = evidence.score ?? (findings && !tests && status !== "error" ? 0 - findings.length : undefined)
  return {
    name,
    status,
    summary: clip(oneLine(evidence.summary), 600),
    metrics: { ...(tests && testMetrics(tests)), ...evidence.metrics },
    failing: failing
      .slice(0, MOST.failing)
      .map(({ message, ...test }, index) =>
        message && index < MOST.messages ? { ...test, message: clipMiddle(message, 900) } : test,
      ),
    ...(findings && {
      findings: findings.slice(0, MOST.findings).map((f) => ({ ...f, message: clip(f.message, 400) })),
    }),
    ...(score !== undefined && { score }),
    ...(output && { output: clipMiddle(output, 4000) }),
    tolerated: false,
  }
}

const identity = ({ file, suite, name }: TestResult): string => JSON.stringify([file, suite, name])

/** With `atStart`, new failures come first, so that hundreds of old ones cannot push them past the cut. */
export const checkOf = (
  { source, evidence }: { readonly source: Source; readonly evidence: Evidence },
  tolerated = false,
  atStart?: Evidence,
): Check => {
  const failedBefore = new Set(failingTests(atStart).map(identity))
  const { old = [], fresh = [] } = Object.groupBy(failingTests(evidence), (test) =>
    failedBefore.has(identity(test)) ? "old" : "fresh",
  )
  return {
    ...condense(source.name, evidence, [...fresh, ...old]),
    ...(atStart && evidence.tests && { newFailures: fresh.length }),
    ...(source.advisory ? { advisory: true } : { tolerated }),
  }
}

export const maskJson = <Json>(json: Json, mask: (text: string) => string): Json =>
  JSON.parse(JSON.stringify(json), (key, value) =>
    typeof value === "string" && key !== "digest" ? mask(value) : value,
  )

export const maskEvidence = (evidence: Evidence, mask: (text: string) => string): Evidence => {
  const masked = <A extends object>(entry: A): A =>
    Object.fromEntries(
      Object.entries(entry).map(([key, value]) => [
        key,
        typeof value === "string" && key !== "status" ? mask(value) : value,
      ]),
    ) as A
  return {
    ...evidence,
    summary: mask(evidence.summary),
    output: evidence.output && mask(evidence.output),
    findings: evidence.findings?.map(masked),
    tests: evidence.tests?.map(masked),
    ...(evidence.opinions && { opinions: masked(evidence.opinions) }),
    ...(evidence.incomplete && { incomplete: mask(evidence.incomplete) }),
    ...(evidence.caveats && { caveats: evidence.caveats.map(mask) }),
    ...(evidence.data !== undefined && { data: maskJson(evidence.data, mask) }),
  }
}
