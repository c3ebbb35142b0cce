import type { Code, DeclaredFunction, DeclaredTest, Import, Syntax } from "@hermes-loop/core/plugin/syntax.ts"
import { isLogging, mutationsOf, ODD, type Spelling } from "../../syntax/mutations.ts"
import { functionOf, outlineOf } from "../../syntax/outline.ts"
import { codeOf } from "../../syntax/tokens.ts"
import { all, around, field, is, isComment, type Node, parse, parts, spanOf, textOf } from "../../syntax/tree.ts"
import { marked } from "./syntax-marks.ts"

/** In the tree they stand before the item, not inside it. */
export const attributesOf = (item: Node): Node[] => {
  const before = item.prev()
  if (!before || !(isComment(before) || is(before, "attribute_item"))) return []
  return isComment(before) ? attributesOf(before) : [...attributesOf(before), before]
}

const attributesLike = (item: Node, pattern: RegExp): Node[] =>
  attributesOf(item).filter((attribute) => pattern.test(attribute.text().replace(/\s/g, "")))

const isTest = (item: Node): boolean => attributesLike(item, /^#\[(\w+::)*(test|rstest|test_case)\b/).length > 0

/** A test, or an item under `#[cfg(test)]`. */
export const isForTests = (item: Node): boolean =>
  isTest(item) || attributesLike(item, /^#\[cfg\((all\()?test\b/).length > 0

const assertionsOf = (item: Node): Code[] => {
  const macros = all(item, "macro_invocation").filter((one) => /assert|^panic$/.test(textOf(one, "macro")))
  return [...attributesLike(item, /^#\[should_panic/), ...macros].map((assertion) => codeOf(assertion))
}

const tests = (root: Node): DeclaredTest[] =>
  all(root, "function_item")
    .filter(isTest)
    .map((node) => {
      const [first = node, ...rest] = [...attributesOf(node), node]
      const rows = attributesLike(node, /^#\[(case|test_case)\b/)
      return {
        ...codeOf([first, ...rest], [field(node, "name") ?? node, ...rows]),
        name: textOf(node, "name"),
        suite: around(node, "mod_item").map((one) => textOf(one, "name")),
        skipped: attributesLike(node, /^#\[(cfg_attr\(.*,)?ignore\b/).length > 0,
        rows: rows.map((row) => codeOf(row)),
        assertions: assertionsOf(node),
      }
    })

const isIdle = (node: Node): boolean => {
  const name = textOf(node, "macro")
  if (is(node, "macro_invocation")) return isLogging(name) || /^(info|warn|error|eprintln|debug_assert\w*)$/.test(name)
  if (is(node, "if_expression")) return parts(node).slice(1).every(isIdle)
  return is(node, "expression_statement", "block", "else_clause") && parts(node).every(isIdle)
}

const EFFECTS = ["call_expression", "try_expression", "assignment_expression", "compound_assignment_expr"]

const spelling: Spelling = {
  instead: (statement) => `if true { ${statement}; } `,
  returning: (constant) => `return ${constant ?? ""}`,
  branches: ["if_expression"],
  negated: (condition) => (is(condition, "let_condition", "let_chain") ? undefined : `!(${condition.text()})`),
  effects: (body) => all(body, "expression_statement").filter((one) => is(parts(one)[0], ...EFFECTS)),
  nothing: "",
  isIdle,
}

const valuesOf = (type: Node | undefined): string[] => {
  const name = (textOf(type, "type") && is(type, "generic_type") ? textOf(type, "type") : type?.text()) ?? "()"
  const inner = (): string[] => valuesOf(parts(field(type, "type_arguments"))[0])
  if (name === "()") return ["()"]
  if (name === "bool") return ["false", "true"]
  if (/^[iu](\d+|size)$/.test(name)) return [ODD.number]
  if (/^f\d+$/.test(name)) return [`${ODD.number}.0`]
  if (/^(String|&('\w+ )?str)$/.test(name)) return [`${ODD.string}.into()`]
  if (name === "Option") return ["None", `Some(${inner()[0]})`]
  return name.endsWith("Result") ? inner().map((value) => `Ok(${value})`) : ["Default::default()"]
}

const functions = (root: Node): DeclaredFunction[] =>
  all(root, "function_item").flatMap((node) => {
    const [body, type] = [field(node, "body"), field(node, "return_type")]
    if (!body) return []
    const owner = around(node, "impl_item", "trait_item").at(-1)
    const ownerName = (textOf(owner, "type") || textOf(owner, "name")).replace(/<.*/s, "")
    const declared = {
      node,
      body,
      name: `${ownerName && `${ownerName}.`}${textOf(node, "name")}`,
      forTests: [node, ...node.ancestors()].some(isForTests),
      assertionsOf,
    }
    return functionOf(declared, () =>
      mutationsOf(
        {
          body,
          statements: parts(body).filter((one) => !is(one, "inner_attribute_item")),
          constants: type ? valuesOf(type) : [undefined],
        },
        spelling,
      ),
    )
  })

const boundBy = (node: Node | undefined): string[] => {
  if (is(node, "use_list")) return parts(node).flatMap(boundBy)
  if (is(node, "scoped_use_list")) return boundBy(field(node, "list"))
  return node && !is(node, "use_wildcard") ? [textOf(node, "alias") || textOf(node, "name") || node.text()] : []
}

const imports = (root: Node): Import[] =>
  all(root, "use_declaration").map((node) => {
    const used = field(node, "argument")
    const from = textOf(used, "path") || (used?.text().replace(/::\*$/, "") ?? "")
    return { ...spanOf(node), from, names: boundBy(used) }
  })

export const treeOf = (path: string, text: string): Node | undefined =>
  path.endsWith(".rs") ? parse("rust", text) : undefined

export const syntax: Syntax = (path, text) => {
  const root = treeOf(path, text)
  return root && outlineOf(root, { tests, functions, imports, marked: (request) => marked(root, text, request) })
}
