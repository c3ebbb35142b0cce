/** Splits a Markdown plan into tasks: a plain checklist, or one as ralphex, spec-kit or Kiro write it. */

import { conditionKey } from "../../domain/contract.ts"
import { COMMANDS_HEADING, LIST_HEADING } from "../../words/typed.ts"
import { withoutFrontMatter } from "./front-matter.ts"
import { type Block, type Box, boxesOf, outlineOf } from "./outline.ts"
import { type Split, type Task, withoutNumber } from "./task.ts"

type Heading = Extract<Block, { kind: "heading" }>
type Item = Extract<Block, { kind: "item" }>

/** What stands between one heading and the next, whatever their levels. */
interface Section {
  readonly heading: Heading | undefined
  readonly parent: Heading | undefined
  readonly blocks: Block[]
  end: number
}

const isNamed = (pattern: RegExp, { heading }: Section): boolean =>
  pattern.test(conditionKey(withoutNumber(heading?.text ?? "")).replace(/^\P{L}+|\P{L}+$/gu, ""))

const sectionsOf = (blocks: readonly Block[], length: number): Section[] => {
  let current: Section = { heading: undefined, parent: undefined, blocks: [], end: length }
  const sections = [current]
  let above: Heading[] = []
  for (const block of blocks) {
    if (block.kind !== "heading") {
      current.blocks.push(block)
      continue
    }
    above = above.filter(({ level }) => level < block.level)
    current.end = block.line
    current = { heading: block, parent: above.at(-1), blocks: [], end: length }
    sections.push(current)
    above.push(block)
  }
  return sections
}

const commandsIn = (block: Block): string[] => {
  if (block.kind === "heading") return []
  if (block.kind === "item") return [/(`+) ?(.+?) ?\1/.exec(block.text)?.[2] ?? block.box?.text ?? block.text]
  return block.lines
    .map((line) => line.trim().replace(/^\$ /, ""))
    .filter((line) => !line.startsWith("#"))
    .join("\n")
    .replaceAll("\\\n", "")
    .split("\n")
    .filter(Boolean)
}

const taskOf = (title: string, lines: readonly string[], boxes: readonly Box[], done: boolean): Task => ({
  title,
  goal: lines.join("\n").replace(/(\s*\n-{3,})?\s*$/, ""),
  conditions: boxes.map(({ text, done }) => ({ text, done })),
  done,
  file: null,
})

/** Kiro often writes `2.1` level with the `2.` that it belongs to. */
const isUnder = (item: Item, top: Item): boolean => {
  const number = /^\d+\.(?=\s)/.exec(top.box?.text ?? "")?.[0]
  return (
    item.depth > top.depth ||
    (number !== undefined && RegExp(`^${number.slice(0, -1)}\\.\\d`).test(item.box?.text ?? ""))
  )
}

const boxTasks = ({ blocks, end }: Section, lines: readonly string[]): Task[] => {
  const items = blocks.filter((block) => block.kind === "item")
  const tasks: Task[] = []
  for (let at = 0, next = 1; at < items.length; at = next++) {
    const top = items[at]
    if (!top?.box) continue
    for (let item = items[next]; item && isUnder(item, top); item = items[next]) next++
    const boxes = boxesOf(items.slice(at + 1, next))
    const done = top.box.done && boxes.every((box) => box.done || box.optional)
    tasks.push(taskOf(top.box.text, lines.slice(top.line, items[next]?.line ?? end), boxes, done))
  }
  return tasks
}

/** `name` is the title of a plan that has none. */
export const splitMarkdown = (text: string, name: string): Split => {
  const { title, body } = withoutFrontMatter(text)
  const lines = body.split("\n")
  const sections = sectionsOf(outlineOf(lines), lines.length)
  const top = sections.find(({ heading }) => heading?.level === 1)?.heading
  const holders = sections.filter(
    (section) => !isNamed(COMMANDS_HEADING, section) && boxesOf(section.blocks).length > 0,
  )
  const byTitle = Map.groupBy(holders, ({ heading }) => heading?.text)

  const tasksOf = (section: Section): Task[] => {
    const { heading, parent, blocks, end } = section
    // Such as "Acceptance criteria" under each story: only the heading above tells them apart.
    const repeats = byTitle.get(heading?.text)?.length !== 1 && parent !== undefined && parent !== top
    if (!heading || heading === top || (!repeats && isNamed(LIST_HEADING, section))) return boxTasks(section, lines)
    const boxes = boxesOf(blocks)
    const done = boxes.every((box) => box.done)
    return [
      taskOf(repeats ? `${parent.text} › ${heading.text}` : heading.text, lines.slice(heading.line, end), boxes, done),
    ]
  }
  return {
    title: top?.text ?? title ?? name,
    text: body,
    verify: sections
      .filter((section) => isNamed(COMMANDS_HEADING, section))
      .flatMap(({ blocks }) => blocks.flatMap(commandsIn)),
    tasks: holders.flatMap(tasksOf),
  }
}
