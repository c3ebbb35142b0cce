import { type CoverageFormat, markLine } from "./format.ts"
import { malformed } from "./unreadable.ts"
import { children, descendants, textOf, xmlRoot } from "./xml.ts"

/** Cobertura XML. Lines are counted under each class: those under its methods are copies. */
export const cobertura: CoverageFormat = (input) => {
  const root = xmlRoot(input, "coverage")
  if (!root) return undefined
  const roots = children(root, "sources").flatMap((sources) => children(sources, "source").map(textOf))
  const files = new Map<string, Map<number, boolean>>()
  for (const type of descendants(root, "class")) {
    const file = type.attributes.filename ?? ""
    const lines = files.get(file) ?? new Map<number, boolean>()
    files.set(file, lines)
    for (const { attributes } of children(type, "lines").flatMap((list) => children(list, "line"))) {
      const [line, hits] = [Number(attributes.number), Number(attributes.hits)]
      if (Number.isNaN(line + hits)) throw malformed("Cobertura", `${file}: ${JSON.stringify(attributes)}`)
      markLine(lines, line, hits > 0)
    }
  }
  return Array.from(files, ([file, lines]) => ({ file, roots, lines }))
}
