/** A file that a check runs is either a judge of the code or the program under test. Its name and text say which. */
import { posix } from "node:path"
import { any, inProductFolder, isBuildScript, isEntryPoint, isShipped, isTooling } from "./names.ts"
import type { Project } from "./project.ts"
import { asserts, atStart, endsInFailure, exercisesCode, expects, type Text } from "./reading.ts"

export interface Start {
  readonly file: string
  /** Something else judges its output, or it is part of the build. */
  readonly observed: boolean
  /** A script calls it, as opposed to the check's command or a task. */
  readonly nested: boolean
  /** A shell reads it in, so it shares the caller's variables and exit. */
  readonly sourced: boolean
}

const namedAsJudge = any(
  /(?<!la|con|pro|at|grea|fas|shor)test|check(?!out|sum)|verif|(?<!in|re|pro)spec(?!ial|tr)|lint|assert|smoke|e2e|measure|bench/i,
  /(^|[_-])(ci|qa|gate)([._-]|$)/i,
)
const mayBeNamedAsJudge = any(/valid|accept|grade|judge|(^|[_-])run([._-]|$)/i)

export const isShellScript = ({ path, text }: Text): boolean =>
  /\.(ba|z)?sh$/.test(path) || /^#!.*\b(ba|z|da)?sh\b/.test(text)

/** It has expectations of its own, and fails where they are not met. */
export const judgesByItself = (file: Text, project: Project): boolean =>
  asserts(file, project) || (expects(file) && (isShellScript(file) || endsInFailure(file)))

/** `unknown` is a program that is its own check: an edit may mend it, or may take out what made it fail. */
export const roleOf = (
  { file, observed, nested, sourced }: Start,
  project: Project,
): "judge" | "product" | "unknown" => {
  const [name, text] = [posix.basename(file), atStart(file, project)]
  const shell = isShellScript(text)
  const inSource = inProductFolder(file) && !file.startsWith("app/")
  if (project.isTestFile(file) || (namedAsJudge(name) && (shell || !inSource))) return "judge"
  if (sourced) {
    const isLibrary = /^\s*(function \w+|[\w:-]+\s*\(\))/m.test(text.text) && !isTooling(file)
    return isShipped(file) || (isLibrary && !/fail|assert|expect/i.test(text.text)) ? "product" : "judge"
  }
  if (isBuildScript(file)) return "product"
  if (observed)
    return !isShipped(file) && !isEntryPoint(file) && asserts(text, project) && exercisesCode(text, project)
      ? "unknown"
      : "product"
  const byPlace = !nested && !isShipped(file) && (shell || isTooling(file) || mayBeNamedAsJudge(name))
  if (!isEntryPoint(file) && (byPlace || (!inSource && judgesByItself(text, project) && exercisesCode(text, project))))
    return "judge"
  if (nested) return judgesByItself(text, project) && exercisesCode(text, project) ? "unknown" : "product"
  const mayJudge = judgesByItself(text, project) || endsInFailure(text) || namedAsJudge(name)
  return (isShipped(file) || isEntryPoint(file)) && !mayJudge ? "product" : "unknown"
}
