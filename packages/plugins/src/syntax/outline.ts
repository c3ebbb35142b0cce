import type { DeclaredFunction, DeclaredTest, Import, Mutation, Outline } from "@hermes-loop/core/plugin/syntax.ts"
import { guardsOf } from "./guards.ts"
import { codeOf, formOf, tokensOf } from "./tokens.ts"
import { type Node, spanOf } from "./tree.ts"

interface Readers {
  readonly tests: (root: Node) => DeclaredTest[]
  readonly functions: (root: Node) => DeclaredFunction[]
  readonly imports: (root: Node) => Import[]
  readonly marked?: Outline["marked"]
}

const once = <A>(read: () => A): (() => A) => {
  let value: A | undefined
  return () => (value ??= read())
}

/** Most functions of a changed file are untouched, and only their text is ever looked at. */
export const functionOf = (
  {
    node,
    body,
    ...known
  }: { readonly node: Node; readonly body: Node; readonly name: string; readonly forTests: boolean },
  readMutations: () => readonly Mutation[],
): DeclaredFunction => {
  const code = once(() => codeOf(body))
  const mutations = once(readMutations)
  const form = once(() => formOf(node))
  return {
    ...spanOf(node),
    ...known,
    text: node.text(),
    get form() {
      return form()
    },
    get body() {
      return code()
    },
    get mutations() {
      return mutations()
    },
  }
}

/** Most callers want one of the lists, so each is read when it is first asked for. */
export const outlineOf = (root: Node, readers: Readers): Outline => {
  const tests = once(() => readers.tests(root))
  const functions = once(() => readers.functions(root))
  const imports = once(() => readers.imports(root))
  const tokens = once(() => tokensOf(root))
  const guards = once(() => guardsOf(root))
  return {
    partial: root.find({ rule: { kind: "ERROR" } }) !== null,
    marked: readers.marked,
    get tests() {
      return tests()
    },
    get functions() {
      return functions()
    },
    get imports() {
      return imports()
    },
    get guards() {
      return guards()
    },
    get tokens() {
      return tokens()
    },
  }
}
