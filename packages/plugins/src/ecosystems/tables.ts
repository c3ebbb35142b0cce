/** Splices for manifests that are nested tables, in JSON or TOML. */

import type { ReachedTasks, Splice } from "@hermes-loop/core/plugin/ecosystem.ts"
import * as Predicate from "effect/Predicate"

export type Table = Record<string, unknown>
export type KeyPath = readonly string[]

interface Notation {
  readonly parse: (text: string) => unknown
  readonly print: (table: Table) => string | undefined
}

export const JSONC: Notation = {
  parse: (text) => Bun.JSONC.parse(text),
  print: (table) => JSON.stringify(table, null, 2),
}

export const TOML: Notation = {
  parse: (text) => Bun.TOML.parse(text),
  print: (table) => (Bun.TOML as unknown as { stringify: Notation["print"] }).stringify(table),
}

/** Undefined for a text that cannot be read. */
export const readTable = (notation: Notation, text = ""): Table | undefined => {
  try {
    const value = text.trim() === "" ? {} : notation.parse(text.replace(/^\ufeff/, ""))
    return Predicate.isObject(value) ? value : undefined
  } catch {
    return undefined
  }
}

export const tableAt = (table: Table | undefined, ...[key, ...rest]: KeyPath): Table =>
  key === undefined ? (table ?? {}) : tableAt(Predicate.isObject(table?.[key]) ? table[key] : {}, ...rest)

/** The paths of the entries that either table has under `parent`, and that are `wanted`. */
export const keysUnder = (tables: readonly Table[], parent: KeyPath, wanted: (key: string) => boolean): KeyPath[] =>
  [...new Set(tables.flatMap((table) => Object.keys(tableAt(table, ...parent))))]
    .filter(wanted)
    .map((key) => [...parent, key])

export const dotted = (paths: string): KeyPath[] => paths.split(/\s+/).map((path) => path.split("."))

/** `to` with the value at `path` as it is in `from`. */
const copied = (from: Table, to: Table, [key = "", ...rest]: KeyPath): Table => {
  const value = rest.length > 0 ? copied(tableAt(from, key), tableAt(to, key), rest) : from[key]
  const absent = value === undefined || (rest.length > 0 && to[key] === undefined && Bun.deepEquals(value, {}))
  const { [key]: _, ...others } = to
  return absent ? others : { ...to, [key]: value }
}

export const byKeys =
  (
    notation: Notation,
    keysOf: (both: readonly [from: Table, onto: Table], tasks: ReachedTasks) => readonly KeyPath[],
  ): Splice =>
  (fromText, ontoText, tasks) => {
    const [from, onto] = [readTable(notation, fromText), readTable(notation, ontoText)]
    if (!from || !onto) return undefined
    const spliced = keysOf([from, onto], tasks).reduce((table, path) => copied(from, table, path), onto)
    return Bun.deepEquals(spliced, onto) ? ontoText : notation.print(spliced)
  }
