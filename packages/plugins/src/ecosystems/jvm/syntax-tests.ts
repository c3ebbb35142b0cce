/** The tests of JUnit 3 to 5 and TestNG. */
import type { Code, DeclaredTest } from "@hermes-loop/core/plugin/syntax.ts"
import { codeOf, contentOf, isString } from "../../syntax/tokens.ts"
import { all, around, field, is, type Node, outermost, parts, textOf } from "../../syntax/tree.ts"

export const TYPES = ["class_declaration", "interface_declaration", "enum_declaration", "record_declaration"]
const ASSERTION = /^(assert|verify|expectThrows$|fail$)/

const annotationsOf = (node: Node, name: RegExp): Node[] =>
  parts(parts(node).find((one) => is(one, "modifiers"))).filter((one) =>
    name.test(textOf(one, "name").split(".").at(-1) ?? ""),
  )

/** As a runner names it, without its package. */
export const classOf = (node: Node): string =>
  around(node, ...TYPES)
    .map((type) => textOf(type, "name"))
    .join("$")

export const isTest = (node: Node): boolean =>
  annotationsOf(node, /^((Parameterized|Repeated)?Test|TestFactory|TestTemplate|Theory)$/).length > 0 ||
  (textOf(node, "name").startsWith("test") &&
    parts(field(node, "parameters")).length === 0 &&
    /Test(Case)?$/.test(textOf(around(node, ...TYPES).at(-1), "superclass")))

export const testMethodsIn = (root: Node): Node[] => all(root, "method_declaration").filter(isTest)

/** With all that is chained to it, as in `assertThat(x).isEqualTo(1)`. */
const wholeChain = (call: Node): Node => {
  const parent = call.parent()
  return parent && is(parent, "method_invocation") ? wholeChain(parent) : call
}

export const assertionsOf = (test: Node): Code[] =>
  [
    ...annotationsOf(test, /^Test$/).filter((one) => one.text().includes("expected")),
    ...outermost(
      all(test, "method_invocation", "assert_statement")
        .filter((one) => is(one, "assert_statement") || ASSERTION.test(textOf(one, "name")))
        .map(wholeChain),
    ),
  ].map((one) => codeOf(one))

const isSkipped = (test: Node): boolean =>
  [test, ...around(test, ...TYPES)].some((one) => annotationsOf(one, /^(Ignore$|Disabled|Enabled)/).length > 0) ||
  annotationsOf(test, /^Test$/).some((one) => /enabled\s*=\s*false/.test(one.text())) ||
  all(test, "method_invocation").some((call) => /^assum(e[A-Z]|ingThat)/.test(textOf(call, "name")))

/** Gradle reports a display name in place of the name in the source. */
const aliasOf = (node: Node, name: string): [string, RegExp][] =>
  annotationsOf(node, /^DisplayName$/).flatMap((one) =>
    parts(field(one, "arguments"))
      .filter(isString)
      .map((shown): [string, RegExp] => [
        name,
        new RegExp(`^(.*\\.)?(${RegExp.escape(name)}|${RegExp.escape(contentOf(shown))})([[(].*)?$`),
      ]),
  )

export const tests = (root: Node): DeclaredTest[] =>
  testMethodsIn(root).map((node) => {
    const name = textOf(node, "name")
    const rows = annotationsOf(node, /^(Csv|Value)Source$/)
      .flatMap((source) => all(source, "element_value_array_initializer"))
      .flatMap(parts)
    return {
      ...codeOf(node, [field(node, "name") ?? node, ...rows]),
      name,
      suite: [classOf(node)],
      computedTitles: new Map(aliasOf(node, name)),
      skipped: isSkipped(node),
      rows: rows.map((row) => codeOf(row)),
      assertions: assertionsOf(node),
    }
  })
