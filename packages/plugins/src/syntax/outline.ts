import type {
  Code,
  DeclaredFunction,
  DeclaredTest,
  Import,
  Mutation,
  Outline,
} from "@hermes-loop/core/plugin/syntax.ts"
import { guardsOf } from "./guards.ts"
import { codeOf, formOf, tokensOf } from "./tokens.ts"
import { field, is, type Node, parts, spanOf } from "./tree.ts"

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

/** A parameter is a name, or holds names beside their type. An object that a method is called on is no argument. */
const parametersOf = (node: Node): string[] => {
  const single = field(node, "parameter")
  return (single ? [single] : parts(field(node, "parameters"))).flatMap((parameter) => {
    if (is(parameter, "self_parameter") || /^(self|cls)$/.test(parameter.text())) return []
    const defaultValue = field(parameter, "value")?.id()
    const names = [parameter, ...parts(parameter)].filter((one) => is(one, "identifier") && one.id() !== defaultValue)
    return names.length > 0 ? names.map((name) => name.text()) : ""
  })
}

interface Declaration extends Pick<DeclaredFunction, "name" | "forTests"> {
  readonly node: Node
  readonly body: Node
  readonly assertionsOf: (node: Node) => Code[]
}

/** Most functions of a changed file are untouched, and only their text is ever looked at. */
export const functionOf = (
  { node, body, assertionsOf, ...known }: Declaration,
  readMutations: () => readonly Mutation[],
): DeclaredFunction => {
  const code = once(() => codeOf(body))
  const mutations = once(readMutations)
  const form = once(() => formOf(node))
  const assertions = once(() => assertionsOf(node))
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
    get parameters() {
      return parametersOf(node)
    },
    get assertions() {
      return assertions()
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
