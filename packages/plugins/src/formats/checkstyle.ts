import { type LintFormat, lineNumber, withRule } from "./format.ts"
import { severityOf } from "./severity.ts"
import { children, textOf, xmlRoot } from "./xml.ts"

/** Checkstyle XML. An `exception` is a file that the tool could not parse. */
export const checkstyle: LintFormat = (input) => {
  const root = xmlRoot(input, "checkstyle")
  if (!root) return undefined
  const findings = children(root, "file").flatMap((file) =>
    children(file, "error", "exception").map((error) => ({
      message: withRule(error.attributes.message ?? textOf(error), error.attributes.source),
      file: file.attributes.name,
      line: lineNumber(error.attributes.line),
      severity: severityOf(error.attributes.severity),
    })),
  )
  return { findings }
}
