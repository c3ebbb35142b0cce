/** Marks for Go. A test has one too, since nothing else tells a function which test has called it. */
import type { Marked, MarkRequest } from "@hermes-loop/core/plugin/syntax.ts"
import { type Insertion, inserted, markedNodes } from "../../syntax/marks.ts"
import { all, field, type Node, parts, spanOf, textOf } from "../../syntax/tree.ts"
import recorder from "./runner-hooks/recorder.go.txt" with { type: "text" }

const PACKAGES = ["context", "fmt", "os", "runtime", "runtime/pprof", "strings", "sync", "sync/atomic", "unsafe"]
const IMPORTS = `; import (${PACKAGES.map((path) => `hl${path.split("/").at(-1)} "${path}"`).join("; ")})`

const atStart = (node: Node, statement: string): Insertion[] => {
  const body = field(node, "body")
  return body ? [{ at: spanOf(body).start + 1, text: `${statement};` }] : []
}

/** The name of its `*testing.T`, if that is all that it takes, as with a test or a subtest. */
const testParameterOf = (node: Node): string | undefined => {
  const [only, ...others] = parts(field(node, "parameters"))
  const name = textOf(only, "name")
  return others.length === 0 && textOf(only, "type") === "*testing.T" && name && name !== "_" ? name : undefined
}

export const marked = (root: Node, path: string, text: string, request: MarkRequest): Marked | undefined => {
  const own = (code: string): string => code.replace(/\bhl[A-Z]\w*/g, `$&${request.file}`)
  const functions = markedNodes(root, ["function_declaration", "method_declaration"], request)
  const tests = path.endsWith("_test.go") ? all(root, "function_declaration", "func_literal") : []
  const marks = [
    ...functions.flatMap(({ node, number }, index) => atStart(node, own(`hlMark(${index}, ${number})`))),
    ...tests.flatMap((node) => {
      const name = testParameterOf(node)
      return name ? atStart(node, `if ${name} != nil { ${own("hlBegin")}(${name}) }`) : []
    }),
  ]
  const [clause] = all(root, "package_clause")
  if (!clause || marks.length === 0) return undefined
  const helpers = own(recorder)
    .replace("COUNT", `${functions.length + 1}`)
    .replace(/\bLOG\b/, () => JSON.stringify(request.log))
  return {
    text: `${inserted(text, [{ at: spanOf(clause).end, text: IMPORTS }, ...marks])}\n${helpers}`,
    language: "go",
  }
}
