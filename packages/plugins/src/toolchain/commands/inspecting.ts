/** What it means for a file that a command looks at it, or compares it with something. */
import type { ProgramCall, ProgramEffect } from "@hermes-loop/core/plugin/program.ts"
import { pathIn } from "../../ecosystems/arguments.ts"
import type { Value } from "../../ecosystems/shell/expand.ts"
import type { Project } from "../project.ts"
import type { Reach } from "./reach.ts"

/** The files judge the code where the other side is the code's output. Between two files, only a convention such as `.golden` can tell. */
const compare = (operands: readonly string[], given: Value, reach: Reach, project: Project): void => {
  const paths = project.startingPaths()
  const exists = (path: string): boolean => paths.has(path) || paths.values().some((one) => one.startsWith(`${path}/`))
  const sides = [...operands, ...given.files].filter((path) => exists(path) && !reach.written.has(path))
  const hasOutput = given.ran || operands.some((path) => !sides.includes(path) && !/(^|\/)-$|\0/.test(path))
  const named = sides.filter((path) => project.isTestSupport(path) || project.isTestSupport(`${path}/`))
  for (const path of hasOutput ? sides : sides.length > 1 ? named : []) reach.expected.add(path)
  if (!hasOutput && named.length === 0 && operands.length > 1) for (const path of sides) reach.undecided.add(path)
}

/** Notes the call in `reach`, and gives what it prints. `given` is what its arguments and its input hold. */
export const inspect = (
  { program, folder }: ProgramCall,
  effect: ProgramEffect,
  given: Value,
  reach: Reach,
  project: Project,
): Value => {
  const [read = [], compared = []] = [effect.reads, effect.compares].map((words) =>
    words?.map((word) => pathIn(folder, word)),
  )
  const ran = given.ran || read.some((path) => reach.written.has(path))
  for (const path of [...read, ...compared, ...given.files]) reach.inspected.getOrInsert(path, new Set()).add(program)
  if (effect.compares) compare(compared, { ...given, ran }, reach, project)
  return { words: effect.prints, files: [...given.files, ...read], ran: given.ran }
}
