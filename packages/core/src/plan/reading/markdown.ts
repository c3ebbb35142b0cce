/** Reads a Markdown plan by its structure. Each block is in a task, or `account.ts` says what becomes of it. */
import { clip, unique } from "../../domain/text.ts"
import type { PlanContent, PlannedTask } from "../../plugin/plan-reader.ts"
import { DEPENDS_LINE, DONE_MARK, STATUS_LINE } from "../../words/typed-plan.ts"
import { isClosing, type Use, useOf } from "./account.ts"
import { checksIn, listedCommands } from "./commands.ts"
import { dependenciesOf } from "./depends.ts"
import { rivalsOf } from "./doubt.ts"
import { withoutFrontMatter } from "./front-matter.ts"
import { isSameLabel, labelOf } from "./label.ts"
import { layoutOf, repeatsUnits } from "./layout.ts"
import { type Block, boxesOf, type Item, isStruckOut, outlineOf, wordsOf } from "./outline.ts"
import { pathOf, roleOf, type Section, sectionsIn, treeOf } from "./sections.ts"
import { isDoneStatus, ownerOf, stepsOf } from "./steps.ts"
import { itemsOf, type Unit } from "./units.ts"

/** The items under a heading, a line or an item that says "Manual verification". */
const manualItemsIn = (section: Section): Item[] => {
  const isPersons = pathOf(section).some(
    (one) => one.role === "manual" || (one.parent && ownerOf(one.title) === "person"),
  )
  if (isPersons)
    return section.blocks.filter((block) => block.kind === "item").filter(({ depth, box }) => box || depth === 0)
  const items: Item[] = []
  let below = Number.POSITIVE_INFINITY
  for (const block of section.blocks) {
    if (block.kind === "item" && block.depth > below) items.push(block)
    else if (block.kind === "item" || block.kind === "text") {
      const depth = block.kind === "item" ? block.depth : -1
      below = roleOf(block.text) === "manual" ? depth : Number.POSITIVE_INFINITY
    }
  }
  return items
}

const openSteps = (items: readonly Item[]): string[] =>
  items.filter(({ box }) => !box?.done).map(({ box, text }) => box?.text ?? text)

/** A tick may be an ornament, and "(completed)" part of the title, so they yield to open boxes. "(DONE)" does not. */
const isMarkedDone = (title: string, hasOpenBoxes: boolean): boolean => {
  const marks = title.match(DONE_MARK) ?? []
  return isStruckOut(title) || marks.some((mark) => !hasOpenBoxes || (/\p{L}/u.test(mark) && !/\p{Ll}/u.test(mark)))
}

/** By a line such as `Status: Done`, or by the first line under a heading "Status". */
const hasDoneStatus = ({ blocks, children }: Section): boolean => {
  const wordsIn = (block: Block | undefined): string => (block && block.kind !== "code" ? wordsOf(block.text) : "")
  const headed = children.find(({ title }) => STATUS_LINE.test(`${wordsOf(title)}: -`))
  const lines = [
    ...blocks.map(wordsIn),
    ...(headed ? [wordsOf(headed.title), `status: ${wordsIn(headed.blocks[1])}`] : []),
  ]
  return lines.some((line) => isDoneStatus(STATUS_LINE.exec(line)?.groups?.status ?? ""))
}

interface Document {
  readonly textOf: (blocks: readonly Block[]) => string
  readonly manual: ReadonlySet<Block>
  /** Boxes outside the tasks, such as those under "Progress". */
  readonly progress: readonly Item[]
}

/** A heading over steps that are all a person's. As a box does, "Task 3: Export" asks for work by its own words. */
const isAllByHand = ({ item, label, blocks }: Unit, manual: ReadonlySet<Block>): boolean => {
  if (item || label?.rank === "task" || label?.rank === "step") return false
  const ownerOfItem = (one: Item): ReturnType<typeof ownerOf> =>
    manual.has(one) ? "person" : ownerOf(one.box?.text ?? one.text)
  const owners = blocks.flatMap((block) => (block.kind === "item" && block.depth === 0 ? ownerOfItem(block) : []))
  const isLeadIn = (words: string): boolean => /[:：]$/.test(words) || DEPENDS_LINE.test(words)
  const hasProse = blocks.some((block) => block.kind === "text" && !isLeadIn(wordsOf(block.text)))
  const firstStep = blocks.findIndex(({ kind }) => kind === "item")
  const hasOwnCode = blocks.slice(0, firstStep).some(({ kind }) => kind === "code")
  return owners.includes("person") && !owners.includes("agent") && !hasProse && !hasOwnCode
}

const taskOf = (unit: Unit, { textOf, manual, progress }: Document): PlannedTask => {
  const { title, item, section } = unit
  const items = unit.blocks.filter((block) => block.kind === "item").filter((one) => one !== item)
  const isManual = (one: Item): boolean => manual.has(one) && !one.text.includes(" :: ")
  const steps = stepsOf(boxesOf(items.filter((one) => !isManual(one))))
  const hasOpenBoxes = steps.conditions.some(({ done }) => !done)
  const headings = pathOf(section).filter((one) => one.parent && (one.label || (one === section && !item)))
  const isTickedElsewhere = progress.some(
    ({ box }) => box?.done && headings.some(({ label }) => isSameLabel(label, labelOf(box.text))),
  )
  const isTicked = item?.box ? item.box.done && !hasOpenBoxes : steps.done || (isTickedElsewhere && !hasOpenBoxes)
  const isMarked =
    (item !== undefined && (item.box ? isStruckOut(title) : isMarkedDone(title, hasOpenBoxes))) ||
    headings.some(
      (one) => isMarkedDone(one.title, hasOpenBoxes || !!item) || (!item && !hasOpenBoxes && hasDoneStatus(one)),
    )
  return {
    title,
    goal: textOf(unit.blocks),
    conditions: steps.conditions,
    manual: [...steps.manual, ...openSteps(items.filter(isManual))],
    byPerson: steps.conditions.length === 0 && isAllByHand(unit, manual),
    done: isTicked || isMarked,
  }
}

