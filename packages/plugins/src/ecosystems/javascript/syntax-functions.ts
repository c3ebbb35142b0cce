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
import { isString } from "../../syntax/tokens.ts"
import { all, around, field, innermostOf, is, kindOf, type Node, parts, textOf } from "../../syntax/tree.ts"
import { assertionsOf, isOfTests } from "./syntax-tests.ts"

export const FUNCTIONS = [
  "function_declaration",
  "generator_function_declaration",
  "method_definition",
  "function_expression",
  "generator_function",
  "arrow_function",
]

const isIdle = (node: Node): boolean => {
  if (is(node, "call_expression")) return isLogging(textOf(node, "function"))
  if (is(node, "if_statement")) return parts(node).slice(1).every(isIdle)
  return (
    is(node, "expression_statement", "statement_block", "else_clause", "empty_statement") && parts(node).every(isIdle)
  )
}

const EFFECTS = ["call_expression", "await_expression", "assignment_expression", "augmented_assignment_expression"]

const callsSuper = (statement: Node): boolean => statement.text().startsWith("super(")
const isStatement = (node: Node): boolean => is(node.parent(), "statement_block")

/** The condition is one that a compiler cannot see through, so the rest of the body does not become unreachable. */
const spellingFor = (typed: boolean): Spelling => ({
  instead: (code, first) => (isStatement(first) ? `if (+"1") ${code}; ` : `+"1" ? ${code} : `),
  returning: (constant, first) => {
    const value = constant ? `(${constant}${typed ? " as never" : ""})` : ""
    return isStatement(first) ? `return ${value}` : value || "undefined"
  },
  branches: ["if_statement", "ternary_expression"],
  negated: (condition) => `(!(${condition.text()}))`,
  effects: (body) =>
    all(body, "expression_statement", "throw_statement").filter(
      (one) => is(one, "throw_statement") || (is(parts(one)[0], ...EFFECTS) && !callsSuper(one)),
    ),
  nothing: "void 0;",
  isIdle,
})

const SHAPES: readonly (readonly [Shape, RegExp])[] = [
  ["boolean", /^(true|false|boolean|!|[!=]==?|[<>]=?|instanceof|in|some|every|includes|test|has|(starts|ends)With)$/],
  ["number", /^(number|[-*/%]|\*\*|length|size|Number|parse(Int|Float)|round|floor|ceil|abs|min|max|sqrt)$/],
  ["list", /^(array|array_type|map|filter|flat|flatMap|split|sort|toSorted|keys|values|entries)$/],
  ["record", /^(object|fromEntries)$/],
]

/** Of a type or an expression, by its kind, its operator or the method that gives it. */
const shapeOf = (node: Node | undefined, body: Node): Shape | undefined => {
  if (is(node, "parenthesized_expression", "await_expression", "type_annotation")) return shapeOf(parts(node)[0], body)
  if (is(node, "ternary_expression")) return shapeOf(field(node, "consequence"), body)
  if (is(node, "identifier")) {
    const declared = all(body, "variable_declarator").find((one) => textOf(one, "name") === node?.text())
    return declared && shapeOf(field(declared, "value"), declared.child(0) ?? body)
  }
  if (/^(&&|\|\||\?\?|\+)$/.test(textOf(node, "operator"))) return shapeOf(field(node, "right"), body)
  const callee = field(node, "function") ?? node
  const name = textOf(node, "operator") || textOf(callee, "property") || (callee?.isLeaf() && callee.text())
  const sign = name || (is(node, "predefined_type") ? node?.text() : kindOf(node))
  return is(node, "number") ? "number" : SHAPES.find(([, pattern]) => pattern.test(sign ?? ""))?.[0]
}

const constantsOf = (node: Node, body: Node): Returns => {
  const returned = is(body, "statement_block")
    ? all(body, "return_statement")
        .filter(
          (one) =>
            around(one, ...FUNCTIONS)
              .at(-1)
              ?.id() === node.id(),
        )
        .flatMap(parts)
    : [body]
  if (returned.length === 0) return { constants: [undefined] }
  const shapes = [field(node, "return_type"), ...returned.toReversed()].map((one) => shapeOf(one, body))
  return constantsLike(shapes, ["false", "true"])
}

/** A callback outside any function, as in `app.get("/x", …)`, goes by the call that it is given to. */
const callOf = (call: Node | null | undefined): string => {
  if (!call || isOfTests(call)) return ""
  const callee = field(call, "function") ?? field(call, "constructor")
  const [first] = parts(field(call, "arguments"))
  return `${textOf(callee, "property") || callee?.text()}(${isString(first) ? first?.text() : "…"})`
}

/** Its own name, or that of what it is assigned to, even through a wrapper as in `const f = memo(() => …)`. */
const nameOf = (node: Node, functionAround: (inner: Node) => Node | undefined): string => {
  const own = textOf(node, "name")
  if (own) return own
  const parent = node.parent()
  const isArgument = is(parent, "arguments")
  if (isArgument && functionAround(node)) return ""
  const call = isArgument ? parent?.parent() : undefined
  const holder = call ? call.parent() : parent
  if (is(holder, "export_statement")) return "default"
  if (is(holder, "assignment_expression"))
    return textOf(holder, "left").replace(/^(module\.)?exports\.|prototype\./, "")
  if (is(holder, "pair")) return textOf(holder, "key")
  return is(holder, "variable_declarator", "public_field_definition") ? textOf(holder, "name") : callOf(call)
}

export const functions = (root: Node, typed: boolean): DeclaredFunction[] => {
  const nodes = all(root, ...FUNCTIONS)
  const functionAround = innermostOf(nodes)
  const classAround = innermostOf(all(root, "class_declaration", "abstract_class_declaration", "class"))
  return nodes.flatMap((node) => {
    const name = nameOf(node, functionAround)
    const body = field(node, "body")
    if (!name || !body) return []
    const owner = textOf(classAround(node), "name")
    const declared = { node, body, name: owner ? `${owner}.${name}` : name, forTests: false, assertionsOf }
    return functionOf(declared, () => {
      const statements = is(body, "statement_block") ? parts(body).filter((one) => !callsSuper(one)) : [body]
      return mutationsOf({ body, statements, ...constantsOf(node, body) }, spellingFor(typed))
    })
  })
}
