import type { Finding } from "@hermes-loop/core/plugin/source.ts"
import { type LintFormat, lineNumber, withRule } from "./format.ts"
import { severityOf } from "./severity.ts"

/** What a layout needs to know of the lines above. */
interface Above {
  /** The last line that was not indented: a file's name, or the title of a finding. */
  readonly heading: string
  /** The last line that was not blank. */
  readonly previous: string
  /** The last line that began with a mark of severity. */
  readonly title: string
}

type Layout = (line: string, above: Above) => Finding | undefined

const MAX_LINE = 4000
/** It has an extension or a folder, or is a name such as Dockerfile, which keeps times and URLs out. */
const PATH = String.raw`((?:[A-Za-z]:)?(?:[^\s:"][^:"]*?)?(?:\.[A-Za-z][\w-]*|/[\w.-]+|[a-z]file))`
/** A line, then perhaps a column and where the finding ends. In a notebook they count within a cell. */
const PLACE = String.raw`(?:cell \d+:\d+|(\d+))`
const COLUMNS = String.raw`(?:[:-]\d+){1,3}`
const COLONS = new RegExp(String.raw`^${PATH}:${PLACE}(?:${COLUMNS}(?::| -)?|:| -) (?!.*━━)\s*(\S.*)$`)
const ARROW = new RegExp(String.raw`^\s*--> (.+?):${PLACE}:\d+$`)
const GROUPED = new RegExp(String.raw`^ +${PLACE}:\d+ +(\S.*)$`)
const MARKS: Readonly<Record<string, Finding["severity"]>> = {
  "×": "error",
  "✖": "error",
  x: "error",
  "!": "warning",
  "⚠": "warning",
  i: "info",
  ℹ: "info",
}
const MARK = `([${Object.keys(MARKS).join("")}])`
const MARKED_TITLE = new RegExp(`^ {2}${MARK} (.+)$`)
const MARKED_LINE = new RegExp(String.raw`^${MARK} ${PATH}(?::(\d+):\d+)?: ([\w/]+): (.+)$`)
const BRACKETS = new RegExp(String.raw`^${PATH}\((\d+)(?:,\d+)*\) ?: (.+)$`)
const LEVEL = /^(?:fatal )?(error|warning|warn|note|info|hint|help)\b(?=:|\[| [A-Z]+\d+:| [\w-]+\(.+?\):):?\s*/i

const findingOf = (file: string | undefined, line: string | undefined, text: string): Finding => {
  const [prefix = "", level] = text.match(LEVEL) ?? []
  const trailing = text.match(/\[(Error|Warning)(?:\/[^\]]+)?\]$/)?.[1]
  const message = text.slice(prefix.length).replace("[*] ", "").trim()
  return { message, file, line: lineNumber(line), severity: severityOf(level ?? trailing) }
}

/** `file:1:2: message` as most tools print it, and tsc's `file(1,2): message`. */
const oneLine: Layout = (line) => {
  const match = line.match(COLONS) ?? line.match(BRACKETS)
  return match ? findingOf(match[1], match[2], match[3] ?? "") : undefined
}

/** tsc's errors that have no place, such as a broken tsconfig. */
const placeless: Layout = (line) => (/^error TS\d+: /.test(line) ? findingOf(undefined, undefined, line) : undefined)

/** ESLint's default: rows under the name of their file. */
const stylish: Layout = (line, { heading }) => {
  const match = line.match(/^\s+(\d+):\d+\s+(error|warning)\s+(.+)$/)
  if (!match) return undefined
  const [message = "", rule] = (match[3] ?? "").split(/\s{2,}(?=\S+$)/)
  return { message: withRule(message, rule), file: heading, line: lineNumber(match[1]), severity: severityOf(match[2]) }
}

/** Ruff, rustc and Clippy: a title, then an arrow to the place. */
const arrow: Layout = (line, { previous }) => {
  const match = line.match(ARROW)
  return match && /^\S/.test(previous) ? findingOf(match[1], match[2], previous) : undefined
}

/** Biome's default: a ruled heading with the place and the rule, then the message behind its mark. */
const ruled: Layout = (line, { previous }) => {
  const message = line.match(MARKED_TITLE)
  const heading = message && previous.match(/^(.+?)(?::(\d+):\d+)? (?!FIXABLE)([\w/]+) +(?:FIXABLE +)?━+$/)
  if (!message || !heading) return undefined
  const severity = MARKS[message[1] ?? ""]
  return { message: withRule(message[2] ?? "", heading[3]), file: heading[1], line: lineNumber(heading[2]), severity }
}

/** Biome's `concise`: the mark, the place, the rule and the message. */
const marked: Layout = (line) => {
  const [, mark = "", file, number, rule, message = ""] = line.match(MARKED_LINE) ?? []
  return file ? { message: withRule(message, rule), file, line: lineNumber(number), severity: MARKS[mark] } : undefined
}

/** oxlint's default: the message behind its mark, then the place in a frame. */
const framed: Layout = (line, { title }) => {
  const place = line.match(/^\s+(?:,-|╭─)\[(.+?):(\d+):\d+\]$/)
  const [, mark = "", message] = (place && title.match(MARKED_TITLE)) ?? []
  return place && message ? { message, file: place[1], line: lineNumber(place[2]), severity: MARKS[mark] } : undefined
}

/** Ruff's `grouped`: rows under the name of their file and a colon. */
const grouped: Layout = (line, { heading }) => {
  const match = /\.\w+:$/.test(heading) && line.match(GROUPED)
  return match ? findingOf(heading.slice(0, -1), match[1], match[2] ?? "") : undefined
}

/** The annotations of GitHub Actions, which some linters turn to by themselves there. */
const annotation: Layout = (line) => {
  const [, level, fields, message = ""] = line.match(/^::(error|warning|notice) (.*?)::(.*)$/) ?? []
  if (fields === undefined) return undefined
  const { file, line: number, title } = Object.fromEntries(fields.split(",").map((field) => field.split("=")))
  const severity = level === "notice" ? "info" : severityOf(level)
  return { message: withRule(message.replaceAll("%0A", " "), title), file, line: lineNumber(number), severity }
}

const LAYOUTS = [annotation, marked, oneLine, placeless, stylish, grouped, arrow, ruled, framed]

/** Findings as linters and compilers print them for people. Text with none is not this format. */
export const lintText: LintFormat = (input) => {
  const findings: Finding[] = []
  const above = { heading: "", previous: "", title: "" }
  let partial = false
  for (const whole of input.lines()) {
    const line = whole.slice(0, MAX_LINE).trimEnd()
    if (line === "") continue
    for (const layout of LAYOUTS) {
      const finding = layout(line, above)
      if (!finding) continue
      findings.push(finding)
      break
    }
    partial ||= line.startsWith("Diagnostics not shown: ")
    above.previous = line
    if (MARKED_TITLE.test(line)) above.title = line
    if (!/^\s/.test(line)) above.heading = line
  }
  return findings.length > 0 ? { findings, partial } : undefined
}
