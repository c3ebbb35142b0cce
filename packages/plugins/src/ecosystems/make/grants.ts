import type { ProjectFiles } from "hermes-loop"
import { defaultTarget, expanded, MAKEFILES, rulesFor } from "../../toolchain/grafts/makefile.ts"
import { namesOrdinaryWork, type Tasks, taskShips } from "../shell/grants.ts"

/** Only flags may follow a target, since a further word would be another one, such as `deploy`. */
export const grants = ({ read }: ProjectFiles): string[] => {
  const text = MAKEFILES.map(read).find(Boolean)
  if (!text) return []
  const tasks: Tasks = {
    bodiesOf: (target) =>
      rulesFor(text, target).map((rule) =>
        `make ${expanded(rule.replace(/^[^:]*:+/, ""), text)}`.replace(/^\t[@-]*/gm, ""),
      ),
    calledBy: ([program, ...targets]) => (program === "make" ? targets : []),
  }
  const targets = [...new Set(text.match(/^[\w.-]+(?=[ \t]*:(?!=))/gm))].filter(
    (target) => (namesOrdinaryWork(target) || target === "clean") && !taskShips(target, tasks),
  )
  const first = defaultTarget(text)
  const builds = targets.includes(first) || (/\$\(C(C|XX)\)|\bg?cc\b|\+\+/.test(text) && !taskShips(first, tasks))
  return [...(builds ? ["make"] : []), ...targets.flatMap((target) => [`make ${target}`, `make ${target} -*`])]
}
