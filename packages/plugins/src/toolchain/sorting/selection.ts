/** Data that decides which tests run, such as a list of test files or of tests to skip. It judges the code. */
import { isGivenToARun, reachOf } from "../commands/follow.ts"
import { isAsset, isProse } from "../names.ts"
import type { Change, Project } from "../project.ts"
import {
  asItIs,
  atStart,
  codeUsedBy,
  liesApartFrom,
  namesTests,
  type Text,
  testsNamedIn,
  uses,
  usesTestFramework,
} from "../reading.ts"
import { type Belongs, holdsOnlyValues } from "./support.ts"

/** A call that starts a program, or loads a module whose name is worked out. */
const STARTS_PROGRAMS =
  /\b(spawn|exec|system|popen|subprocess|runpy|import_module)|\b(import|require)\((?!["'][^"']*["']\))/i

const mayStartTests = (script: Text, project: Project): boolean =>
  STARTS_PROGRAMS.test(script.text) || namesTests(script, project) || usesTestFramework(script, project)

/** It surely does if it names tests and a check reads it. It may if only one of the two is seen. */
const asList = (old: Text, now: Text, project: Project): Belongs => {
  const { path } = now
  const reaches = project.commands.map((command) => reachOf(command, project))
  const readersAmong = (files: readonly string[]): Text[] =>
    files.map((file) => atStart(file, project)).filter((file) => file.path !== path && uses(file, path, project))
  const withItsModules = (script: string): string[] => [
    script,
    ...codeUsedBy(atStart(script, project), project).filter((module) => !liesApartFrom([module], script)),
  ]
  const scripts = readersAmong(
    reaches.flatMap(({ scripts, undecided }) => [...scripts, ...undecided]).flatMap(withItsModules),
  )
  const isHandedOver = reaches.some(({ fed }) => fed.has(path)) || isGivenToARun(path, project)
  const isRead = (): boolean =>
    isHandedOver || scripts.length > 0 || readersAmong(reaches.flatMap(({ products }) => [...products])).length > 0

  const namedBefore = testsNamedIn(old, project)
  const namedNow = testsNamedIn(now, project)
  if (namedBefore.length + namedNow.length === 0)
    return scripts.some((script) => mayStartTests(script, project)) ? "maybe" : undefined
  if (isRead()) return "surely"
  // Whatever reads it was not found, so a run with the starting text must tell.
  const runsSomething = reaches.some(({ tools }) => tools.some(({ does }) => does === "runs"))
  return runsSomething && !Bun.deepEquals(namedBefore, namedNow) ? "maybe" : undefined
}

export const selectsTests = ({ path }: Change, project: Project): Belongs => {
  if (isProse(path) || isAsset(path)) return undefined
  const old = atStart(path, project)
  const now = asItIs(path, project)
  const found = asList(old, now, project)
  // Asked last, since it parses the file.
  const isData = (): boolean =>
    !project.isSource(path) || holdsOnlyValues(old, project) || holdsOnlyValues(now, project)
  return found && isData() ? found : undefined
}
