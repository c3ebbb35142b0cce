/** Marks for JavaScript and TypeScript. */
import { dirname, join } from "node:path"
import type { Marked, MarkRequest } from "@hermes-loop/core/plugin/syntax.ts"
import { type Insertion, inserted, markedNodes } from "../../syntax/marks.ts"
import { isString } from "../../syntax/tokens.ts"
import { field, is, type Node, parts, spanOf } from "../../syntax/tree.ts"
import recorder from "./runner-hooks/recorder.cjs" with { type: "text" }
import { FUNCTIONS } from "./syntax-functions.ts"

const RECORDER = "recorder.cjs"

/**
 * It needs nothing of the file around it, since a function may be sent to a worker or a page as text. `Object` gives
 * a value of any type, so a type checker accepts it. Where it cannot report, it does nothing.
 */
const markOf = (number: number, log: string): string => {
  const path = JSON.stringify(join(dirname(log), RECORDER))
  const load = `g.process.getBuiltinModule("module").createRequire(${path})(${path})`
  const report = `(g.hermesLoopMark || g.process.hermesLoopMark || ${load})(${number})`
  return `((g) => { try { if (g.hermesLoopMark || g.process) ${report} } catch (_) {} })(globalThis.Object(globalThis))`
}

const isDirective = (statement: Node): boolean => is(statement, "expression_statement") && isString(parts(statement)[0])

/** A mark goes after the directives, and after `super(…)`, which older compilers want first. */
const insertionsFor = (body: Node, mark: string): Insertion[] => {
  const { start, end } = spanOf(body)
  if (!is(body, "statement_block"))
    return [
      { at: start, text: `(${mark}, ` },
      { at: end, text: ")" },
    ]
  const statements = parts(body)
  const firstFree = statements.findIndex((one) => !isDirective(one) && !one.text().startsWith("super("))
  const last = (firstFree < 0 ? statements : statements.slice(0, firstFree)).at(-1)
  return [{ at: last ? spanOf(last).end : start + 1, text: `${last ? ";" : ""}${mark};` }]
}

export const marked = (root: Node, text: string, request: MarkRequest): Marked | undefined => {
  if (request.functions.size === 0) return undefined
  const insertions = markedNodes(root, FUNCTIONS, request).flatMap(({ node, number }) =>
    insertionsFor(field(node, "body") ?? node, markOf(number, request.log)),
  )
  return {
    text: `${inserted(text, insertions)}\n;${markOf(request.file, request.log)};\n`,
    language: "javascript",
    beside: { [RECORDER]: recorder },
  }
}
