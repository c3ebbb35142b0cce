/** Rust keeps tests in the files that they test: `#[cfg(test)]` items, `#[test]` functions and doc examples. */
import type { ChangeSet, HarnessChange } from "hermes-loop/core"
import { handleOf } from "../references.ts"
import { type Examples, rustExamples, withExamples } from "./examples.ts"

interface Item {
  readonly text: string
  readonly name: string
  readonly nested: boolean
}

const NOT_CODE = /\/\/.*|\/\*[\s\S]*?\*\/|\bb?r(#*)"[\s\S]*?"\1|"(?:\\[\s\S]|[^"\\])*"|'(?:\\.[^']{0,8}|[^'\\])'/gu
const TEST_FUNCTION = /#\[(?:\w+::)*(?:test|rstest|test_case)\b/
const TEST_ITEM = new RegExp(`#\\[cfg\\((?:all\\()?\\s*test\\b|${TEST_FUNCTION.source}`)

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

/** The test items of `tests` on the rest of `code`. */
const graft = (tests: string, code: string): string => {
  const bare = swapped(itemsIn(tests, TEST_FUNCTION), without(code, topLevel(code)))
  return [bare, ...topLevel(tests).map(({ text }) => text)].join("\n")
}

const documented = (code: string, examples: Examples): string => withExamples(code, rustExamples(code), examples)

const gist = (source: string): string =>
  [...itemsIn(source, TEST_ITEM).map(({ text }) => text), ...rustExamples(source).values()].join("").replace(/\s+/g, "")

/** Whether the whole file is compiled for tests only, by `#[cfg(test)] mod name;`. */
export const isTestModule = (path: string, changes: ChangeSet): boolean => {
  const name = handleOf(path)
  const declaration = new RegExp(`#\\[cfg\\(test\\)\\]\\s*(pub(\\(\\w+\\))? )?mod ${RegExp.escape(name)};`)
  const texts = changes.startingPaths().has(path)
    ? changes.mentioning(`mod ${name};`).map(changes.before)
    : changes.changes.flatMap((change) => (change.path.endsWith(".rs") ? changes.after(change.path) : []))
  return texts.some((text) => declaration.test(text ?? ""))
}

const notIn = (some: readonly Item[], others: readonly Item[]): Item[] =>
  some.filter(({ name }) => !others.some((other) => other.name === name))

export const rustChanges = (paths: readonly string[], { before, after }: ChangeSet): HarnessChange[] => {
  const files = paths.map((path) => {
    const [old, now] = [before(path) ?? "", after(path) ?? ""]
    const [was, is] = [itemsIn(old, TEST_FUNCTION), itemsIn(now, TEST_FUNCTION)]
    return { path, old, now, was, left: notIn(was, is), came: notIn(is, was) }
  })
  // When code moves to another file its tests go along, and only there do they still compile.
  const arrivals = files.flatMap(({ came }) => came)
  const moved = files.flatMap(({ left }) => left).filter((item) => notIn([item], arrivals).length === 0)
  const movedExamples = files.flatMap(({ old, now }) => {
    const staying = rustExamples(now)
    return [...rustExamples(old)].filter(([item]) => !staying.has(item))
  })

  return files.flatMap(({ path, old, now, was, left, came }): HarnessChange[] => {
    if (gist(old) === gist(now)) return []
    if (after(path) === undefined) return [{ path, role: "test", mixed: { oldTests: undefined, newTests: undefined } }]
    const takesPart = left.some((item) => moved.includes(item)) || notIn(came, moved).length < came.length
    const grafted = takesPart ? swapped([...was, ...moved], now) : graft(old, now)
    const oldTests = documented(grafted, new Map([...movedExamples, ...rustExamples(old)]))
    const newTests = old === "" || takesPart ? undefined : documented(graft(now, old), rustExamples(now))
    return [{ path, role: "test", mixed: { oldTests, newTests } }]
  })
}
