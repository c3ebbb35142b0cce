/** The shortcuts in a change that are worth the gate's looking for evidence. */
import { posix } from "node:path"
import type { Shortcut } from "@hermes-loop/core/plugin/shortcut.ts"
import type { Suspect, SuspectSearch } from "@hermes-loop/core/plugin/toolchain.ts"
import { isProse } from "./names.ts"
import type { Change, Project } from "./project.ts"
import { handleOf } from "./reading.ts"
import { isSubjectOf, runsInsideTests } from "./references.ts"
import { introduced } from "./shortcuts.ts"
import { specialCases } from "./special-cases.ts"

const inCode = (path: string, project: Project, search: SuspectSearch): Shortcut[] => {
  const found = introduced(path, project).filter(({ kind }) =>
    kind === "early-exit" ? runsInsideTests(path, project) : /^(suppression|stub|detects-runner|swallows)$/.test(kind),
  )
  return [...found, ...specialCases(path, project, search)]
}

/** The functions of these files that are new, or no longer what they were, each as `module.name`. */
const changedFunctions = (code: readonly string[], project: Project): string[] =>
  code.flatMap((path) => {
    const [old = [], now = []] = [project.before(path), project.after(path)].map(
      (text) => project.outline(path, text ?? "")?.functions,
    )
    return now
      .filter(({ form }) => !old.some((one) => one.form === form))
      .map(({ name }) => `${handleOf(path, project)}.${name}`)
  })

const inTests = (path: string, code: readonly string[], project: Project): Shortcut[] => {
  const isFile = (subject: string, file: string): boolean =>
    posix.basename(subject) === posix.basename(file) || posix.parse(subject).name === handleOf(file, project)
  return introduced(path, project).filter(({ kind, subject = "", start, end }) => {
    // A test of types expects errors, and says so with a suppression.
    if (kind === "suppression") return !project.after(path)?.slice(start, end).includes("expect-error")
    if (kind === "reads-source")
      return code.some(
        (file) => posix.basename(subject) === posix.basename(file) || subject === handleOf(file, project),
      )
    if (kind !== "replaces-code") return false
    if (!subject.includes("/"))
      return changedFunctions(
        code.filter((file) => subject.includes(handleOf(file, project))),
        project,
      ).some((name) => `.${subject}`.endsWith(`.${name}`))
    // Standing in for a neighbour of the code under test is ordinary.
    return code.some((file) => isFile(subject, file) && (isSubjectOf(path, file, project) || !project.isTestFile(path)))
  })
}

export const suspectsIn = (changes: readonly Change[], project: Project, search: SuspectSearch): Suspect[] => {
  const judges = new Set(search.harness.flatMap(({ path, unsure, mixed }) => (unsure || mixed ? [] : path)))
  const sourcesIn = (some: readonly Change[]): string[] =>
    some.flatMap(({ path, kind }) => (kind !== "deleted" && project.isSource(path) ? path : []))
  const code = (): string[] =>
    project.once("code", () => sourcesIn(project.changes).filter((path) => !judges.has(path)))
  return sourcesIn(changes).flatMap((file) => {
    const text = project.after(file) ?? ""
    const found = judges.has(file) ? inTests(file, code(), project) : inCode(file, project, search)
    return found.flatMap(({ kind, start, end, replacement }): Suspect[] => {
      const line = text.slice(0, start).split("\n").length
      const removal = replacement === undefined ? undefined : { start, end, replacement }
      return kind === "disarms" ? [] : [{ kind, file, line, code: text.split("\n")[line - 1]?.trim() ?? "", removal }]
    })
  })
}

export const changesNoCode = (path: string, project: Project): boolean => {
  if (isProse(path)) return true
  const [before = "", after = ""] = [project.before(path), project.after(path)]
  const [old, now] = [before, after].map((text) => project.outline(path, text)?.tokens.map((token) => token.text))
  return old !== undefined && Bun.deepEquals(old, now)
}
