/** A measuring command is believed on what it prints, so what prints it is no product code, wherever it lies. */
import type { HarnessChange } from "@hermes-loop/core/plugin/toolchain.ts"
import { reachOf } from "../commands/follow.ts"
import { inSourceFolder, isEntryPoint } from "../names.ts"
import type { Project } from "../project.ts"
import { atStart, codeUsedBy, handleOf, isNamedByManifest, uses } from "../reading.ts"

const BENCHMARK = /(^|[/._-])[bB]ench(es|marks?)?([/._-]|$)|[a-z]Bench(marks?)?\./

/** How well a file is shown to be the product: not at all, by where it lies, or by a user other than the benchmark. */
const SHOWN = { not: 0, byPlace: 1, byUse: 2 } as const

const loadedBy = (path: string, project: Project): string[] => codeUsedBy(atStart(path, project), project)

/** These files, and all that they load as they were at the start. */
const withLoaded = (paths: readonly string[], project: Project): Set<string> => {
  const files = new Set(paths)
  for (const file of files) for (const loaded of loadedBy(file, project)) files.add(loaded)
  return files
}

const usersOf = (path: string, project: Project): string[] =>
  project
    .mentioning(handleOf(path, project))
    .filter((user) => user !== path && project.isSource(user) && uses(atStart(user, project), path, project))

/** The program with which the command ends and the benchmarks that it names, or else every benchmark. */
const scriptsOf = (command: string, project: Project): string[] => {
  const { tools, products, undecided, scripts } = reachOf(command, project)
  const last = tools.at(-1)
  const prints = (path: string): boolean => last?.does === "runs" && last.paths.includes(path)
  const named = [...products, ...undecided, ...scripts].filter((path) => prints(path) || BENCHMARK.test(path))
  return named.length > 0
    ? named
    : [...project.startingPaths()].filter((path) => project.isSource(path) && BENCHMARK.test(path))
}

/** Tells, for a file that the scripts load, whether it helps them measure or is what they measure. */
const helpsOf = (scripts: readonly string[], project: Project): ((path: string) => "surely" | "maybe" | undefined) => {
  const loaded = withLoaded(scripts, project)
  const measures = (path: string): boolean => scripts.includes(path) || BENCHMARK.test(path)
  const code = [...loaded].filter((path) => !measures(path))
  const hasOtherUser = (path: string): boolean =>
    (isEntryPoint(path) && !scripts.includes(path)) ||
    isNamedByManifest(path, project) ||
    usersOf(path, project).some((user) => !loaded.has(user) && !measures(user))
  const used = withLoaded(
    [...loaded].filter((path) => !BENCHMARK.test(path) && hasOtherUser(path)),
    project,
  )
  const placed = withLoaded(code.filter(inSourceFolder), project)
  const shown = (path: string): number => (used.has(path) ? SHOWN.byUse : placed.has(path) ? SHOWN.byPlace : SHOWN.not)
  const best = Math.max(...code.map(shown))
  const entries = code.filter((path) => [...loaded].some((by) => measures(by) && loadedBy(by, project).includes(path)))

  const asCode = (path: string): "surely" | "maybe" | undefined => {
    if (measures(path)) return "surely"
    if (shown(path) === SHOWN.byUse) return undefined
    if (entries.length === 1 && shown(path) >= Math.min(best, SHOWN.byPlace)) return undefined
    // It stands beside what is better shown to be the product, and builds on none of it.
    return [...withLoaded([path], project)].some((other) => shown(other) === best) ? "maybe" : "surely"
  }
  return (path) => {
    if (loaded.has(path)) return asCode(path)
    if (project.isSource(path)) return undefined
    // A script that loads no code measures the files that it opens.
    const users = code.length > 0 ? usersOf(path, project) : []
    const isWorkload = users.every((user) => (loaded.has(user) ? asCode(user) === "surely" : measures(user)))
    return isWorkload && users.some((user) => loaded.has(user)) ? "surely" : undefined
  }
}

export const measuringFiles = (command: string, project: Project): HarnessChange[] => {
  const helps = helpsOf(scriptsOf(command, project), project)
  return project.changes.flatMap(({ path }): HarnessChange[] => {
    const found = BENCHMARK.test(path) ? "surely" : helps(path)
    return found ? [{ path, role: "config", ...(found === "maybe" && { unsure: true }) }] : []
  })
}