/** Such as "Backend" under each phase: only the heading above tells them apart. */
const withOwnTitles = (units: readonly Unit[]): Unit[] => {
  const byTitle = Map.groupBy(units, ({ title }) => title)
  return units.map((unit) => {
    const { parent } = unit.section
    const repeats = !unit.item && parent?.parent && byTitle.get(unit.title)?.length !== 1
    return repeats ? { ...unit, title: `${parent.title} › ${unit.title}` } : unit
  })
}

const openingOf = (block: Block): string =>
  clip(wordsOf(block.kind === "code" ? (block.lines[0] ?? "") : block.text), 40)

/** Each block's lines reach to the next block, so that fences, rules and comments stay with the text above them. */
const textReader = (lines: readonly string[], blocks: readonly Block[]): Document["textOf"] => {
  const ends = new Map(blocks.map(({ line }, index) => [line, blocks[index + 1]?.line]))
  return (some) =>
    some
      .flatMap(({ line }) => lines.slice(line, ends.get(line)))
      .join("\n")
      .trimEnd()
      .replace(/\n-{3,}$/, "")
      .trimEnd()
}

/** `name` is the title of a plan that has none. `doubt` has the headings that could each be the tasks. */
export const readMarkdown = (text: string, name: string): PlanContent | { readonly doubt: readonly string[] } => {
  const front = withoutFrontMatter(text)
  const lines = front.body.split("\n")
  const outline = outlineOf(lines)
  const root = treeOf(outline)
  const title = root.title || front.title || name
  const layout = layoutOf(root)
  if ("doubt" in layout) return { doubt: layout.doubt.map((heading) => heading || title) }

  const sections = sectionsIn(root)
  const inUnits = new Set(layout.units.flatMap(({ blocks }) => blocks))
  const leftOf = ({ blocks }: Section): Block[] => blocks.filter((block) => !inUnits.has(block))
  // Under several tasks, "Validation Commands" are each task's own.
  const lists = sections.filter((section) => section.role === "commands")
  const commandLists = lists.filter((section) => lists.length === 1 || leftOf(section).length > 0)
  const commandBlocks = new Set(commandLists.flatMap(({ blocks }) => blocks))
  const units = withOwnTitles(layout.units).map((unit) => ({
    ...unit,
    blocks: unit.blocks.filter((block) => !commandBlocks.has(block)),
  }))

  const labelled = unique(units.flatMap(({ section }) => pathOf(section))).filter(({ label }) => label)
  const progress = sections
    .filter((section) => leftOf(section).length === section.blocks.length && repeatsUnits(section, labelled))
    .flatMap((section) => itemsOf(section).flatMap(({ item }) => item ?? []))
  const manual = new Set<Block>(sections.flatMap(manualItemsIn))
  const document = { textOf: textReader(lines, outline), manual, progress }
  const aboveTasks = new Set(units.flatMap(({ section }) => pathOf(section)))
  const labels = [...units, ...labelled].map(({ label }) => label)
  const around = { labels, aboveTasks, commandLists, manual, progress: new Set(progress) }
  const inTasks = new Set(units.flatMap(({ blocks }) => blocks))
  const rest = sections.flatMap((section) =>
    section.blocks.flatMap((block) =>
      inTasks.has(block) ? [] : { block, section, use: useOf(block, section, around) },
    ),
  )
  const blocksFor = (wanted: Use): Block[] => rest.flatMap(({ block, use }) => (use === wanted ? block : []))
  const headingsOver = (wanted: Use): string[] =>
    [
      ...Map.groupBy(
        rest.filter(({ use }) => use === wanted),
        ({ section }) => section,
      ),
    ].map(([section, [first]]) =>
      // The title alone would seem to mean the whole plan.
      section.parent || !first ? section.title : `${title} › ${openingOf(first.block)}`,
    )

  const rivals = rivalsOf(
    units,
    rest.filter(({ use }) => use === "unread"),
  )
  if (units[0] && rivals.length > 0) return { doubt: [units[0], ...rivals].map((one) => one.title || title) }

  const closingSteps = openSteps(blocksFor("manual").filter((block) => block.kind === "item"))
  const isFinished = isDoneStatus(front.status ?? "") || hasDoneStatus({ ...root, blocks: leftOf(root) })
  const tasks = units.map((unit, place): PlannedTask => {
    const task = taskOf(unit, document)
    return {
      ...task,
      id: `:${place}`,
      title: task.title || title,
      manual: [...(task.manual ?? []), ...(place === units.length - 1 ? closingSteps : [])],
      done: task.done || isFinished,
      dependsOn: dependenciesOf(units, place),
    }
  })

  // A block that holds more than checks is unread, and its checks are run all the same.
  const closing = rest.filter(({ block, section, use }) => isClosing(section) && use !== "verify" && !manual.has(block))
  const unread = unique([...front.lists, ...headingsOver("unread")])
  return {
    title,
    text: front.body,
    tasks,
    verify: blocksFor("verify").flatMap(listedCommands),
    final: unique(closing.flatMap(({ block }) => checksIn(block).commands)),
    background: unique(headingsOver("background")).filter((heading) => !unread.includes(heading)),
    unread,
  }
}
