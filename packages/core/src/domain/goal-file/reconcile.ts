/** GOAL.md is a view. Ticks, named tests and added conditions are taken from it, and every other edit is put back. */

import { type Condition, conditionKey, splitCondition } from "../contract.ts"
import { type Finding, refusal } from "../findings/finding.ts"
import type { Loop } from "../loop.ts"
import { clip, oneLine, unique } from "../text.ts"
import { type Box, type GoalFile, parseGoalFile } from "./parse.ts"
import { conditionLine, renderGoalFile } from "./render.ts"

export interface Reading {
  readonly conditions: readonly Condition[]
  readonly putBack: readonly Finding[]
}

/** A section without what editors change by themselves: bullets, ticks, spaces and escapes. */
const gist = (lines: readonly string[]): string =>
  lines
    .map((line) => line.replace(/^\s*([-*+]|\d+[.)])\s+/, "").replace(/\[[xX]\]/g, "[ ]"))
    // The tally that ends a line of the log was counted otherwise by the first release.
    .map((line) => line.replace(/→ \d+\/\d+ [✓✗]\s*$/, ""))
    .join("")
    .normalize()
    .replace(/[\s`\\]/g, "")

/** An indented line under a box is the rest of a wrapped condition, or a remark on it. */
const spellings = (box: Box): string[] => [conditionKey(box.text), conditionKey(box.text.split("\n")[0] ?? "")]

const MOST_TESTS = 20

const withTests = ({ tests: _, ...condition }: Condition, box: Box): Condition => {
  const tests = unique(box.tests.map((name) => clip(name, 500))).slice(0, MOST_TESTS)
  return tests.length > 0 ? { ...condition, tests } : condition
}

const about = (name: string): Pick<Finding, "rule" | "subjects"> => ({ rule: "goal-file", subjects: [{ name }] })

const editedSections = (loop: Loop, file: GoalFile, written: GoalFile): Finding[] => {
  const edited = (section: "goal" | "verification" | "log"): boolean => gist(file[section]) !== gist(written[section])
  const commands = file.verification.flatMap((line) => /`+ ?(.+?) ?`+\s*$/.exec(line)?.[1] ?? [])
  const others = new Set(
    loop.sources.filter(({ name }) => !loop.contract.verify.some((v) => v.name === name)).map((s) => s.command),
  )
  const verify = commands.filter((command) => !others.has(command)).slice(0, 5)
  const flags = (verify.length > 0 ? verify : [""]).flatMap((command) => ["--verify", clip(command, 500)])
  return [
    ...(edited("goal") ? [refusal("goal-edited", {})] : []),
    ...(edited("verification") ? [refusal("verification-edited", {}, { ...about("verification"), flags })] : []),
    ...(edited("log") ? [refusal("log-edited", {})] : []),
  ]
}

export const reconcile = (loop: Loop, text: string, mask: (text: string) => string): Reading => {
  const file = parseGoalFile(mask(text))
  const boxes = file.boxes.map((box) => ({ ...box, keys: spellings(box) }))
  const taken = new Set<number>()
  /** The index of the first free box that fits, which is then taken, or -1. */
  const take = (fits: (box: (typeof boxes)[number], index: number) => boolean): number => {
    const index = boxes.findIndex((box, at) => !taken.has(at) && fits(box, at))
    taken.add(index)
    return index
  }
  const boxIndexes = loop.conditions.map((condition) => {
    const keys = [conditionKey(mask(conditionLine(condition))), conditionKey(condition.text)]
    return take((box) => box.keys.some((key) => keys.includes(key)))
  })

  const putBack: Finding[] = []
  const kept = loop.conditions.map((condition, index): Condition => {
    const box = boxes[boxIndexes[index] ?? -1]
    if (box) return condition.check ? condition : withTests({ ...condition, done: box.done }, box)
    // An unknown box in the place of a missing one is its rewording, not a new condition.
    const after = boxIndexes.slice(0, index).findLast((place) => place >= 0) ?? -1
    const before = boxIndexes.slice(index).find((place) => place > after) ?? boxes.length
    const reworded = boxes[take((_, at) => at > after && at < before)]
    const { text: wording, command } = splitCondition(oneLine(reworded?.text ?? ""))
    const replacement = command ? `${wording} :: ${command.replace(/^`+ ?| ?`+$/g, "")}` : wording
    const flags = ["--drop-condition", String(index + 1), ...(reworded ? ["--condition", clip(replacement, 500)] : [])]
    const kind = reworded ? "condition-reworded" : "condition-removed"
    putBack.push(refusal(kind, { text: condition.text }, { ...about(`condition ${condition.text}`), flags }))
    return condition
  })

  const known = new Set(kept.map((condition) => conditionKey(condition.text)))
  const added: Condition[] = []
  for (const [index, box] of boxes.entries()) {
    const key = conditionKey(box.text)
    if (taken.has(index) || known.has(key)) continue
    known.add(key)
    added.push(withTests({ text: oneLine(box.text), check: null, author: "agent", done: box.done }, box))
  }
  const written = parseGoalFile(renderGoalFile(loop, mask))
  return { conditions: [...kept, ...added], putBack: [...putBack, ...editedSections(loop, file, written)] }
}
