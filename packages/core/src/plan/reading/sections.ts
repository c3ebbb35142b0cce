/** A Markdown text as a tree of its headings, each with what its words say of it. */
import { conditionKey } from "../../domain/contract.ts"
import { SECTION_NAMES } from "../../words/typed-plan.ts"
import { type Label, labelOf, withoutLabel } from "./label.ts"
import { type Block, boxesOf, isBoldLine } from "./outline.ts"

export type Role = keyof typeof SECTION_NAMES | "other"

export interface Section {
  readonly title: string
  readonly role: Role
  readonly label: Label | undefined
  readonly parent: Section | undefined
  /** Its heading, and what stands before the next one. */
  readonly blocks: Block[]
  readonly children: Section[]
}

const ROLES = Object.keys(SECTION_NAMES) as (keyof typeof SECTION_NAMES)[]

export const roleOf = (title: string): Role => {
  const name = conditionKey(withoutLabel(title))
    .replace(/\(.*\)/, "")
    .replace(/^\P{L}+|\P{L}+$/gu, "")
  return ROLES.find((role) => SECTION_NAMES[role].test(name)) ?? "other"
}

export const hasWordedLabel = ({ label }: Pick<Section, "label">): boolean => !!label && label.rank !== "number"

/** In "3.1 Phase 1", the first number is only the chapter's. */
const headingLabelOf = (title: string): Label | undefined => {
  const label = labelOf(title)
  const inner = label?.rank === "number" ? labelOf(label.rest) : undefined
  return hasWordedLabel({ label: inner }) ? inner : label
}

const sectionOf = (title: string, block: Block, parent: Section): Section => {
  const label = headingLabelOf(title)
  const role = roleOf(title)
  // "Phase 1: Verification" is a phase, and "Phase 1 Verification" is about one.
  const isAbout = hasWordedLabel({ label }) && /^\s+\p{L}/u.test(label?.rest ?? "") && role !== "other"
  const isUnit = hasWordedLabel({ label }) && !isAbout
  return {
    title,
    role: isUnit ? "other" : role,
    label: isAbout ? undefined : label,
    parent,
    blocks: [block],
    children: [],
  }
}

/** Where no heading is numbered as a unit, bold lines that are stand in for the headings. */
const withBoldHeadings = (blocks: readonly Block[]): readonly Block[] => {
  const isNumbered = (text: string): boolean => hasWordedLabel({ label: labelOf(text) })
  if (blocks.some((block) => block.kind === "heading" && block.level > 1 && isNumbered(block.text))) return blocks
  return blocks.map((block) =>
    block.kind === "text" && isBoldLine(block.text) && isNumbered(block.text)
      ? { kind: "heading", line: block.line, level: 7, text: block.text.replaceAll("**", "") }
      : block,
  )
}

/** The first `#` heading, unless it is the first of a series. */
const titleIn = (blocks: readonly Block[]): Block | undefined => {
  const tops = blocks.filter((block) => block.kind === "heading").filter(({ level }) => level === 1)
  const [first, second] = tops.map(({ text }) => labelOf(text))
  return first && first.word === second?.word ? undefined : tops[0]
}

/** People put `### Task 1` right after `## Validation Commands`, and do not mean it to stand within. */
const canHold = (section: Section, heading: string): boolean =>
  section.role !== "commands" && !(isOneOf(section, "criteria", "checks") && labelOf(heading)?.rank === "task")

/** The root has the document's title, which is empty if there is none. */
export const treeOf = (blocks: readonly Block[]): Section => {
  const top = titleIn(blocks)
  const title = top?.kind === "heading" ? top.text : ""
  const root: Section = { title, role: "list", label: undefined, parent: undefined, blocks: [], children: [] }
  let open: { readonly level: number; readonly section: Section }[] = []
  for (const block of withBoldHeadings(blocks)) {
    if (block.kind === "heading")
      open = open.filter(({ level, section }) => level < block.level && canHold(section, block.text))
    const current = open.at(-1)?.section ?? root
    if (block.kind !== "heading" || block === top) {
      current.blocks.push(block)
      continue
    }
    const section = sectionOf(block.text, block, current)
    current.children.push(section)
    open.push({ level: block.level, section })
  }
  return root
}

/** It and all beneath it, in the order of the text. */
export const sectionsIn = (section: Section): Section[] => [section, ...section.children.flatMap(sectionsIn)]

/** It and all above it, nearest first. */
export const pathOf = (section: Section | undefined): Section[] => (section ? [section, ...pathOf(section.parent)] : [])

export const blocksIn = (section: Section): Block[] => sectionsIn(section).flatMap(({ blocks }) => blocks)

export const hasOwnBoxes = ({ blocks }: Section): boolean => boxesOf(blocks).length > 0

export const holdsBoxes = (section: Section): boolean => sectionsIn(section).some(hasOwnBoxes)

export const isOneOf = (section: Section, ...roles: readonly Role[]): boolean => roles.includes(section.role)

export const isWithin = (section: Section, ...roles: readonly Role[]): boolean =>
  pathOf(section).some((one) => isOneOf(one, ...roles))
