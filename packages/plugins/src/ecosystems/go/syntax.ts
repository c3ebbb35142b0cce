import type { Code, DeclaredFunction, DeclaredTest, Import, Syntax } from "@hermes-loop/core/plugin/syntax.ts"
import { isLogging, mutationsOf, ODD, type Spelling } from "../../syntax/mutations.ts"
import { functionOf, outlineOf } from "../../syntax/outline.ts"
import { codeOf, contentOf } from "../../syntax/tokens.ts"
import { all, around, field, is, type Node, parse, parts, spanOf, textOf } from "../../syntax/tree.ts"
import { marked } from "./syntax-marks.ts"

const isTest = (node: Node): boolean => /^(Test|Fuzz|Example)(?!Main$)([^a-z]|$)/.test(textOf(node, "name"))
const receiverOf = (node: Node): string[] =>
  all(field(node, "receiver") ?? field(node, "name") ?? node, "type_identifier")
    .slice(0, 1)
    .map((type) => type.text())

const FAILS = /^(t|tb|f)\.(Error|Fatal|Fail)/
const ASSERTS = /^(assert|require)|\.(Assert|Require)\(\)/

/** What a failure says is no part of an assertion, nor of its test. */
const wordingOf = (node: Node): Node[] =>
  all(node, "call_expression")
    .filter((call) => FAILS.test(textOf(call, "function")))
    .flatMap((call) => field(call, "arguments") ?? [])

/** Go has no assert statement: it is the `if` around a call that fails the test. What follows its `else` is another. */
const assertionAround = (fail: Node): Code => {
  const branch = around(fail, "if_statement").at(-1) ?? fail
  const otherwise = field(branch, "alternative")
  if (!otherwise || spanOf(otherwise).start < spanOf(fail).start) return codeOf(branch, wordingOf(branch))
  const isOwn = (child: Node): boolean => !is(child, ";", "else", "comment") && child.id() !== otherwise.id()
  const [keyword = branch, ...rest] = branch.children().filter(isOwn)
  return codeOf([keyword, ...rest], wordingOf(branch))
}

const assertionsOf = (declaration: Node): Code[] => {
  const found = all(declaration, "call_expression").flatMap((call) => {
    const callee = textOf(call, "function")
    if (FAILS.test(callee)) return assertionAround(call)
    return ASSERTS.test(callee) ? codeOf(call, wordingOf(call)) : []
  })
  const outer: Code[] = []
  for (const one of found.sort((a, b) => a.start - b.start || b.end - a.end))
    if (one.start >= (outer.at(-1)?.end ?? 0)) outer.push(one)
  return outer
}

/** The entries of each slice or map that the test ranges over. */
const rowsOf = (test: Node): Node[] =>
  all(test, "range_clause").flatMap((clause) => {
    const table = field(clause, "right")
    const declared = all(test, "short_var_declaration", "var_spec").find(
      (one) => (textOf(one, "left") || textOf(one, "name")) === table?.text(),
    )
    const literal = declared ? parts(field(declared, "right") ?? field(declared, "value"))[0] : table
    return is(literal, "composite_literal") ? parts(field(literal, "body")) : []
  })

const tests = (root: Node): DeclaredTest[] =>
  all(root, "function_declaration", "method_declaration")
    .filter(isTest)
    .map((node) => {
      const rows = rowsOf(node)
      return {
        ...codeOf(node, [field(node, "name") ?? node, ...rows, ...wordingOf(node)]),
        name: textOf(node, "name"),
        suite: receiverOf(node),
        skipped: all(node, "call_expression").some((call) => /\.Skip(f|Now)?$/.test(textOf(call, "function"))),
        rows: rows.map((row) => codeOf(row)),
        assertions: assertionsOf(node),
      }
    })

const isIdle = (node: Node): boolean => {
  if (is(node, "call_expression")) return isLogging(textOf(node, "function").replace(/\.(Fatal|Panic)\w*$/, ""))
  if (is(node, "if_statement")) return !field(node, "alternative") && isIdle(field(node, "consequence") ?? node)
  return is(node, "expression_statement", "block", "statement_list") && parts(node).every(isIdle)
}

const spelling: Spelling = {
  instead: (statement) => `if true { ${statement} }; `,
  returning: (constant) => `return ${constant ?? ""}`,
  branches: ["if_statement"],
  negated: (condition) => `!(${condition.text()})`,
  effects: (body) =>
    all(body, "expression_statement", "assignment_statement", "inc_statement").filter((one) =>
      is(one.parent(), "statement_list"),
    ),
  nothing: "",
  isIdle,
}

const valuesOf = (type: string): readonly string[] => {
  if (type === "bool") return ["false", "true"]
  if (type === "string") return [ODD.string]
  if (/^(u?int\d*|float\d+|byte|rune)$/.test(type)) return [ODD.number]
  return [/^(error$|any$|\*|\[\]|map\[|func\b|chan\b)/.test(type) ? "nil" : `*new(${type})`]
}

const constantsOf = (node: Node): (string | undefined)[] => {
  const result = field(node, "result")
  if (!result) return [undefined]
  const types = is(result, "parameter_list")
    ? parts(result).flatMap((one) => Array(one.fieldChildren("name").length || 1).fill(textOf(one, "type")))
    : [result.text()]
  const values = types.map(valuesOf)
  return [...new Set([values.map(([first]) => first).join(", "), values.map((some) => some.at(-1)).join(", ")])]
}

const functions = (root: Node): DeclaredFunction[] =>
  all(root, "function_declaration", "method_declaration").flatMap((node) => {
    const body = field(node, "body")
    if (!body) return []
    const name = [...receiverOf(node), textOf(node, "name")].join(".")
    return functionOf({ node, body, name, forTests: isTest(node), assertionsOf }, () =>
      mutationsOf({ body, statements: parts(body).flatMap(parts), constants: constantsOf(node) }, spelling),
    )
  })

const imports = (root: Node): Import[] =>
  all(root, "import_spec").map((node) => {
    const from = contentOf(field(node, "path") ?? node)
    return { ...spanOf(node), from, names: [textOf(node, "name") || (from.split("/").at(-1) ?? "")] }
  })

export const treeOf = (path: string, text: string): Node | undefined =>
  path.endsWith(".go") ? parse("go", text) : undefined

export const syntax: Syntax = (path, text) => {
  const root = treeOf(path, text)
  return root && outlineOf(root, { tests, functions, imports, marked: (request) => marked(root, path, text, request) })
}
