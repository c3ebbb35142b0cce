/** The parts of a document that become tasks: a section, or an item of a list, each with what belongs to it. */
import { type Label, labelOf } from "./label.ts"
import { type Block, type Box, type Item, wordsOf } from "./outline.ts"
import { blocksIn, hasOwnBoxes, hasWordedLabel, holdsBoxes, isOneOf, type Section, sectionsIn } from "./sections.ts"

export interface Unit {
  readonly title: string
  readonly label: Label | undefined
  readonly section: Section
  /** For an item of a list. */
  readonly item?: Item
  readonly blocks: readonly Block[]
}

export const whole = (section: Section): Unit => ({
  title: section.title,
  label: section.label,
  section,
  blocks: blocksIn(section),
})

/** Kiro often writes `2.1` level with the `2.` that it belongs to. */
const isUnder = (item: Item, top: Item): boolean => {
  const numberOf = (box: Box | null): string | undefined =>
    /^\d+(?:\.\d+)*(?=\.?\s)/.exec(wordsOf(box?.text ?? ""))?.[0]
  const number = numberOf(top.box)
  return item.depth > top.depth || (number !== undefined && numberOf(item.box)?.startsWith(`${number}.`) === true)
}

/** A unit for each outermost item that `isTask` takes. The item that a list stands under goes with its first unit. */
export const itemsOf = (section: Section, isTask = (item: Item): boolean => item.box !== null): Unit[] => {
  const units: (Unit & { readonly blocks: Block[] })[] = []
  let top: Item | undefined
  let above: Item[] = []
  for (const block of section.blocks) {
    if (block.kind === "item" && !(top && isUnder(block, top))) {
      top = isTask(block) ? block : undefined
      above = above.filter(({ depth }) => depth < block.depth)
      const title = block.box?.text ?? block.text
      if (top) units.push({ title, label: labelOf(title), section, item: top, blocks: above.splice(0) })
      else above.push(block)
    }
    if (top) units.at(-1)?.blocks.push(block)
  }
  return units
}

/** It says when work is done, or what is not to be done. It holds no task. */
export const isAside = (section: Section): boolean => isOneOf(section, "criteria", "manual", "later", "commands")

/** The sections directly in `section` that are tasks, or lead to some. A task is divided only into tasks. */
const partsOf = (section: Section): Section[] => {
  const isSmallest = section.label?.rank === "task" || section.label?.rank === "step"
  const isPart = (child: Section): boolean => {
    if (child.label?.rank === "task") return true
    if (isSmallest || isAside(child)) return false
    if (hasWordedLabel(child)) return true
    // Tests that come first are to be written. After the work, they check it.
    if (child.role === "checks" && child === section.children[0] && section.children.length > 1)
      return holdsBoxes(child)
    return child.role === "other" || child.label
      ? holdsBoxes(child)
      : child.role === "list" && child.children.some(isPart)
  }
  const leadsToUnits = (child: Section): boolean =>
    !isAside(child) && sectionsIn(child).some((one) => hasWordedLabel(one) && isPart(one))
  const parts = section.children.filter((child) => isPart(child) || leadsToUnits(child))
  // One checklist beside other sections is the checklist of them all.
  const [only] = parts
  if (only && parts.length === 1 && section.children.length > 1 && !leadsToUnits(only) && !only.label) return []
  // Its own checklist makes it the task, whatever is numbered deep in its description.
  if (holdsBoxes(section) && parts.every((part) => !part.label && !holdsBoxes(part))) return []
  const areNumbered = parts.some(({ label }) => label?.rank === "number")
  return section.children.filter((child) => parts.includes(child) || (areNumbered && child.label && !isAside(child)))
}

/** The section as one task, or as several. What stands between them goes with the one before, so nothing is left out. */
export const divide = (section: Section): Unit[] => {
  const parts = partsOf(section)
  if (parts.length === 0) return [whole(section)]
  const units: Unit[] = hasOwnBoxes(section) ? [{ ...whole(section), blocks: section.blocks }] : []
  const opening = units.length > 0 ? [] : [...section.blocks]
  for (const child of section.children) {
    if (parts.includes(child)) {
      units.push(...divide(child))
      continue
    }
    const last = units.pop()
    if (last) units.push({ ...last, blocks: [...last.blocks, ...blocksIn(child)] })
    else opening.push(...blocksIn(child))
  }
  return units.map((unit, index) => (index === 0 ? { ...unit, blocks: [...opening, ...unit.blocks] } : unit))
}
