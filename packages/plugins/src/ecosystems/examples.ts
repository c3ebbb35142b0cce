/** Tests that stand inside the code that they test, such as the examples in its documentation. */
import type { Ecosystem } from "@hermes-loop/core/plugin/ecosystem.ts"
import { type Block, edited } from "./edits.ts"

export interface Example extends Block {
  /** The function or type that it belongs to. */
  readonly owner: string
}

/** Each example with its text, by its owner and its number there. */
export type Examples = ReadonlyMap<string, Example & { readonly text: string }>

export const numbered = (source: string, found: readonly Example[]): Examples =>
  new Map(
    [...Map.groupBy(found, ({ owner }) => owner)].flatMap(([owner, all]) =>
      all.map((one, index) => [`${owner} ${index}`, { ...one, text: source.slice(one.start, one.end) }] as const),
    ),
  )

/** `code` with each of its examples replaced by the one that `wanted` has in the same place. */
export const withExamples = (code: string, present: Examples, wanted: Examples): string =>
  edited(
    code,
    [...present].map(([key, one]) => ({ ...one, replacement: (wanted.get(key) ?? one).text })),
  )

/** For examples that run only when asked for: the runner has reported them, or a command matches `asked`. */
export const byExamples =
  (find: (path: string, source: string) => readonly Example[], asked: RegExp): NonNullable<Ecosystem["inlineTests"]> =>
  (paths, { before, after, testFiles, commands }) =>
    new Map(
      paths
        .filter((path) => testFiles.has(path) || commands.some((command) => asked.test(command)))
        .flatMap((path) => {
          const [old, now] = [before(path) ?? "", after(path) ?? ""]
          const [was, is] = [numbered(old, find(path, old)), numbered(now, find(path, now))]
          if (was.size === 0) return []
          const texts = (examples: Examples): string[] => [...examples].map(([key, { text }]) => key + text)
          const mixed = {
            oldTests: now === "" ? undefined : withExamples(now, is, was),
            newTests: withExamples(old, was, is),
          }
          return [[path, Bun.deepEquals(texts(was), texts(is)) ? "code" : mixed] as const]
        }),
    )
