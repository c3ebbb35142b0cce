/** A file that a check runs is a judge of the code, or the program under test. How it is run and what it does say which. */
import { inSourceFolder, isEntryPoint } from "../names.ts"
import type { Project } from "../project.ts"
import {
  asserts,
  atStart,
  canFail,
  codeUsedBy,
  isNamedByManifest,
  isShellScript,
  judgesByItself,
  liesApartFrom,
  namesTests,
} from "../reading.ts"

export interface Start {
  readonly file: string
  /** Something else judges its output, or it is part of the build. Otherwise its exit code is a verdict. */
  readonly observed: boolean
  /** The script that calls it. Undefined for the check's command or a task. */
  readonly caller: string | undefined
  /** A shell reads it in, so it shares the caller's variables and exit. */
  readonly sourced: boolean
  readonly hasArguments: boolean
}

/**
 * - `unknown`: a program that is its own check. An edit may mend it, or may take out what made it fail.
 * - `judge if last`: it shows no expectation of its own. If the check goes on after it, it may only prepare or build.
 */
export type Role = "judge" | "judge if last" | "product" | "unknown"

const roleOfSourced = (file: string, project: Project): Role => {
  const { text } = atStart(file, project)
  const isLibrary = /^\s*(function \w+|[\w:-]+\s*\(\))/m.test(text) && !/fail|assert|expect/i.test(text)
  return inSourceFolder(file) || isLibrary ? "product" : "judge"
}

const roleOfShellScript = ({ file, caller }: Start, project: Project): Role => {
  const script = atStart(file, project)
  if (namesTests(script, project)) return "judge"
  const judges = judgesByItself(script, project)
  const isOwn = inSourceFolder(file) || isEntryPoint(file)
  if (judges && !isOwn && (caller === undefined || codeUsedBy(script, project).length > 0)) return "judge"
  // What a test starts is what it tests.
  if (caller !== undefined && (isOwn || project.isTestFile(caller) || project.isTestSupport(caller))) return "product"
  return caller === undefined && !isOwn ? "judge if last" : "unknown"
}

const roleOfProgram = ({ file, caller, hasArguments }: Start, project: Project): Role => {
  const program = atStart(file, project)
  const judges = judgesByItself(program, project)
  const code = codeUsedBy(program, project)
  const isOwn = inSourceFolder(file) || isEntryPoint(file) || isNamedByManifest(file, project)
  if (!isOwn && namesTests(program, project)) return "judge"
  // A command-line program compares and fails too, but it does so on its arguments.
  if (!isOwn && judges && code.length > 0 && (!hasArguments || asserts(program, project))) return "judge"
  if (caller !== undefined) return judges && code.length > 0 ? "unknown" : "product"
  if (isOwn) return judges || canFail(program) ? "unknown" : "product"
  return file.includes("/") && liesApartFrom(code, file) ? "judge if last" : "unknown"
}

export const roleOf = (start: Start, project: Project): Role => {
  const { file, observed, sourced } = start
  const text = atStart(file, project)
  if (project.isTestFile(file)) return "judge"
  if (sourced) return roleOfSourced(file, project)
  if (!observed) return isShellScript(text) ? roleOfShellScript(start, project) : roleOfProgram(start, project)
  if (inSourceFolder(file) || isEntryPoint(file)) return "product"
  const mayJudge = namesTests(text, project) || (asserts(text, project) && codeUsedBy(text, project).length > 0)
  return mayJudge ? "unknown" : "product"
}
