/** Finds the unit that repeats in a document: numbered headings, else boxes, else the steps of a list. */
import { unique } from "../../domain/text.ts"
import { PUT_OFF } from "../../words/typed-plan.ts"
import { isSameLabel, labelOf } from "./label.ts"
import { boxesOf, type Item } from "./outline.ts"
import {
  blocksIn,
  hasOwnBoxes,
  hasWordedLabel,
  holdsBoxes,
  isOneOf,
  pathOf,
  type Section,
  sectionsIn,
} from "./sections.ts"
import { divide, isAside, itemsOf, type Unit, whole } from "./units.ts"

/** The tasks, or the headings that could each be what was meant. */
export type Layout = { readonly units: readonly Unit[] } | { readonly doubt: readonly string[] }

/** The outermost sections beneath `section` that `fits` takes. */
const outermost = (section: Section, fits: (section: Section) => boolean): Section[] =>
  section.children.flatMap((child) => {
    if (fits(child)) return [child]
    return isAside(child) || isOneOf(child, "checks") ? [] : outermost(child, fits)
  })

/** Of several series, as when an overview lists the phases too, those that are most surely the work. */
const surest = (sections: readonly Section[]): Section[] => {
  const families = [...Map.groupBy(sections, ({ parent }) => parent).values()]
  const withBoxes = families.filter((family) => family.some(holdsBoxes))
  const inForeground = families.filter(([first]) => !pathOf(first).some((one) => isOneOf(one, "context")))
  const labels = withBoxes.flat().map(({ label }) => label)
  // A series without boxes beside one with them counts if it carries the same numbering on.
  const carriesOn = (family: readonly Section[]): boolean =>
    family.every(
      ({ label }) => labels.some((one) => one?.word === label?.word) && !labels.some((one) => isSameLabel(one, label)),
    )
  if (withBoxes.length === 0) return (inForeground.length > 0 ? inForeground : families).flat()
  return families
    .filter((family) => withBoxes.includes(family) || (inForeground.includes(family) && carriesOn(family)))
    .flat()
}

/** `1.`, `2.` and so on are tasks in a list of them. Beside "1. Overview" they are the chapters of a document. */
const isNumberedTask = (section: Section): boolean => {
  const series = section.parent?.children.filter(({ label }) => label) ?? []
  const isChapter = (one: Section): boolean => isOneOf(one, "context", "list") && !hasOwnBoxes(one)
  if (!section.label || isAside(section) || series.length < 2 || series.some(isChapter)) return false
  return section.parent?.role === "list"
}

/** Under a heading of any name, boxes are the tasks if they say so, or if they are the only ones and look like tasks. */
const areTasks = (section: Section, items: readonly Unit[]): boolean => {
  if (items.length < 2) return false
  if (items.every(({ label }) => label?.word === "task")) return true
  const haveParts = items.filter(({ blocks }) => boxesOf(blocks).length > 1).length > 1
  if (!haveParts && !items.every(({ label }) => label)) return false
  const isAlone = (one: Section): boolean => one === section || isAside(one) || !hasOwnBoxes(one)
  return sectionsIn(pathOf(section).at(-1) ?? section).every(isAlone)
}

const isBackground = (section: Section, within: Section): boolean =>
  pathOf(section).some((one) => one.parent === within && one.role === "context")

/** A section that is no numbered unit, read by its boxes. */
const byBoxes = (section: Section): Unit[] => {
  if (isAside(section) || !holdsBoxes(section)) return []
  const items = itemsOf(section)
  if (!areTasks(section, items) && !isOneOf(section, "list", "checklist")) return divide(section)
  const isTaskInProse = (child: Section): boolean =>
    section.parent !== undefined && child.role === "other" && !holdsBoxes(child) && child.blocks.length > 1
  const inChildren = section.children.flatMap((child) =>
    isTaskInProse(child) && items.length === 0 ? [whole(child)] : byBoxes(child),
  )
  // Beside a list of tasks, the boxes in notes and reviews are none.
  const hasList = section.children.some((child) => child.role === "list" && holdsBoxes(child))
  return [...items, ...inChildren.filter((unit) => !(hasList && isBackground(unit.section, section)))]
}

/** Under a heading such as "Steps": its sub-headings, or else its list. */
const byList = (section: Section): Unit[] => {
  const headed = section.children.filter((child) => child.role === "other")
  if (section.parent && headed.length > 1) return headed.map(whole)
  const isStep = ({ number, text }: Item): boolean => number !== null || hasWordedLabel({ label: labelOf(text) })
  const steps = itemsOf(section, (item) => item.depth === 0 && isStep(item))
  return steps.length > 0 || !section.parent ? steps : itemsOf(section, () => true)
}

/** Each of its boxes names a unit, as under "Progress". */
export const repeatsUnits = (section: Section, units: readonly Section[]): boolean => {
  const items = itemsOf(section)
  return items.length > 0 && items.every((item) => units.some(({ label }) => isSameLabel(label, item.label)))
}

