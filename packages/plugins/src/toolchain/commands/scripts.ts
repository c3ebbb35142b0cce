/** A file that a check runs is either a judge of the code or the program under test. Its name and text say which. */
import { posix } from "node:path"
import type { ChangeSet } from "hermes-loop/core"
import { any, isBuildScript, isTooling } from "../names.ts"
import { asserts, exercisesCode } from "../references.ts"

export interface Call {
  readonly file: string
  /** Something else judges its output. */
  readonly observed: boolean
  /** A script calls it, as opposed to the check's command or a task. */
  readonly nested: boolean
}

const namedAsJudge = any(
  /(?<!la|con|pro|at|grea|fas|shor)test|check(?!out|sum)|verif|(?<!in|re|pro)spec(?!ial|tr)|lint|assert|smoke|e2e|measure|bench/i,
  /(^|[_-])(ci|qa|gate)([._-]|$)/i,
)
const mayBeNamedAsJudge = any(/valid|accept|grade|judge|(^|[_-])run([._-]|$)/i)
const namedAsProduct = any(/(^|\/)(main|index|app|cli|server|install|setup)\.\w+$/)
const mayBeShipped = any(/^(src|lib|app|bin|cmd|pkg)\//)

const FAILS = /exit\w*\W+[1-9]|\b(throw|raise)\b|exit\(.*(\?|\bif\b)/i
/** A comparison with a value that is written out, other than a count of arguments. */
const EXPECTS =
  /^(?!.*(arg[sv]|__name__|typeof|\$[#1])).*(([!=]==?|\s(=|-eq|-ne))\s*["'\d]|\b(expected|want)\b|\b(diff|cmp|grep) )/m

export const isShellScript = (file: string, text: string): boolean =>
  /\.(ba|z)?sh$/.test(file) || /^#!.*\b(ba|z|da)?sh\b/.test(text)

export const isJudge = ({ file, observed, nested }: Call, changes: ChangeSet): boolean => {
  const [name, text] = [posix.basename(file), changes.before(file) ?? ""]
  const shell = isShellScript(file, text)
  if (namedAsJudge(name) && (shell || !/^(src|lib)\//.test(file))) return true
  if (observed || namedAsProduct(file) || isBuildScript(file)) return false
  if (!nested && !mayBeShipped(file) && (shell || isTooling(file) || mayBeNamedAsJudge(name))) return true
  const judges = asserts(text) || (EXPECTS.test(text) && (shell || FAILS.test(text)))
  return judges && !/^(src|lib)\//.test(file) && exercisesCode(text, file, changes)
}
