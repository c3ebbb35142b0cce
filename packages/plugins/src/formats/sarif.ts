import type { Finding } from "@hermes-loop/core/plugin/source.ts"
import * as Schema from "effect/Schema"
import * as say from "../words/formats.ts"
import { type LintFormat, lineNumber, withRule } from "./format.ts"
import { jsonDocuments, jsonHead, maybe } from "./json.ts"
import { Unreadable } from "./unreadable.ts"

const text = maybe(Schema.String)
const integer = maybe(Schema.Finite)
const list = <S extends Schema.Constraint>(item: S) => maybe(Schema.Array(item))
const object = <Fields extends Schema.Struct.Fields>(fields: Fields) => maybe(Schema.Struct(fields))

const Level = maybe(Schema.Literals(["error", "warning", "note", "none"]))
const Artifact = object({ uri: text, index: integer })
const Rule = Schema.Struct({
  id: text,
  defaultConfiguration: object({ level: Level }),
  messageStrings: maybe(Schema.Record(Schema.String, Schema.Struct({ text }))),
})
const Component = Schema.Struct({ rules: list(Rule) })
const Result = Schema.Struct({
  ruleId: text,
  ruleIndex: integer,
  rule: object({ id: text, index: integer, toolComponent: object({ index: integer }) }),
  kind: text,
  level: Level,
  baselineState: text,
  suppressions: list(Schema.Struct({ status: text })),
  message: object({ text, markdown: text, id: text, arguments: list(Schema.String) }),
  locations: list(
    Schema.Struct({ physicalLocation: object({ artifactLocation: Artifact, region: object({ startLine: integer }) }) }),
  ),
})
const Run = Schema.Struct({
  tool: object({ driver: maybe(Component), extensions: list(Component) }),
  invocations: list(Schema.Struct({ executionSuccessful: maybe(Schema.Boolean) })),
  artifacts: list(Schema.Struct({ location: Artifact })),
  results: list(Result),
})
const Log = Schema.Struct({ runs: Schema.Array(Run) })

const SEVERITY = { error: "error", warning: "warning", note: "info", none: "info" } as const

const ruleOf = ({ tool }: typeof Run.Type, result: typeof Result.Type): typeof Rule.Type | undefined => {
  const rules = (tool?.extensions?.[result.rule?.toolComponent?.index ?? -1] ?? tool?.driver)?.rules ?? []
  const id = result.ruleId ?? result.rule?.id
  return rules[result.ruleIndex ?? result.rule?.index ?? -1] ?? rules.find((rule) => rule.id === id)
}

const stillStands = ({ kind, baselineState, suppressions }: typeof Result.Type): boolean =>
  baselineState !== "absent" &&
  kind !== "pass" &&
  kind !== "notApplicable" &&
  !suppressions?.some(({ status }) => (status ?? "accepted") === "accepted")

const pathOf = (uri: string): string => {
  const path = uri.replace(/^file:(?:\/\/[^/]*)?(?:\/(?=[A-Za-z]:))?/, "")
  try {
    return decodeURIComponent(path)
  } catch {
    // Some tools write a path, with its `%` unescaped.
    return path
  }
}

const findingOf = (run: typeof Run.Type, result: typeof Result.Type): Finding => {
  const rule = ruleOf(run, result)
  const { message, kind } = result
  const template = message?.text ?? message?.markdown ?? rule?.messageStrings?.[message?.id ?? ""]?.text ?? ""
  const filled = template.replace(/\{(\d+)\}/g, (placeholder, n) => message?.arguments?.[Number(n)] ?? placeholder)
  const place = result.locations?.[0]?.physicalLocation
  const uri = place?.artifactLocation?.uri ?? run.artifacts?.[place?.artifactLocation?.index ?? -1]?.location?.uri
  const level = result.level ?? (kind && kind !== "fail" ? "none" : rule?.defaultConfiguration?.level) ?? "warning"
  return {
    message: withRule(filled, result.ruleId ?? result.rule?.id ?? rule?.id),
    file: uri ? pathOf(uri) : undefined,
    line: lineNumber(place?.region?.startLine),
    severity: SEVERITY[level],
  }
}

/** SARIF 2.1, all runs. */
export const sarif: LintFormat = (input) => {
  if (!/^\{[\s\S]*?(?:"runs"\s*:|"\$schema"\s*:\s*"[^"]*sarif)/.test(jsonHead(input))) return undefined
  const runs = jsonDocuments("SARIF", Log, input).flatMap((log) => log.runs)
  const findings = runs.flatMap((run) => (run.results ?? []).filter(stillStands).map((it) => findingOf(run, it)))
  const unfinished = (run: typeof Run.Type): boolean =>
    !run.results || (run.invocations ?? []).some(({ executionSuccessful }) => executionSuccessful === false)
  if (runs.length === 0 || runs.some(unfinished)) throw new Unreadable(say.analysisUnfinished)
  return { findings }
}
