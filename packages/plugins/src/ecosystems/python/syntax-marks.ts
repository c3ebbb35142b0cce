/** Marks for Python. */
import { dirname, join } from "node:path"
import type { Marked, MarkRequest } from "@hermes-loop/core/plugin/syntax.ts"
import { untraced } from "../../runners/untraced.ts"
import { type Insertion, inserted, markedNodes } from "../../syntax/marks.ts"
import { all, field, is, type Node, parts, spanOf } from "../../syntax/tree.ts"
import recorder from "./runner-hooks/recorder.py" with { type: "text" }

const RECORDER = "recorder.py"

/** An expression that gives None. */
const markOf = (number: number, log: string): string => {
  const load = `__import__("runpy").run_path(${JSON.stringify(join(dirname(log), RECORDER))})["mark"]`
  return `(__import__("sys").__dict__.get("hermes_loop_mark") or ${load})(${number})`
}

const unwrapped = (node: Node | undefined): Node | undefined =>
  is(node, "as_pattern", "parenthesized_expression") ? unwrapped(parts(node)[0]) : node

/** What a compound statement works out first. */
const firstExpressionOf = (statement: Node): Node | undefined => {
  if (is(statement, "if_statement", "while_statement")) return field(statement, "condition")
  if (is(statement, "for_statement")) return field(statement, "right")
  if (is(statement, "match_statement")) return field(statement, "subject")
  return is(statement, "with_statement") ? unwrapped(field(all(statement, "with_item")[0], "value")) : undefined
}

const joinedTo = (expression: Node, mark: string): Insertion[] => [
  { at: spanOf(expression).start, text: ` (${mark} or (` },
  { at: spanOf(expression).end, text: "))" },
]

/** No statement can share a line with a compound one that follows it, so there the mark joins an expression. */
const insertionsFor = (block: Node | undefined, mark: string): Insertion[] => {
  const first = parts(block).find((one) => !is(one, "function_definition", "class_definition", "decorated_definition"))
  if (!first) return []
  if (is(first, "try_statement")) return insertionsFor(field(first, "body"), mark)
  const expression = firstExpressionOf(first)
  if (expression) return joinedTo(expression, mark)
  const isDocstring = is(first, "expression_statement") && is(parts(first)[0], "string", "concatenated_string")
  return [isDocstring ? { at: spanOf(first).end, text: `; ${mark}` } : { at: spanOf(first).start, text: `${mark}; ` }]
}

export const marked = (root: Node, text: string, request: MarkRequest): Marked | undefined => {
  if (request.functions.size === 0) return undefined
  const each = markedNodes(root, ["function_definition", "lambda"], request).map(({ node, number, declared }) => {
    const body = field(node, "body")
    const mark = markOf(number, request.log)
    return { declared, insertions: body && is(node, "lambda") ? joinedTo(body, mark) : insertionsFor(body, mark) }
  })
  const insertions = each.flatMap((one) => one.insertions)
  return {
    text: `${inserted(text, insertions)}\n${markOf(request.file, request.log)}\n`,
    language: "python",
    beside: { [RECORDER]: untraced(recorder) },
    unmarked: each.filter((one) => one.insertions.length === 0).map(({ declared }) => declared),
  }
}
