/** Marks for Java. A test says itself when it begins and ends, so that any runner and build tool will do. */
import type { Marked, MarkRequest } from "@hermes-loop/core/plugin/syntax.ts"
import { type Insertion, inserted, markedNodes } from "../../syntax/marks.ts"
import { all, field, is, type Node, parts, spanOf, textOf } from "../../syntax/tree.ts"
import recorder from "./runner-hooks/Recorder.java.txt" with { type: "text" }
import { METHODS } from "./syntax-functions.ts"
import { classOf, testMethodsIn } from "./syntax-tests.ts"

/** In ASCII, since the compiler may be set to any encoding. */
const literal = (text: string): string =>
  JSON.stringify(text).replace(/[^ -~]/g, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, "0")}`)

/** Nothing may come before a constructor's `super(…)` or `this(…)`. */
const startOf = (body: Node): number => {
  const [first] = parts(body)
  return first && is(first, "explicit_constructor_invocation") ? spanOf(first).end : spanOf(body).start + 1
}

export const marked = (root: Node, path: string, text: string, request: MarkRequest): Marked | undefined => {
  const name = `HermesLoopMarks${request.file}`
  const inPackage = all(root, "package_declaration").map((one) => parts(one).at(-1)?.text())
  const marks = markedNodes(root, METHODS, request).flatMap(({ node, number }, index): Insertion[] => {
    const body = field(node, "body")
    return body ? [{ at: startOf(body), text: `${name}.mark(${index}, ${number});` }] : []
  })
  const turns = testMethodsIn(root).flatMap((node): Insertion[] => {
    const body = field(node, "body")
    if (!body) return []
    const test = `${[...inPackage, classOf(node)].join(".")} ${textOf(node, "name")}`
    const fields = literal(JSON.stringify({ file: path, test }).slice(1, -1))
    return [
      { at: startOf(body), text: `final String hermesLoopTurn = ${name}.begin(${fields}); try {` },
      { at: spanOf(body).end - 1, text: `} finally { ${name}.end(hermesLoopTurn); }` },
    ]
  })
  if (marks.length + turns.length === 0) return undefined
  const helper = recorder
    .replaceAll("RECORDER", name)
    .replace("COUNT", `${marks.length}`)
    .replace(/\bLOG\b/, () => literal(request.log))
  return { text: `${inserted(text, [...turns, ...marks])}\n${helper}`, language: "java" }
}
