import type { DeclaredFunction } from "@hermes-loop/core/plugin/syntax.ts"
import { isLogging, mutationsOf, ODD, type Spelling } from "../../syntax/mutations.ts"
import { functionOf } from "../../syntax/outline.ts"
import { all, around, field, is, type Node, parts, textOf } from "../../syntax/tree.ts"
import { assertionsOf, isTest, TYPES } from "./syntax-tests.ts"

export const METHODS = ["method_declaration", "constructor_declaration", "compact_constructor_declaration"]

const isIdle = (node: Node): boolean => {
  if (is(node, "method_invocation")) return isLogging(`${textOf(node, "object")}.${textOf(node, "name")}`)
  if (is(node, "if_statement")) return !field(node, "alternative") && isIdle(field(node, "consequence") ?? node)
  return is(node, "expression_statement", "block") && parts(node).every(isIdle)
}

/** The compiler insists on the first assignment to a final field or a bare variable, so only later ones can go. */
const canGo = (statement: Node): boolean => {
  const [expression] = parts(statement)
  if (textOf(expression, "operator") !== "=") return true
  const isInConstructor = !is(around(statement, ...METHODS).at(-1), "method_declaration")
  return !isInConstructor && !is(field(expression, "left"), "identifier")
}

const spelling: Spelling = {
  // Behind `if (true)`, the compiler does not call the rest unreachable.
  instead: (statement) => `if (true) { ${statement}; } `,
  returning: (constant) => `return ${constant ?? ""}`,
  branches: ["if_statement", "ternary_expression"],
  // A variable that `instanceof` binds would be in scope in the other branch.
  negated: (condition) =>
    all(condition, "instanceof_expression").some((one) => parts(one).length > 2 || field(one, "pattern"))
      ? undefined
      : `(!(${condition.text()}))`,
  effects: (body) =>
    all(body, "expression_statement").filter((one) => is(one.parent(), "block", "constructor_body") && canGo(one)),
  nothing: ";",
  isIdle,
}

const CONSTANTS: readonly (readonly [RegExp, readonly (string | undefined)[]])[] = [
  [/^void$/, [undefined]],
  [/^[bB]oolean$/, ["false", "true"]],
  [/^(int|Integer|[sS]hort|[bB]yte|char|Character)$/, [ODD.number]],
  [/^[lL]ong$/, [`${ODD.number}L`]],
  [/^[dD]ouble$/, [`${ODD.number}d`]],
  [/^[fF]loat$/, [`${ODD.number}f`]],
  [/^(String|CharSequence|Object)$/, [ODD.string]],
  [/^(List|Collection|Iterable)<.*>$/, ["new java.util.ArrayList<>()"]],
  [/^Set<.*>$/, ["new java.util.HashSet<>()"]],
  [/^Map<.*>$/, ["new java.util.HashMap<>()"]],
  [/^Optional<.*>$/, ["java.util.Optional.empty()"]],
]

/** A constructor cannot return before it has set its final fields. */
const constantsOf = (node: Node): readonly (string | undefined)[] => {
  const type = textOf(node, "type")
  return type === "" ? [] : (CONSTANTS.find(([pattern]) => pattern.test(type))?.[1] ?? ["null"])
}

export const functions = (root: Node): DeclaredFunction[] =>
  all(root, ...METHODS).flatMap((node) => {
    const body = field(node, "body")
    if (!body) return []
    const name = [...around(node, ...TYPES), node].map((one) => textOf(one, "name")).join(".")
    return functionOf({ node, body, name, forTests: isTest(node), assertionsOf }, () =>
      mutationsOf({ body, statements: parts(body), constants: constantsOf(node) }, spelling),
    )
  })
