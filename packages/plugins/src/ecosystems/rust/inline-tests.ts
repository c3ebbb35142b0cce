/** Rust keeps tests in the files that they test: `#[cfg(test)]` items, `#[test]` functions and doc examples. */
import { posix } from "node:path"
import type { ChangeSet, Mixed } from "@hermes-loop/core/plugin/change-set.ts"
import { all, around, is, isComment, type Node, outermost, parse, spanOf, textOf } from "../../syntax/tree.ts"
import { type Block, edited } from "../edits.ts"
import { type Example, type Examples, numbered, withExamples } from "../examples.ts"
import { attributesOf, isForTests } from "./syntax.ts"

/** From its first attribute to its end. */
interface Item extends Block {
  readonly text: string
  readonly name: string
  readonly nested: boolean
}

/** The items that are marked as being for tests. */
const markedIn = (source: string): Node[] => {
  const following = (node: Node | null): Node | null =>
    node && (isComment(node) || is(node, "attribute_item")) ? following(node.next()) : node
  const items = all(parse("rust", source), "attribute_item")
    .filter((one) => /test/.test(one.text()))
    .flatMap((one) => following(one) ?? [])
  return [...new Map(items.map((item) => [item.id(), item])).values()].filter(isForTests)
}

const itemOf = (source: string, node: Node): Item => {
  const { start, end } = spanOf(attributesOf(node)[0] ?? node, node)
  return {
    start,
    end,
    text: source.slice(start, end),
    name: textOf(node, "name"),
    nested: !is(node.parent(), "source_file"),
  }
}

const testItems = (source: string): Item[] => outermost(markedIn(source)).map((node) => itemOf(source, node))
const topLevel = (source: string): Item[] => testItems(source).filter(({ nested }) => !nested)
const testFunctions = (source: string): Item[] =>
  markedIn(source)
    .filter((node) => is(node, "function_item"))
    .map((node) => itemOf(source, node))

const isDoc = (node: Node | null): boolean => is(node, "line_comment") && /^\/\/[/!]/.test(node?.text() ?? "")

const examplesIn = (source: string): Examples => {
  const firsts = all(parse("rust", source), "line_comment").filter(
    (one) => isDoc(one) && one.prev()?.text().slice(0, 3) !== one.text().slice(0, 3),
  )
  const found = firsts.flatMap((first): Example[] => {
    let last = first
    for (let next = last.next(); next?.text().startsWith(first.text().slice(0, 3)); next = last.next()) last = next
    let item = last.next()
    while (item && (isComment(item) || is(item, "attribute_item"))) item = item.next()
    const types = around(first, "impl_item", "trait_item").map((one) => textOf(one, "type") || textOf(one, "name"))
    const owner = first.text().startsWith("//!") ? "crate" : [...types, textOf(item, "name")].join("::")
    const { start, end } = spanOf(first, last)
    return source.slice(start, end).includes("```") ? [{ owner, start, end }] : []
  })
  return numbered(source, found)
}

/** Each test function of `code` that has a namesake among `tests` is replaced by it. */
const swapped = (tests: readonly Item[], code: string): string => {
  const wanted = Map.groupBy(tests, ({ name }) => name)
  return edited(
    code,
    testFunctions(code).map((item) => ({ ...item, replacement: (wanted.get(item.name)?.shift() ?? item).text })),
  )
}

/** The test items of `tests` on the rest of `code`. */
const withTestsOf = (tests: string, code: string): string => {
  const bare = edited(
    code,
    topLevel(code).map((item) => ({ ...item, replacement: "" })),
  )
  return [swapped(testFunctions(tests), bare), ...topLevel(tests).map(({ text }) => text)].join("\n")
}

const documented = (code: string, examples: Examples): string => withExamples(code, examplesIn(code), examples)

const gist = (source: string): string =>
  [...testItems(source), ...examplesIn(source).values()]
    .map(({ text }) => text)
    .join("")
    .replace(/\s+/g, "")

/** Whether the whole file is compiled for tests only, by `#[cfg(test)] mod name;`. */
const isTestModule = (path: string, changes: ChangeSet): boolean => {
  const { name, dir } = posix.parse(path)
  const declaration = `mod ${name === "mod" ? posix.basename(dir) : name};`
  const texts = changes.startingPaths().has(path)
    ? changes.mentioning(declaration).map(changes.before)
    : changes.changes.flatMap((change) => (change.path.endsWith(".rs") ? changes.after(change.path) : []))
  return texts.some(
    (text = "") => text.includes(declaration) && testItems(text).some((item) => item.text.endsWith(declaration)),
  )
}

const notIn = (some: readonly Item[], others: readonly Item[]): Item[] => {
  const names = new Set(others.map(({ name }) => name))
  return some.filter(({ name }) => !names.has(name))
}

export const inlineTests = (paths: readonly string[], changes: ChangeSet): Map<string, "code" | "test" | Mixed> => {
  const files = paths.map((path) => {
    const [old, now] = [changes.before(path) ?? "", changes.after(path) ?? ""]
    const [was, is] = [testFunctions(old), testFunctions(now)]
    return { path, old, now, was, left: notIn(was, is), came: notIn(is, was) }
  })
  // When code moves to another file its tests go along, and only there do they still compile.
  const departures = files.flatMap(({ left }) => left)
  const gone = notIn(
    departures,
    files.flatMap(({ came }) => came),
  )
  const moved = notIn(departures, gone)
  const movedExamples = files.flatMap(({ old, now }) => {
    const staying = examplesIn(now)
    return [...examplesIn(old)].filter(([item]) => !staying.has(item))
  })

  const changeIn = ({ path, old, now, was, left, came }: (typeof files)[number]): "code" | "test" | Mixed => {
    if (isTestModule(path, changes)) return "test"
    if (gist(old) === gist(now)) return "code"
    if (changes.after(path) === undefined) return { oldTests: undefined, newTests: undefined }
    const takesPart = notIn([...left, ...came], moved).length < left.length + came.length
    const withOld = takesPart ? swapped([...was, ...moved], now) : withTestsOf(old, now)
    return {
      oldTests: documented(withOld, new Map([...movedExamples, ...examplesIn(old)])),
      newTests: old === "" || takesPart ? undefined : documented(withTestsOf(now, old), examplesIn(now)),
    }
  }
  return new Map(files.map((file) => [file.path, changeIn(file)]))
}
