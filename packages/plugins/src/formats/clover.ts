import { type CoverageFormat, markLine } from "./format.ts"
import { malformed } from "./unreadable.ts"
import { children, descendants, xmlRoot } from "./xml.ts"

/** Clover XML. A method's own line is left out, since its statements have theirs. */
export const clover: CoverageFormat = (input) => {
  // Cobertura has the same root, with no project in it.
  const root = /<project\b/.test(input.head) ? xmlRoot(input, "coverage") : undefined
  if (!root) return undefined
  return children(root, "project")
    .flatMap((project) => descendants(project, "file"))
    .map((element) => {
      const file = element.attributes.path ?? element.attributes.name ?? ""
      const lines = new Map<number, boolean>()
      for (const { attributes } of children(element, "line")) {
        const { type, num, count, truecount, falsecount } = attributes
        const [line, hits] = [Number(num), Number(count ?? Number(truecount) + Number(falsecount))]
        if (Number.isNaN(line + hits)) throw malformed("Clover", `${file}: ${JSON.stringify(attributes)}`)
        if (type !== "method") markLine(lines, line, hits > 0)
      }
      return { file, lines }
    })
}
