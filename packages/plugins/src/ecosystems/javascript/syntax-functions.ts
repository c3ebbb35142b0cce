import type { DeclaredFunction } from "@hermes-loop/core/plugin/syntax.ts"
import { isLogging, mutationsOf, type Spelling } from "../../syntax/mutations.ts"
import { codeOf } from "../../syntax/tokens.ts"
import { all, around, field, is, type Node, parts, textOf } from "../../syntax/tree.ts"

const FUNCTIONS = [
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

const spelling: Spelling = {
  bodyOf: (statement) => `{ ${statement} }`,
  returning: (constant) => (constant ? `return ${constant}` : ""),
  failing: 'throw new Error("probe")',
  branches: ["if_statement", "ternary_expression"],
  negated: (condition) => `(!(${condition.text()}))`,
  effects: (body) =>
    all(body, "expression_statement", "throw_statement").filter(
      (one) => is(one, "throw_statement") || (is(parts(one)[0], ...EFFECTS) && !one.text().startsWith("super(")),
    ),
  nothing: ";",
  isIdle,
}

/** Two for each type where it has two, since a test may rightly expect one of them. */
const CONSTANTS: readonly (readonly [type: RegExp, constants: readonly string[]])[] = [
  [/\[\]$|^(Readonly)?Array</, ["[]"]],
  [/^boolean$|\bis\b/, ["false", "true"]],
  [/^number$/, ["0", "1"]],
  [/^string$/, ['""', '"probe"']],
  [/\|\s*undefined$/, ["undefined"]],
  [/\|\s*null$/, ["null"]],
]

const constantsOf = (node: Node, body: Node): readonly (string | undefined)[] => {
  const type = textOf(node, "return_type").replace(/^:\s*(?:Promise<(.*)>$)?/s, "$1")
  const returned = all(body, "return_statement").filter(
    (one) =>
      around(one, ...FUNCTIONS)
        .at(-1)
        ?.id() === node.id(),
  )
  if (type === "void" || (is(body, "statement_block") && returned.every((one) => parts(one).length === 0)))
    return [undefined]
  // The checks may compile the code, so a declared type has to be met.
  if (type) return CONSTANTS.find(([pattern]) => pattern.test(type))?.[1] ?? ["undefined as never", "true as never"]
  return ["undefined", "true"]
}

/** Its own name, or that of what it is assigned to, even through a wrapper as in `const f = memo(() => …)`. */
const nameOf = (node: Node): string => {
  if (field(node, "name")) return textOf(node, "name")
  const wrapped = is(node.parent(), "arguments") && around(node, ...FUNCTIONS).length === 0
  const holder = wrapped ? node.parent()?.parent()?.parent() : node.parent()
  if (is(holder, "export_statement")) return "default"
  if (is(holder, "assignment_expression"))
    return textOf(holder, "left").replace(/^(module\.)?exports\.|prototype\./, "")
  if (is(holder, "pair")) return textOf(holder, "key")
  return is(holder, "variable_declarator", "public_field_definition") ? textOf(holder, "name") : ""
}

export const functions = (root: Node): DeclaredFunction[] =>
  all(root, ...FUNCTIONS).flatMap((node) => {
    const [name, body] = [nameOf(node), field(node, "body")]
    if (!name || !body) return []
    const owner = textOf(around(node, "class_declaration", "abstract_class_declaration", "class").at(-1), "name")
    const statements = is(body, "statement_block") ? parts(body) : [body]
    return {
      ...codeOf(node),
      name: owner ? `${owner}.${name}` : name,
      body: codeOf(body),
      forTests: false,
      ...mutationsOf({ body, statements, constants: constantsOf(node, body) }, spelling),
    }
  })
