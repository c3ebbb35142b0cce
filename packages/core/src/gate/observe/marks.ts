/** Puts marks in the functions that are asked for, and tells from a log which of them are known not to have run. */
import { posix } from "node:path"
import type { DeclaredFunction, Marked, Syntax } from "../../plugin/syntax.ts"
import { type CodeFunction, LONGEST_FILE } from "./change.ts"
import type { Log } from "./record-log.ts"

export interface MarkedFile extends Omit<Marked, "unmarked"> {
  readonly path: string
  /** The number that it reports when it is loaded. */
  readonly number: number
  /** The id of each function that has a mark, by the mark's number. */
  readonly functions: ReadonlyMap<number, string>
}

export interface FileToMark {
  readonly path: string
  /** As it will run. Where a file holds code and tests, other tests may have moved the functions. */
  readonly text: string
  readonly functions: readonly CodeFunction[]
}

/** Gives a function that marks one file after another, with numbers that no two marks share. */
export const marker = (outline: Syntax, log: string): ((file: FileToMark) => MarkedFile | undefined) => {
  let count = 0
  return ({ path, text, functions }) => {
    const parsed = text.length > LONGEST_FILE ? undefined : outline(path, text)
    if (!parsed?.marked) return undefined
    const byName = Map.groupBy(functions.length > 0 ? parsed.functions : [], ({ name }) => name)
    const wanted = functions.flatMap(({ id, name, span }) => {
      const alike = byName.get(name)?.filter(({ start, end }) => end - start === span.end - span.start) ?? []
      const declared = alike.length === 1 ? alike[0] : alike.find(({ start }) => start === span.start)
      return declared ? [{ id, declared, number: ++count }] : []
    })
    const number = ++count
    const numbers = new Map<DeclaredFunction, number>(wanted.map((one) => [one.declared, one.number]))
    const marked = parsed.marked({ log, file: number, functions: numbers })
    if (!marked) return undefined
    const { unmarked, ...rest } = marked
    const taken = wanted.filter(({ declared }) => !unmarked?.includes(declared))
    const ids = new Map(taken.map((one) => [one.number, one.id]))
    return { ...rest, path, number, functions: ids }
  }
}

const tailOf = (path: string): string => path.split("/").slice(-2).join("/")

/**
 * Whether a call in a file would have reached the log. One that was never loaded may have run all the same: as text
 * that a test read, or as a copy that was built or installed before the run.
 */
export const wouldBeHeard = (
  log: Log,
  startedAt: number,
  isInTree: (path: string) => boolean,
): ((file: MarkedFile) => boolean) => {
  const foreign = [...log.loaded].flatMap(([path, modified]) => (isInTree(path) || modified > startedAt ? [] : path))
  const ranBuiltCopy = foreign.some((path) => !posix.isAbsolute(path))
  const installed = new Set(foreign.map(tailOf))
  return ({ path, language, number }) => {
    if (log.misses.has(language)) return false
    if (log.ran.has(number)) return true
    return log.hears.has(language) && !log.read.has(path) && !ranBuiltCopy && !installed.has(tailOf(path))
  }
}
