import type { DeclaredFunction } from "@hermes-loop/core/plugin/syntax.ts"
import { isLogging, mutationsOf, type Spelling } from "../../syntax/mutations.ts"
import { codeOf } from "../../syntax/tokens.ts"
import { all, around, field, is, type Node, parts, textOf } from "../../syntax/tree.ts"

const isIdle = (node: Node): boolean => {
  if (is(node, "call")) return isLogging(textOf(node, "function"))
  if (is(node, "if_statement", "elif_clause")) return parts(node).slice(1).every(isIdle)
  if (is(node, "expression_statement", "block", "else_clause")) return parts(node).every(isIdle)
  return is(node, "pass_statement", "ellipsis", "string")
}

const spelling: Spelling = {
  bodyOf: (statement) => statement,
  returning: (constant) => (constant ? `return ${constant}` : "pass"),
  // Not an Exception, which the code around it might catch.
  failing: 'raise BaseException("probe")',
  branches: ["if_statement", "elif_clause"],
  negated: (condition) => `not (${condition.text()})`,
  effects: (body) =>
    all(body, "expression_statement", "raise_statement").filter(
      (one) => is(one, "raise_statement") || is(parts(one)[0], "call", "await", "augmented_assignment"),
    ),
  nothing: "pass",
  isIdle,
}

const constantsOf = (node: Node): readonly (string | undefined)[] => {
  const exits = all(node, "return_statement", "yield").filter(
    (one) => around(one, "function_definition").at(-1)?.id() === node.id(),
  )
  if (exits.some((one) => is(one, "yield"))) return ["iter(())"]
  return exits.some((one) => parts(one).length > 0) ? ["None", "True"] : [undefined]
}

export const functions = (root: Node): DeclaredFunction[] =>
  all(root, "function_definition").flatMap((node) => {
    const body = field(node, "body")
    if (!body) return []
    const owners = around(node, "class_definition", "function_definition")
    // An abstract method has nothing to break.
    const statements = parts(body).filter((one) => !/^raise NotImplementedError\b/.test(one.text()))
    return {
      ...codeOf(node),
      name: [...owners, node].map((one) => textOf(one, "name")).join("."),
      body: codeOf(body),
      forTests: false,
      ...mutationsOf({ body, statements, constants: constantsOf(node) }, spelling),
    }
  })
