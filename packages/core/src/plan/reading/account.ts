/** What becomes of the blocks that are in no task. One that no rule takes is unread, so none is lost unsaid. */
import { checksIn, isShell, listedCommands } from "./commands.ts"
import { isSameLabel, type Label, labelOf } from "./label.ts"
import { type Block, boxOf, isStruckOut } from "./outline.ts"
import { hasWordedLabel, isOneOf, isWithin, type Section } from "./sections.ts"

/**
 * `verify` and `final` are run, and `manual` is listed for the person. `background` is named in the split, and `unread`
 * is warned of. `settled` asks for nothing: a heading, what is ticked or struck out, and a box that only repeats a task.
 */
export type Use = "verify" | "final" | "manual" | "settled" | "background" | "unread"

export interface Surroundings {
  /** The numbers of the tasks, and of the headings above them. */
  readonly labels: readonly (Label | undefined)[]
  /** The sections that have tasks in or beneath them. */
  readonly aboveTasks: ReadonlySet<Section>
  readonly commandLists: readonly Section[]
  readonly manual: ReadonlySet<Block>
  readonly progress: ReadonlySet<Block>
}

const isOpenBox = (block: Block): boolean =>
  block.kind === "item"
    ? block.box?.done === false
    : block.kind === "text" && boxOf(block.text.replace(/^[-*+] /, ""))?.done === false

/** A row of a table, a quotation of one, or markup: all can hold a list of tasks. */
const isProse = (block: Block): boolean => block.kind === "text" && !/^[>\s]*<|\|.*\||\s\|\s/.test(block.text)

/** Such as a row "Task 7" in a plan of six tasks. */
const namesAnotherTask = (block: Block, { labels }: Surroundings): boolean => {
  const label = block.kind === "code" ? undefined : labelOf(block.text)
  const isOfTheSeries = hasWordedLabel({ label }) && labels.some((one) => one?.word === label?.word)
  return isOfTheSeries && !labels.some((one) => isSameLabel(one, label))
}

export const isClosing = (section: Section): boolean =>
  isWithin(section, "criteria", "checks") && !isWithin(section, "manual", "later", "context")

const isBackground = (block: Block, section: Section, around: Surroundings): boolean => {
  if (isOpenBox(block) || isShell(block) || namesAnotherTask(block, around)) return false
  if (isWithin(section, "criteria", "checks")) return false
  if (isWithin(section, "context", "later")) return !hasWordedLabel(section)
  // The words under the title, or above a list of tasks or commands, introduce them.
  if (around.commandLists.includes(section)) return isProse(block) && block.kind === "text" && !block.text.includes("`")
  return isProse(block) && around.aboveTasks.has(section) && isOneOf(section, "list", "checklist")
}

const isSettled = (block: Block, section: Section, around: Surroundings): boolean => {
  // A numbered heading asks for work by its words alone.
  if (block.kind === "heading") return !hasWordedLabel(section) || around.aboveTasks.has(section)
  return around.progress.has(block) || (block.kind === "item" && (block.box?.done ?? isStruckOut(block.text)))
}

export const useOf = (block: Block, section: Section, around: Surroundings): Use => {
  if (around.commandLists.includes(section) && listedCommands(block).length > 0) return "verify"
  if (isClosing(section) && !around.manual.has(block) && checksIn(block).isAll) return "final"
  if (isSettled(block, section, around)) return "settled"
  if (around.manual.has(block)) return "manual"
  return isBackground(block, section, around) ? "background" : "unread"
}
