/** Tests that stand inside the code that they test: doc examples in Rust and Python, and Vitest's in-source block. */

/** Each example's text, by the item that it belongs to. */
export type Examples = ReadonlyMap<string, string>

const numbered = (found: readonly (readonly [item: string, text: string])[]): Examples =>
  new Map(
    [...Map.groupBy(found, ([item]) => item)].flatMap(([item, all]) =>
      all.map(([, text], index): [string, string] => [`${item} ${index}`, text]),
    ),
  )

const lastMatch = (text: string, pattern: RegExp): string => [...text.matchAll(pattern)].at(-1)?.[1] ?? ""

export const rustExamples = (source: string): Examples =>
  numbered(
    [...source.matchAll(/(?:^[ \t]*\/\/[/!].*\n)+/gm)]
      .filter(([text]) => text.includes("```"))
      .map(({ 0: text, index }) => {
        const after = source.slice(index + text.length, index + text.length + 2000)
        const item = /^(?:[ \t]*(?:#\[.*)?\n)*.*?\b((?:fn|struct|enum|trait|mod|type|const|macro_rules!) \w+)/.exec(
          after,
        )
        const owner = /^\s/.test(text) ? lastMatch(source.slice(0, index), /^((?:impl|(?:pub )?trait)\b[^{\n]*)/gm) : ""
        return [text.includes("//!") ? "crate" : `${owner.trim()} ${item?.[1]}`, text] as const
      }),
  )

/** Python's examples run from a prompt to a blank line or the end of the docstring. */
const PYTHON_EXAMPLE = /^[ \t]*>>> (?:(?!"""|''').)*(?:\n[ \t]*(?:(?!"""|''')\S)(?:(?!"""|''').)*)*/gm

export const inSourceTests = (source: string): Examples =>
  numbered([
    ...[...source.matchAll(PYTHON_EXAMPLE)].map(
      ({ 0: text, index }) =>
        [lastMatch(source.slice(0, index), /^\s*(?:async )?(?:def|class) (\w+)/gm), text] as const,
    ),
    ...[...source.matchAll(/^if \(import\.meta\.vitest\) \{[\s\S]*?^\}/gm)].map(([text]) => ["vitest", text] as const),
  ])

/** `code` with each of its examples replaced by the one that `wanted` has for the same item. */
export const withExamples = (code: string, present: Examples, wanted: Examples): string =>
  [...present].reduce((text, [item, example]) => text.replace(example, () => wanted.get(item) ?? example), code)
