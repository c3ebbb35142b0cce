/** Tests as pytest and unittest declare them. */
import type { Code, DeclaredTest } from "@hermes-loop/core/plugin/syntax.ts"
import { codeOf } from "../../syntax/tokens.ts"
import { all, around, field, is, type Node, outermost, parts, textOf } from "../../syntax/tree.ts"

const SKIP = /(^|\.)(skip|skipif|skipIf|skipUnless|skipTest|SkipTest|xfail|expectedFailure|importorskip)$/
const ASSERTS = /(^|\.)(_?assert\w*|raises|warns|fail)$/

const decorated = (node: Node): Node => (is(node.parent(), "decorated_definition") ? (node.parent() ?? node) : node)

const decoratorsOf = (node: Node): Node[] =>
  parts(decorated(node)).flatMap((part) => (is(part, "decorator") ? parts(part) : []))

const assignedIn = (root: Node, name: string): Node | undefined =>
  field(
    parts(root)
      .flatMap(parts)
      .findLast((one) => is(one, "assignment") && textOf(one, "left") === name),
    "right",
  )

const rowsOf = (root: Node, mark: Node): Node[] => {
  if (!textOf(mark, "function").endsWith("parametrize")) return []
  const given = parts(field(mark, "arguments"))[1]
  const rows = is(given, "identifier") ? assignedIn(root, given?.text() ?? "") : (field(given, "value") ?? given)
  return is(rows, "list", "tuple") ? parts(rows) : []
}

/** `with raises(…):` asserts something of its block, so the block belongs to it. */
export const assertionsOf = (definition: Node): Code[] =>
  outermost(
    all(field(definition, "body") ?? definition, "assert_statement", "call")
      .filter((node) => is(node, "assert_statement") || ASSERTS.test(textOf(node, "function")))
      .map((node) => (around(node, "with_clause").length > 0 ? (around(node, "with_statement").at(-1) ?? node) : node)),
  ).map((assertion) => codeOf(assertion))

/** Nothing reads what a test returns. The type of a parameter may choose its values, and so is part of the test. */
const returnTypeOf = (node: Node): Node[] => {
  const type = field(node, "return_type")
  return type ? [...node.children().filter((child) => is(child, "->")), type] : []
}

const isTest = (node: Node): boolean =>
  textOf(node, "name").startsWith("test") &&
  around(node, "function_definition").length === 0 &&
  !decoratorsOf(node).some((mark) => /\bfixture\b/.test(textOf(mark, "function") || mark.text()))

export const tests = (root: Node): DeclaredTest[] => {
  const ofModule = assignedIn(root, "pytestmark")
  return all(root, "function_definition")
    .filter(isTest)
    .map((node) => {
      const classes = around(node, "class_definition")
      const marks = [...classes, node].flatMap(decoratorsOf)
      const rows = marks.flatMap((mark) => rowsOf(root, mark))
      const calls = all(node, "call")
      const moduleMarks = is(ofModule, "list") ? parts(ofModule) : ofModule ? [ofModule] : []
      return {
        ...codeOf(decorated(node), [field(node, "name") ?? node, ...returnTypeOf(node), ...rows]),
        name: textOf(node, "name"),
        suite: classes.map((one) => textOf(one, "name")),
        skipped: [...moduleMarks, ...marks, ...calls].some((one) => SKIP.test(textOf(one, "function") || one.text())),
        rows: rows.map((row) => codeOf(row)),
        assertions: assertionsOf(node),
      }
    })
}
