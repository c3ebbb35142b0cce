/** A second look at a split: what it leaves unread may be the plan that was meant. */
import { unique } from "../../domain/text.ts"
import { type Block, wordsOf } from "./outline.ts"
import { pathOf, type Section } from "./sections.ts"
import type { Unit } from "./units.ts"

/** The word of a heading such as "Group 3" or "Fix B:", in any language. */
const seriesWordOf = ({ title }: Section): string | undefined =>
  /^\P{L}*(\p{L}+)\s*#?(?:\d+|(?<=\s)[A-Z](?=\s*[:.)–—-]))/u.exec(wordsOf(title))?.[1]

const longestSeriesIn = (sections: readonly Section[]): Section[] =>
  [...Map.groupBy(sections.filter(seriesWordOf), seriesWordOf).values()].reduce(
    (longest, series) => (series.length > longest.length ? series : longest),
    [],
  )

/** Its number or a heading such as "Tasks" calls it one. Any other has only its boxes to show for it. */
const isCalledATask = (unit: Unit): boolean =>
  !!unit.label?.word ||
  pathOf(unit.section).some(({ label, parent, role }) => label?.word || (parent && role === "list"))

/** The unread headings that could be the tasks as well as `units` are. Empty if the split stands. */
export const rivalsOf = (
  units: readonly Unit[],
  unread: readonly { readonly block: Block; readonly section: Section }[],
): Section[] => {
  const sections = unique(unread.map(({ section }) => section))
  const aboveTasks = new Set(units.flatMap(({ section }) => pathOf(section)))
  const series = longestSeriesIn(unique(sections.flatMap(pathOf)).filter((one) => !aboveTasks.has(one)))
  if (series.length > 1 && series.length >= units.length) return series
  // A series that begins in the middle has its beginning elsewhere.
  const lists = sections.filter((one) => one.role === "list" && !aboveTasks.has(one))
  if (lists.length > 0 && Number.parseInt(units[0]?.label?.number ?? "", 10) > 1) return lists
  const isOutweighed = unread.length > units.flatMap(({ blocks }) => blocks).length
  const hasOwnHeadings = sections.filter(({ role }) => role === "other").length > 1
  return isOutweighed && hasOwnHeadings && !units.some(isCalledATask) ? sections : []
}
