import type { FileCoverage } from "@hermes-loop/core/plugin/format.ts"
import type { CoverageFormat } from "./format.ts"
import { malformed } from "./unreadable.ts"
import { children, descendants, type Element, xmlRoot } from "./xml.ts"

const ROOTS = ["src/main/java", "src/main/kotlin", "src/main/scala", "src/main/groovy", "src"]

const coverageOf = (folder: string | undefined, source: Element): FileCoverage => {
  const file = [folder, source.attributes.name].filter(Boolean).join("/")
  const lines = new Map<number, boolean>()
  for (const { attributes } of children(source, "line")) {
    const [line, instructions] = [Number(attributes.nr), Number(attributes.ci ?? 0)]
    if (Number.isNaN(line + instructions)) throw malformed("JaCoCo", `${file}: ${JSON.stringify(attributes)}`)
    lines.set(line, instructions > 0)
  }
  return { file, roots: ROOTS, lines }
}

/** JaCoCo XML. A line is covered if any of its instructions ran. */
export const jacoco: CoverageFormat = (input) => {
  const root = xmlRoot(input, "report")
  if (!root) return undefined
  return descendants(root, "package").flatMap((pkg) =>
    children(pkg, "sourcefile").map((source) => coverageOf(pkg.attributes.name, source)),
  )
}
