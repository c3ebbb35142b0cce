/** Marks for Ruby. */
import { dirname, join } from "node:path"
import type { Marked, MarkRequest } from "@hermes-loop/core/plugin/syntax.ts"
import { type Insertion, inserted, markedNodes } from "../../syntax/marks.ts"
import { field, type Node, parts, spanOf } from "../../syntax/tree.ts"
import recorder from "./runner-hooks/recorder.rb" with { type: "text" }
import { isEndless, METHODS } from "./syntax-functions.ts"

const RECORDER = "recorder.rb"

const quoted = (text: string): string => `'${text.replace(/['\\]/g, "\\$&")}'`

const markOf = (number: number, log: string): string => {
  const load = `::Kernel.load(${quoted(join(dirname(log), RECORDER))}); ::HermesLoopRecorder.listen(${quoted(log)})`
  return `($hermes_loop_mark ||= (${load})).call(${number}); `
}

const insertionsFor = (body: Node | undefined, mark: string): Insertion[] => {
  if (!body) return []
  const { start, end } = spanOf(body)
  // The semicolon keeps the mark's parenthesis from being read as the method's parameters.
  if (!isEndless(body)) return [{ at: start, text: `;${mark}` }]
  return [
    { at: start, text: `(${mark}` },
    { at: end, text: ")" },
  ]
}

export const marked = (root: Node, text: string, request: MarkRequest): Marked | undefined => {
  const [first] = parts(root)
  if (request.functions.size === 0 || !first) return undefined
  const marks = markedNodes(root, METHODS, request).flatMap(({ node, number }) =>
    insertionsFor(field(node, "body"), markOf(number, request.log)),
  )
  return {
    text: inserted(text, [{ at: spanOf(first).start, text: markOf(request.file, request.log) }, ...marks]),
    language: "ruby",
    beside: { [RECORDER]: recorder },
  }
}
