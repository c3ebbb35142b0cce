import type { DeclaredFunction } from "@hermes-loop/core/plugin/syntax.ts"
import {
  constantsLike,
  isLogging,
  mutationsOf,
  type Returns,
  type Shape,
  type Spelling,
} from "../../syntax/mutations.ts"
import { functionOf } from "../../syntax/outline.ts"
import { all, around, field, is, kindOf, type Node, parts, spanOf, textOf } from "../../syntax/tree.ts"
import { assertionsOf } from "./syntax-tests.ts"

const isIdle = (node: Node): boolean => {
  if (is(node, "call")) return isLogging(textOf(node, "function"))
  if (is(node, "if_statement", "elif_clause")) return parts(node).slice(1).every(isIdle)
  if (is(node, "expression_statement", "block", "else_clause")) return parts(node).every(isIdle)
  return is(node, "pass_statement", "ellipsis", "string")
}

const spelling: Spelling = {
  instead: (statement, first) => {
    const definition = around(first, "function_definition").at(-1) ?? first
    const lead = definition.text().slice(0, spanOf(first).start - spanOf(definition).start)
    const indentation = /\n[ \t]*$/.exec(lead)?.[0]
    return `${statement}${indentation ?? "; "}`
  },
  returning: (constant) => `return ${constant ?? ""}`,
  branches: ["if_statement", "elif_clause"],
  negated: (condition) => `not (${condition.text()})`,
  effects: (body) =>
    all(body, "expression_statement", "raise_statement").filter(
      (one) => is(one, "raise_statement") || is(parts(one)[0], "call", "await", "augmented_assignment"),
    ),
  nothing: "pass",
  isIdle,
}

/** A lambda's body is one expression. */
const lambdaSpelling: Spelling = {
  ...spelling,
  instead: (constant) => `${constant} if True else `,
  returning: (constant) => constant ?? "None",
}

const SHAPES: readonly (readonly [Shape, RegExp])[] = [
  ["boolean", /^(true|false|bool|comparison_operator|not_operator|any|all|isinstance|(starts|ends)with)$/],
  ["number", /^(integer|int|float|[-/]|\/\/|\*\*?|len|sum|round|abs)$/],
  ["list", /^(list|List|list_comprehension|sorted|split)$/],
  ["record", /^(dict|Dict|dictionary|dictionary_comprehension)$/],
]

/** Of a type or an expression, by its kind, its operator or the function that gives it. */
const shapeOf = (node: Node | undefined, body?: Node): Shape | undefined => {
  if (is(node, "type", "generic_type", "parenthesized_expression", "conditional_expression"))
    return shapeOf(parts(node)[0], body)
  if (/^(and|or|\+)$/.test(textOf(node, "operator"))) return shapeOf(field(node, "right"), body)
  const assigned = body && all(body, "assignment").find((one) => textOf(one, "left") === node?.text())
  if (assigned) return shapeOf(field(assigned, "right"))
  const callee = field(node, "function") ?? node
  const name = is(callee, "identifier") ? callee?.text() : textOf(callee, "attribute")
  return SHAPES.find(([, pattern]) => pattern.test(textOf(node, "operator") || name || kindOf(node)))?.[0]
}

const constantsOf = (node: Node): Returns => {
  if (is(node, "lambda")) return constantsLike([shapeOf(field(node, "body"))], ["False", "True"])
  const exits = all(node, "return_statement", "yield").filter(
    (one) => around(one, "function_definition").at(-1)?.id() === node.id(),
  )
  const returned = exits.flatMap(parts).filter((value) => !is(value, "none"))
  if (returned.length === 0 || exits.some((one) => is(one, "yield"))) return { constants: [undefined] }
  const shapes = [field(node, "return_type"), ...returned.toReversed()].map((one) => shapeOf(one, node))
  return constantsLike(shapes, ["False", "True"])
}

/** A docstring may hold tests, so it stays first. An abstract method has nothing to break. */
const statementsOf = (body: Node): Node[] =>
  parts(body)
    .filter((one) => !is(parts(one)[0], "string") || !is(one, "expression_statement"))
    .filter((one) => !/^raise NotImplementedError\b/.test(one.text()))

/** A lambda is a function of its own only where it is given a name. Any other is part of the code around it. */
const nameOf = (node: Node): string => {
  if (!is(node, "lambda")) return textOf(node, "name")
  return is(node.parent(), "assignment") ? textOf(node.parent(), "left") : ""
}

export const functions = (root: Node): DeclaredFunction[] =>
  all(root, "function_definition", "lambda").flatMap((node) => {
    const body = field(node, "body")
    if (!body || !nameOf(node)) return []
    const owners = around(node, "class_definition", "function_definition")
    const declared = { node, body, name: [...owners, node].map(nameOf).join("."), forTests: false, assertionsOf }
    return functionOf(declared, () => {
      const breakable = { body, ...constantsOf(node) }
      return is(node, "lambda")
        ? mutationsOf({ ...breakable, statements: [body] }, lambdaSpelling)
        : mutationsOf({ ...breakable, statements: statementsOf(body) }, spelling)
    })
  })
