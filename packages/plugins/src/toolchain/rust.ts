/** Rust keeps tests in the files that they test: `#[cfg(test)]` items, `#[test]` functions and doc examples. */
import type { ChangeSet, HarnessChange } from "hermes-loop/core"

interface Item {
  readonly text: string
  readonly name: string
  readonly nested: boolean
}

const NOT_CODE = /\/\/.*|\/\*[\s\S]*?\*\/|\bb?r(#*)"[\s\S]*?"\1|"(?:\\[\s\S]|[^"\\])*"|'(?:\\.[^']{0,8}|[^'\\])'/gu
const TEST_FUNCTION = /#\[(?:\w+::)*(?:test|rstest|test_case)\b/
const TEST_ITEM = new RegExp(`#\\[cfg\\((?:all\\()?\\s*test\\b|${TEST_FUNCTION.source}`)
const EXAMPLE = /((?:^[ \t]*\/\/[/!].*\n)+)/gm

/** The items whose attributes match, each whole, from its first attribute to its closing brace or semicolon. */
const itemsIn = (source: string, attribute: RegExp): Item[] => {
  const code = source.replace(NOT_CODE, (text) => " ".repeat(text.length))
  const items: Item[] = []
  let [depth, start, startDepth] = [0, -1, 0]
  for (const { 0: token, index } of code.matchAll(/(?:#\[(?:[^[\]]|\[[^\]]*\])*\]\s*)+|[{}[\]();]/g)) {
    if (start < 0 && attribute.test(token)) [start, startDepth] = [index, depth]
    depth += "{[(".includes(token) ? 1 : "}])".includes(token) ? -1 : 0
    if (start < 0 || depth > startDepth || (depth === startDepth && token !== "}" && token !== ";")) continue
    const end = depth < startDepth ? index : index + 1
    const name = /\b(?:fn|mod) +(\w+)/.exec(code.slice(start, end))?.[1] ?? ""
    items.push({ text: source.slice(start, end), name, nested: startDepth > 0 })
    start = -1
  }
  return items
}

const examplesIn = (source: string): Map<string, string> => {
  const documented = [...source.matchAll(EXAMPLE)].map(({ 1: text = "", index }) => {
    const item = /^(?:[ \t]*#\[.*\n)*.*?\b((?:fn|struct|enum|trait|mod|type) \w+)/.exec(
      source.slice(index + text.length),
    )?.[1]
    return [text.includes("//!") ? "" : item, text] as const
  })
  const alone = documented.filter(
    ([item]) => item !== undefined && documented.filter(([other]) => other === item).length === 1,
  )
  return new Map(alone.map(([item = "", text]) => [item, text]))
}

const withExamplesOf = (tests: string, code: string): string => {
  const found = examplesIn(code)
  return [...examplesIn(tests)].reduce((text, [item, example]) => {
    const present = found.get(item)
    return present && example.includes("```") ? text.replace(present, () => example) : text
  }, code)
}

const without = (source: string, items: readonly Item[]): string =>
  items.reduce((text, item) => text.replace(item.text, ""), source)

const topLevel = (source: string): Item[] => itemsIn(source, TEST_ITEM).filter(({ nested }) => !nested)

/** Each test function of `code` that has a namesake among `tests` is replaced by it. */
const swapped = (tests: readonly Item[], code: string): string =>
  itemsIn(code, TEST_FUNCTION).reduce((text, item, _, all) => {
    const namesakes = (items: readonly Item[]): Item[] => items.filter(({ name }) => name === item.name)
    const twin = namesakes(tests)[namesakes(all).indexOf(item)]
    return twin ? text.replace(item.text, () => twin.text) : text
  }, code)

const graft = (tests: string, code: string): string => {
  const bare = swapped(itemsIn(tests, TEST_FUNCTION), without(code, topLevel(code)))
  return [withExamplesOf(tests, bare), ...topLevel(tests).map(({ text }) => text)].join("\n")
}

const gist = (source: string): string =>
  [
    ...itemsIn(source, TEST_ITEM).map(({ text }) => text),
    ...[...examplesIn(source).values()].filter((text) => text.includes("```")),
  ]
    .join("")
    .replace(/\s+/g, "")

export const rustChanges = (paths: readonly string[], { before, after }: ChangeSet): HarnessChange[] => {
  const files = paths.map((path) => {
    const [old, now] = [before(path) ?? "", after(path) ?? ""]
    const [was, is] = [itemsIn(old, TEST_FUNCTION), itemsIn(now, TEST_FUNCTION)]
    const only = (some: Item[], others: Item[]): Item[] =>
      some.filter(({ name }) => !others.some((other) => other.name === name))
    return { path, old, now, was, left: only(was, is), came: only(is, was) }
  })
  // When code moves to another file its tests go along, and only there do they still compile.
  const moved = files
    .flatMap(({ left }) => left)
    .filter(({ name }) => files.some(({ came }) => came.some((item) => item.name === name)))

  return files.flatMap(({ path, old, now, was, left, came }): HarnessChange[] => {
    if (gist(old) === gist(now)) return []
    const takesPart =
      left.some((item) => moved.includes(item)) || came.some(({ name }) => moved.some((item) => item.name === name))
    const oldTests = takesPart ? withExamplesOf(old, swapped([...was, ...moved], now)) : graft(old, now)
    if (after(path) === undefined) return [{ path, role: "test", mixed: { oldTests: undefined, newTests: undefined } }]
    return [
      {
        path,
        role: "test",
        mixed: { oldTests, newTests: before(path) === undefined || takesPart ? undefined : graft(now, old) },
      },
    ]
  })
}
