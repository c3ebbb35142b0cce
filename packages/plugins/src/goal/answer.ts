/** Reads a reviewer's or an examiner's block, as models really write it: in a fence, quoted, in bold, or as a list. */

import type { Finding } from "@hermes-loop/core/plugin/source.ts"
import { SAYS_NOTHING } from "../words/reviewer.ts"

export interface Answer {
  readonly verdict: "accept" | "revise"
  readonly findings: readonly Finding[]
  /** By the number of the test change in the prompt. */
  readonly opinions: ReadonlyMap<number, string>
}

const marker = (words: string): RegExp => new RegExp(`^[\\s>*\`#]*=+\\s*${words}\\s*=+[\\s*\`]*$`, "i")
const FIELD = /^[\s>*+-]*(?:\d+[.)][\s*]*)?(VERDICT|FINDING|TEST|OPINION|NOTE)\**\s*[:：]\**(.*)$/i
const PLACE = /^`?([^\s`:]+):(\d+)(?:[-–:]\d+)?`?[:,]?\s+(?:[-–—]\s+)?(.+)$/

interface Field {
  readonly key: string
  value: string
}

const findingOf = (text: string): Finding => {
  const [, file, line, message] = PLACE.exec(text) ?? []
  return message ? { file, line: Number(line), message } : { message: text }
}

/** A line with no key goes on with the field above it. */
const fieldsOf = (lines: readonly string[]): Field[] => {
  const fields: Field[] = []
  for (const line of lines) {
    const [, key, value = ""] = FIELD.exec(line) ?? []
    const last = fields.at(-1)
    if (key) fields.push({ key: key.toUpperCase(), value: value.trim() })
    else if (last && (last.key !== "VERDICT" || !last.value)) last.value = `${last.value} ${line.trim()}`.trim()
  }
  return fields
}

/** The fields of the last block. Undefined if there is none, or it is cut short. */
const blockIn = (text: string, name: string): Field[] | undefined => {
  const opening = marker(`HERMES-LOOP ${name}`)
  const closing = marker(`END ${name}`)
  const lines = Bun.stripANSI(text).split(/\r?\n/)
  const start = lines.findLastIndex((line) => opening.test(line))
  const end = lines.findIndex((line, index) => index > start && closing.test(line))
  return start < 0 || end < 0 ? undefined : fieldsOf(lines.slice(start + 1, end))
}

/** A model may quote the path, or add a line, a test's name or a remark to it. */
const pathIn = (text: string): string => {
  const [, quoted, bare = ""] = /^(?:[`"']([^`"']+)|(\S+))/.exec(text) ?? []
  return (quoted ?? bare).replace(/(::.*|:\d+|[,.;])$/, "")
}

/** A TEST line belongs to the finding above it. */
const findingsIn = (fields: readonly Field[]): Finding[] =>
  fields.flatMap(({ key, value }, index) => {
    if (key !== "FINDING" || SAYS_NOTHING.test(value)) return []
    const next = fields[index + 1]
    const hasTest = next?.key === "TEST" && !SAYS_NOTHING.test(next.value)
    return { ...findingOf(value), ...(hasTest && { test: pathIn(next.value) }) }
  })

export const readNotes = (text: string): string[] =>
  (blockIn(text, "EXAM") ?? []).flatMap(({ key, value }) => (key === "NOTE" && !SAYS_NOTHING.test(value) ? value : []))

/** Undefined unless the last block gives one plain verdict. */
export const readAnswer = (text: string): Answer | undefined => {
  const fields = blockIn(text, "REVIEW")
  if (!fields) return undefined
  const all = (key: string): string[] => fields.filter((field) => field.key === key).map(({ value }) => value)

  const [verdict, other] = new Set(all("VERDICT").map((value) => value.replace(/[*`"'.\s]/g, "").toLowerCase()))
  if (other !== undefined || (verdict !== "accept" && verdict !== "revise")) return undefined
  const opinions = all("OPINION").flatMap((value): [number, string][] => {
    const [, n, opinion] = /^[#[(]?(\d+)[\]).:]?\s+(.+)$/.exec(value) ?? []
    return opinion ? [[Number(n), opinion]] : []
  })
  return { verdict, findings: findingsIn(fields), opinions: new Map(opinions) }
}
