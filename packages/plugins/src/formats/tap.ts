import type { TestResult } from "@hermes-loop/core/plugin/source.ts"
import { appendLine, OUTSIDE_TESTS, suiteOf, type TestFormat } from "./format.ts"
import { malformed } from "./unreadable.ts"

const POINT = /^(not )?ok(?=\s|$)\s*(?:\d+(?=\s|$))?\s*(?:-(?:\s+|$))?(.*)$/
const PLAN = /^1\.\.(\d+)\s*(?:#.*)?$/
const BAIL_OUT = /^Bail out!/i

interface Point {
  readonly name: string
  readonly status: TestResult["status"]
  readonly subtests: readonly Point[]
  diagnostics: string
  isSuite?: boolean
}

const pointOf = (failed: boolean, rest: string, subtests: readonly Point[]): Point => {
  // Escapes are blanked first, so that `\#` starts no directive.
  const directive = rest.replace(/\\./g, "__").match(/(?:^|\s)#\s*(?:(skip|todo)|time=)/i)
  const name = rest.slice(0, directive?.index).trim()
  const status = directive?.[1] ? "skip" : failed ? "fail" : "pass"
  return { name: name.replace(/\\([\\#])/g, "$1"), status, subtests, diagnostics: "" }
}

const holdsFailure = (point: Point): boolean => point.subtests.some((sub) => sub.status === "fail" || holdsFailure(sub))

const flatten = (points: readonly Point[], groups: readonly string[]): TestResult[] =>
  points.flatMap((point) => {
    const { name, status, diagnostics } = point
    const inner = flatten(point.subtests, [...groups, name])
    const message = status === "fail" ? diagnostics.trimEnd() || undefined : undefined
    if (!point.isSuite) return [...inner, { name, suite: suiteOf(groups), status, message }]
    if (status !== "fail" || holdsFailure(point)) return inner
    return [...inner, { name: OUTSIDE_TESTS, suite: suiteOf([...groups, name]), status, message }]
  })

const isTap = (head: string): boolean =>
  /^(?:TAP version \d+|1\.\.\d+[ \t]*(?:#.*)?|Bail out!.*)[ \t]*$/m.test(head) || /^(?:not )?ok 1\b[^.]/m.test(head)

const MAX_INDENT = 800

/** TAP 12 to 14. A subtest is indented under the point that follows it. */
export const tap: TestFormat = (input) => {
  if (!isTap(input.head)) return undefined
  /** Points whose parent has not come yet, with their indentation. */
  const open: { readonly indent: number; readonly point: Point }[] = []
  let [planned, plans, ran] = [0, 0, 0]
  let yamlIndent: number | undefined
  let afterPoint = false

  for (const line of input.lines()) {
    const text = line.trim()
    const indent = line.length - line.trimStart().length
    const last = open.at(-1)?.point
    if (last && yamlIndent !== undefined && (indent >= yamlIndent || text === "")) {
      if (text === "..." && indent === yamlIndent) yamlIndent = undefined
      else if (/^type: ['"]?suite/.test(text) && indent === yamlIndent) last.isSuite = true
      else if (last.status === "fail") last.diagnostics = appendLine(last.diagnostics, line.slice(yamlIndent))
      continue
    }
    yamlIndent = afterPoint && text === "---" && indent > 0 ? indent : undefined
    const point = indent <= MAX_INDENT ? text.match(POINT) : null
    afterPoint = point !== null || (afterPoint && text === "")

    if (point) {
      const subtests = open.splice(open.findLastIndex((entry) => entry.indent <= indent) + 1).map((sub) => sub.point)
      open.push({ indent, point: pointOf(point[1] !== undefined, point[2] ?? "", subtests) })
      if (indent === 0) ran++
    } else if (BAIL_OUT.test(text)) {
      const points = open.map((entry) => entry.point)
      return [...flatten(points, []), { name: OUTSIDE_TESTS, status: "fail", message: text }]
    } else if (indent === 0 && PLAN.test(text)) {
      planned += Number(text.match(PLAN)?.[1])
      plans++
    } else if (last?.status === "fail" && /^#(?! Subtest)/.test(text)) {
      last.diagnostics = appendLine(last.diagnostics, text.slice(1).trim())
    }
  }

  if (plans === 0) throw malformed("TAP", "no plan (1..N)")
  if (planned !== ran) throw malformed("TAP", `${planned} planned, ${ran} ran`)
  const points = open.map((entry) => entry.point)
  return flatten(points, [])
}