const titles = (sections: readonly { readonly title: string }[]): string[] => sections.map(({ title }) => title)

const aroundSeries = (root: Section, series: readonly Section[]): Layout => {
  const above = new Set(series.flatMap(({ parent }) => pathOf(parent)))
  const inSeries = new Set(series)
  const others = [...above].flatMap(({ children }) => children.filter((one) => !above.has(one) && !inSeries.has(one)))
  const beside = others.filter((one) => isOneOf(one, "other", "list") && !repeatsUnits(one, series))
  const loose = [...above]
    .filter((one) => one.role === "list" && !repeatsUnits(one, series))
    .flatMap((one) => itemsOf(one))
  const units = series.flatMap(divide)
  if (series.some(holdsBoxes)) return { units: [...loose, ...units, ...beside.flatMap(byBoxes)] }

  // Such as steps for now and phases for another day: with no box, nothing tells which are the work.
  const firsts = [...Map.groupBy(series, ({ label }) => label?.word).values()].flatMap(([first]) => first ?? [])
  if (new Set(firsts.map(({ parent }) => parent)).size > 1) return { doubt: titles(firsts) }

  // The headings are in prose, so a list of tasks elsewhere is a second account of the same work.
  const isNumberedOnly = !series.some(hasWordedLabel)
  const listed = [...loose, ...beside.filter((one) => isNumberedOnly || one.role === "list").flatMap(byBoxes)]
  if (listed.length === 0) return { units }
  if (listed.length >= series.length) return { units: listed }
  return { doubt: titles([series[0] ?? root, listed[0]?.section ?? root]) }
}

const withoutSeries = (root: Section): Layout => {
  const boxed = byBoxes(root)
  const isClosing = ({ section }: Unit): boolean =>
    pathOf(section).some((one) => isOneOf(one, "checks", "checklist", "context"))
  if (!boxed.every(isClosing)) return { units: boxed }

  const lists = outermost(root, (one) => one.role === "list").filter((one) => byList(one).length > 0)
  if (lists.length > 1)
    return { doubt: lists.map(({ title, parent }) => (parent?.parent ? `${parent.title} › ${title}` : title)) }
  if (lists[0]) return { units: byList(lists[0]) }
  if (boxed.some(({ item }) => item)) return { units: boxed }

  const unknown = root.children.filter((child) => child.role === "other")
  const steps = byList(root)
  // With no heading that calls them steps, several numbered lists may be anything.
  const firsts = steps.filter(
    ({ item }, index) => index === 0 || (item?.number ?? 0) < (steps[index - 1]?.item?.number ?? 0),
  )
  if (steps.length > 1 && unknown.length === 0) return firsts.length > 1 ? { doubt: titles(firsts) } : { units: steps }
  if (unknown.length > 1) return { doubt: titles(unknown) }
  // A ticket: one piece of work, and its criteria.
  const blocks = sectionsIn(root)
    .filter((one) => !pathOf(one).some((above) => isOneOf(above, "later", "commands")))
    .flatMap((one) => one.blocks)
  return { units: boxesOf(blocks).length > 0 ? [{ ...whole(root), blocks }] : [] }
}

/** Tasks in XML are not read, and whatever stands around them must not pass for the plan. */
const taskElementsIn = (root: Section): string[] =>
  blocksIn(root).flatMap((block) => (block.kind === "text" && /^<tasks?[\s>]/i.test(block.text) ? block.text : []))

export const layoutOf = (root: Section): Layout => {
  const elements = taskElementsIn(root)
  if (elements.length > 1) return { doubt: unique(elements) }
  // Where a plan has tasks, a step that stands outside them all is not one of them.
  const hasTasks = (section: Section): boolean => sectionsIn(section).some(({ label }) => label?.rank === "task")
  const stepsAreParts = hasTasks(root)
  const isUnit = (section: Section): boolean =>
    hasWordedLabel(section) &&
    !(stepsAreParts && section.label?.rank === "step" && !hasTasks(section) && !holdsBoxes(section))
  const worded = surest(outermost(root, isUnit))
  const isSeries = worded.length > 1 || worded.some(holdsBoxes) || (worded.length > 0 && byBoxes(root).length === 0)
  const series = isSeries ? worded : surest(outermost(root, isNumberedTask))
  const layout = series.length > 0 ? aroundSeries(root, series) : withoutSeries(root)
  if ("doubt" in layout) return layout
  const lineOf = ({ blocks }: Unit): number => blocks[0]?.line ?? 0
  const isPutOff = ({ title, section }: Unit): boolean =>
    [title, ...titles(pathOf(section).filter(({ parent }) => parent))].some((one) => PUT_OFF.test(one))
  return { units: layout.units.filter((unit) => !isPutOff(unit)).toSorted((a, b) => lineOf(a) - lineOf(b)) }
}
