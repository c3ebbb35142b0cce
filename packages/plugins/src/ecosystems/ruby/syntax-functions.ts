import type { DeclaredFunction, Mutation } from "@hermes-loop/core/plugin/syntax.ts"
import {
  constantsLike,
  isLogging,
  mutationsOf,
  type Returns,
  type Shape,
  type Spelling,
} from "../../syntax/mutations.ts"
import { functionOf } from "../../syntax/outline.ts"
import { all, field, is, kindOf, type Node, parts, spanOf, textOf } from "../../syntax/tree.ts"
import { assertionsOf, isTestMethod, namespaceOf } from "./syntax-tests.ts"

export const METHODS = ["method", "singleton_method"]

/** As in `def double(n) = n * 2`, where the body is one expression. */
export const isEndless = (body: Node): boolean => !is(body, "body_statement")

const statementsIn = (body: Node): Node[] =>
  parts(body).filter((one) => !is(one, "rescue", "else", "ensure", "heredoc_body"))

const isIdle = (node: Node): boolean => {
  if (is(node, "if_modifier", "unless_modifier")) return isIdle(field(node, "body") ?? node)
  const callee = [textOf(node, "receiver").replace("@", ""), textOf(node, "method")].filter(Boolean).join(".")
  return is(node, "call") && (callee === "warn" || isLogging(callee))
}

const isEffect = (node: Node): boolean => {
  if (is(node, "assignment")) return !is(field(node, "left"), "identifier", "left_assignment_list")
  if (is(node, "binary")) return textOf(node, "operator") === "<<"
  // The last call is there for its value, unless it raises.
  const isLast =
    statementsIn(node.parent() ?? node)
      .at(-1)
      ?.id() === node.id()
  return is(node, "operator_assignment") || !isLast || textOf(node, "method") === "raise"
}

/** A heredoc's text lies outside the expression that opens it. */
const isWhole = (node: Node): boolean => all(node, "heredoc_beginning").length === 0

const spelling: Spelling = {
  instead: (statement) => `${statement} if true; `,
  returning: (constant) => `return ${constant ?? "nil"}`,
  branches: ["if", "unless", "elsif", "if_modifier", "unless_modifier", "conditional"],
  negated: (condition) => `!(${condition.text()})`,
  effects: (body) =>
    all(body, "call", "assignment", "operator_assignment", "binary").filter(
      (one) => is(one.parent(), "body_statement", "block_body", "then", "else", "do") && isEffect(one) && isWhole(one),
    ),
  nothing: "nil",
  isIdle,
}

const SHAPES: Readonly<Record<string, Shape>> = {
  true: "boolean",
  false: "boolean",
  integer: "number",
  float: "number",
  array: "list",
  hash: "record",
}

const shapeOf = (node: Node | undefined): Shape | undefined => {
  const operation = is(node, "binary") ? textOf(node, "operator") : is(node, "call") ? textOf(node, "method") : ""
  if (/^([=!<>]=|[<>])$|\?$/.test(operation)) return "boolean"
  if (/^([-*/]|\*\*|sum|size|length|count|round|to_[if])$/.test(operation)) return "number"
  return /^(map|flat_map|select|reject|sort|sort_by|split|to_a)$/.test(operation) ? "list" : SHAPES[kindOf(node)]
}

const returnsOf = (name: string, body: Node, last: Node | undefined): Returns => {
  if (name === "initialize") return { constants: [undefined] }
  const returned = all(body, "return").map((one) => parts(parts(one)[0])[0])
  return constantsLike(name.endsWith("?") ? ["boolean"] : [last, ...returned].map(shapeOf), ["false", "true"])
}

const mutationsIn = (name: string, body: Node): Mutation[] => {
  const statements = isEndless(body) ? [body] : statementsIn(body)
  const found = mutationsOf({ body, statements, ...returnsOf(name, body, statements.at(-1)) }, spelling)
  if (!isEndless(body)) return found
  return found.map((one) =>
    one.kind === "body" ? { ...one, ...spanOf(body), replacement: one.returns ?? "nil" } : one,
  )
}

export const functions = (root: Node): DeclaredFunction[] =>
  all(root, ...METHODS).flatMap((node) => {
    const body = field(node, "body")
    if (!body) return []
    const own = textOf(node, "name")
    // Named as it is called.
    const name = [namespaceOf(node), own === "initialize" ? "new" : own].filter(Boolean).join(".")
    return functionOf({ node, body, name, forTests: isTestMethod(node), assertionsOf }, () => mutationsIn(own, body))
  })
