import type { ProjectFiles } from "@hermes-loop/core/plugin/ecosystem.ts"
import { commandsIn, namesOrdinaryWork, type Tasks, taskShips } from "../shell/grants.ts"
import { expanded, MAKEFILES, makes, parseMakefile } from "./parse.ts"

const COMPILER = /^(cc|c\+\+|gcc|g\+\+|clang|clang\+\+)$/

/** Only flags may follow a target, since a further word would be another one, such as `deploy`. */
export const grants = ({ read }: ProjectFiles): string[] => {
  const makefile = parseMakefile(MAKEFILES.map(read).find(Boolean) ?? "")
  const tasks: Tasks = {
    bodiesOf: (target) =>
      makefile.rules
        .filter((rule) => makes(rule, target, makefile))
        .flatMap(({ needs, recipe }) => [`make ${needs}`, ...recipe.map(({ text }) => text.replace(/^\s*[@+-]*/, ""))])
        .map((line) => expanded(line, makefile)),
    calledBy: ([program, ...targets]) => (program === "make" ? targets : []),
  }
  const all = [...new Set(makefile.rules.flatMap(({ targets }) => targets))].filter((target) =>
    /^\w[\w./-]*$/.test(target),
  )
  const compiles = (target: string): boolean =>
    tasks
      .bodiesOf(target)
      .flatMap(commandsIn)
      .some(([program = ""]) => COMPILER.test(program))
  const ordinary = all.filter(
    (target, index) =>
      (namesOrdinaryWork(target) || target === "clean" || (index === 0 && compiles(target))) &&
      !taskShips(target, tasks),
  )
  return [
    ...(all[0] && ordinary.includes(all[0]) ? ["make"] : []),
    ...ordinary.flatMap((target) => [`make ${target}`, `make ${target} -*`]),
  ]
}
