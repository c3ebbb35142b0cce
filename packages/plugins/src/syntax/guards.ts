/** What may keep code from having its say. Languages share these keywords, though not the kinds of node around them. */
import type { Guard } from "@hermes-loop/core/plugin/syntax.ts"
import { codeOf } from "./tokens.ts"
import { field, kindOf, type Node, parts, spanOf } from "./tree.ts"

const FUNCTION = /function|method|lambda|closure|func_literal|do_block/
const LOOP = /^(for|while|loop|do_block|(expression_)?switch)/
const PASSES_IT_ON = /throw|raise|fail|done|reject|assert|expect/i

const guard = (kind: Guard["kind"], head: Node, start: number, end: number): Guard => ({
  ...codeOf(head),
  kind,
  over: { start, end },
})

const branch = (node: Node): Guard => {
  const condition = field(node, "condition") ?? parts(node)[0] ?? node
  const { start, end } = spanOf(node)
  return { ...guard("branch", condition, start, end), text: `if ${condition.text()}` }
}

const handler = (clause: Node): Guard | undefined => {
  const { start } = spanOf(clause.parent() ?? clause)
  const body = parts(clause).at(-1) ?? clause
  return PASSES_IT_ON.test(body.text()) ? undefined : guard("handler", clause, start, spanOf(clause).start)
}

const exitFrom =
  (scope: RegExp) =>
  (statement: Node): Guard | undefined => {
    const left = statement.ancestors().find((one) => scope.test(kindOf(one)))
    return left && guard("exit", statement, spanOf(statement).end, spanOf(left).end)
  }

const loop = (node: Node): Guard | undefined => {
  const body = field(node, "body")
  if (!body) return undefined
  const { start, end } = spanOf(body)
  const header = node.text().slice(0, start - spanOf(node).start)
  return { ...codeOf(node, [body]), text: header.trim(), kind: "loop", over: { start, end } }
}

const KEYWORDS: readonly (readonly [string, (node: Node) => Guard | undefined])[] = [
  [String.raw`if|elif|unless|\?|&&|\|\||and|or`, branch],
  ["catch|except|rescue", handler],
  ["return", exitFrom(FUNCTION)],
  ["continue|break|next", exitFrom(LOOP)],
  ["for|while", loop],
]

export const guardsOf = (root: Node): Guard[] =>
  root.findAll({ rule: { regex: `^(${KEYWORDS.map(([words]) => words).join("|")})$` } }).flatMap((keyword) => {
    const node = keyword.isNamed() ? null : keyword.parent()
    const read = KEYWORDS.find(([words]) => new RegExp(`^(${words})$`).test(keyword.text()))?.[1]
    return (node && read?.(node)) ?? []
  })
