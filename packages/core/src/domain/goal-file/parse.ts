/** Reads GOAL.md as people and models really save it. */
import { HEADINGS, TEST_LINE } from "../../words/typed.ts"
import { oneLine, plain } from "../text.ts"

export interface Box {
  readonly text: string
  readonly done: boolean
  /** The names in the `- test:` lines beneath it. */
  readonly tests: readonly string[]
}

type Section = "goal" | "conditions" | "verification" | "log"

export interface GoalFile extends Readonly<Record<Section, readonly string[]>> {
  readonly boxes: readonly Box[]
}

/** Any one mark makes a box, but a digit in brackets is a footnote. */
const BOX = /^\s*(?:(?:[-*+•]|\d+[.)])\s*)?\[\s*([^\s\]\d]?)\ufe0f?\s*\](?![(:])\s*(\S.*)$/u
const TICK = /[xX✓✔✅☑]/u
const BULLET = /^\s*([-*+•]|\d+[.)])\s/

const sectionOf = (line: string, next: string): Section | undefined => {
  if (line.length > 100 || !(/^\s*(#|\*\*)/.test(line) || /^\s*(={2,}|-{2,})\s*$/.test(next))) return undefined
  const title = line
    .normalize()
    .toLowerCase()
    .replace(/[(/].*/, "")
    .replace(/\P{L}/gu, "")
  return HEADINGS.find(([, pattern]) => pattern.test(title))?.[0]
}

/** The line that closes a fence opening at `at`. An unclosed fence is only text. */
const fenceEnd = (lines: readonly string[], at: number): number | undefined => {
  const fence = /^\s*(`{3,}|~{3,})[^`]*$/.exec(lines[at] ?? "")?.[1]
  if (!fence) return undefined
  const end = lines.findIndex(
    (line, index) => index > at && line.trim().startsWith(fence) && /^\s*[`~]+\s*$/.test(line),
  )
  return end < 0 ? undefined : end
}

const boxesIn = (lines: readonly string[]): Box[] => {
  const boxes: { text: string; done: boolean; tests: string[] }[] = []
  let wrapping = false
  for (const line of lines) {
    const [, mark = "", text] = BOX.exec(line) ?? []
    const test = TEST_LINE.exec(line.normalize())?.[1]
    const last = boxes.at(-1)
    wrapping = text !== undefined || (wrapping && !test && /^\s+\S/.test(line) && !BULLET.test(line))
    if (text !== undefined) boxes.push({ text, done: TICK.test(mark), tests: [] })
    else if (test) last?.tests.push(oneLine(test))
    else if (wrapping && last) last.text += `\n${line}`
  }
  return boxes.map((box) => ({ ...box, text: box.text.split("\n").map(oneLine).join("\n") }))
}

export const parseGoalFile = (text: string): GoalFile => {
  const lines = plain(text.replace(/^\ufeff/, "")).split("\n")
  const sections: Record<Section, string[]> = { goal: [], conditions: [], verification: [], log: [] }
  const loose: string[] = []
  let section: Section | undefined
  let fenced = false
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? ""
    const heading = sectionOf(line, lines[at + 1] ?? "")
    const end: number | undefined = fenced || (section ?? "goal") !== "goal" ? undefined : fenceEnd(lines, at)
    if (end !== undefined) {
      sections.goal = sections.goal.concat(lines.slice(at, end + 1))
      fenced = true
      at = end
    } else if (heading) section = heading
    else if (/^\s*(<!--.*-->|={2,}|-{2,})\s*$/.test(line)) continue
    else if (section === "conditions") sections.conditions.push(line)
    // A box under a heading that is not recognised, or at the end of the file, is still meant as a condition.
    else if (BOX.test(line) || (TEST_LINE.test(line) && lines[at - 1] === loose.at(-1))) loose.push(line)
    else if (section) sections[section].push(line)
  }
  return { ...sections, boxes: [...boxesIn(sections.conditions), ...boxesIn(loose)] }
}
