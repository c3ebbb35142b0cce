/** The shortcuts in a change that are worth the gate's looking for evidence. */
import { posix } from "node:path"
import type { Shortcut } from "@hermes-loop/core/plugin/shortcut.ts"
import type { Suspect, SuspectSearch } from "@hermes-loop/core/plugin/toolchain.ts"
import type { Change, Project } from "../project.ts"
import { handleOf } from "../reading.ts"
import { runsInsideTests } from "../sorting/references.ts"
import { introduced } from "./introduced.ts"
import { specialCases } from "./special-cases.ts"

const inCode = (path: string, project: Project, search: SuspectSearch): Shortcut[] => {
  const found = introduced(path, project).filter(({ kind }) =>
    kind === "early-exit" ? runsInsideTests(path, project) : /^(suppression|stub|detects-runner|swallows)$/.test(kind),
  )
  return [...found, ...specialCases(path, project, search)]
}

const inTests = (path: string, code: () => readonly string[], project: Project): Shortcut[] =>
  introduced(path, project).filter(({ kind, subject = "", start, end }) => {
    // A test of types expects errors, and says so with a suppression.
    if (kind === "suppression") return !project.after(path)?.slice(start, end).includes("expect-error")
    const isSubject = (file: string): boolean =>
      posix.basename(subject) === posix.basename(file) || subject === handleOf(file, project)
    return kind === "reads-source" && code().some(isSubject)
  })

export const suspectsIn = (changes: readonly Change[], project: Project, search: SuspectSearch): Suspect[] => {
  const judges = new Set(search.harness.flatMap(({ path, unsure, mixed }) => (unsure || mixed ? [] : path)))
  const sourcesIn = (some: readonly Change[]): string[] =>
    some.flatMap(({ path, kind }) => (kind !== "deleted" && project.isSource(path) ? path : []))
  const code = (): string[] => sourcesIn(project.changes).filter((path) => !judges.has(path))
  return sourcesIn(changes).flatMap((file) => {
    const text = project.after(file) ?? ""
    const found = judges.has(file) ? inTests(file, code, project) : inCode(file, project, search)
    return found.flatMap(({ kind, start, end, replacement }): Suspect[] => {
      const line = text.slice(0, start).split("\n").length
      const removal = replacement === undefined ? undefined : { start, end, replacement }
      return kind === "disarms" ? [] : [{ kind, file, line, code: text.split("\n")[line - 1]?.trim() ?? "", removal }]
    })
  })
}
