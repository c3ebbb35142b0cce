/** Reads the reviewer's block, as models really write it: in a fence, quoted, in bold, or as a list. */

import type { Finding } from "@hermes-loop/core/plugin/source.ts"
import { SAYS_NOTHING } from "../words/reviewer.ts"

export interface Answer {
  readonly verdict: "accept" | "revise"
  readonly findings: readonly Finding[]
  /** By the number of the test change in the prompt. */
  readonly opinions: ReadonlyMap<number, string>
}

const START = /^[\s>*`#]*=+\s*HERMES-LOOP REVIEW\s*=+[\s*`]*$/i
const END = /^[\s>*`#]*=+\s*END REVIEW\s*=+[\s*`]*$/i
const FIELD = /^[\s>*+-]*(?:\d+[.)][\s*]*)?(VERDICT|FINDING|OPINION)\**\s*[:：]\**(.*)$/i
const PLACE = /^`?([^\s`:]+):(\d+)(?:[-–:]\d+)?`?[:,]?\s+(?:[-–—]\s+)?(.+)$/

const findingOf = (text: string): Finding => {
  const [, file, line, message] = PLACE.exec(text) ?? []
  return message ? { file, line: Number(line), message } : { message: text }
}

/** A line with no key goes on with the field above it. */
const fieldsOf = (lines: readonly string[]): { key: string; value: string }[] => {
  const fields: { key: string; value: string }[] = []
  for (const line of lines) {
    const [, key, value = ""] = FIELD.exec(line) ?? []
    const last = fields.at(-1)
    if (key) fields.push({ key: key.toUpperCase(), value: value.trim() })
    else if (last && (last.key !== "VERDICT" || !last.value)) last.value = `${last.value} ${line.trim()}`.trim()
  }
  return fields
}

/** The last block. Undefined if it is cut short, or does not give one plain verdict. */
export const readAnswer = (text: string): Answer | undefined => {
  const lines = Bun.stripANSI(text).split(/\r?\n/)
  const start = lines.findLastIndex((line) => START.test(line))
  const end = lines.findIndex((line, index) => index > start && END.test(line))
  if (start < 0 || end < 0) return undefined
  const fields = fieldsOf(lines.slice(start + 1, end))
  const all = (key: string): string[] => fields.filter((field) => field.key === key).map(({ value }) => value)

  const [verdict, other] = new Set(all("VERDICT").map((value) => value.replace(/[*`"'.\s]/g, "").toLowerCase()))
  if (other !== undefined || (verdict !== "accept" && verdict !== "revise")) return undefined
  const opinions = all("OPINION").flatMap((value): [number, string][] => {
    const [, n, opinion] = /^[#[(]?(\d+)[\]).:]?\s+(.+)$/.exec(value) ?? []
    return opinion ? [[Number(n), opinion]] : []
  })
  const findings = all("FINDING").filter((value) => !SAYS_NOTHING.test(value))
  return { verdict, findings: findings.map(findingOf), opinions: new Map(opinions) }
}
