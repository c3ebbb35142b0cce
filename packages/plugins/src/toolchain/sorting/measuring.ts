/** A measuring command is believed on what it prints, so what prints it is no product code, wherever it lies. */
import { reachOf } from "../commands/follow.ts"
import type { Project } from "../project.ts"

const BENCHMARK = /(^|[/._-])[bB]ench(es|marks?)?([/._-]|$)|[a-z]Bench(marks?)?\./

export const measuringFiles = (command: string, project: Project): string[] => {
  const { tools, products, undecided } = reachOf(command, project)
  const last = tools.at(-1)
  const prints = (path: string): boolean =>
    last?.does === "runs" && last.paths.includes(path) && (products.has(path) || undecided.has(path))
  return project.changes.map(({ path }) => path).filter((path) => BENCHMARK.test(path) || prints(path))
}
