import type { DeclaredFunction, DeclaredTest, Import, Outline } from "hermes-loop"
import { tokensOf } from "./tokens.ts"
import type { Node } from "./tree.ts"

interface Readers {
  readonly tests: (root: Node) => DeclaredTest[]
  readonly functions: (root: Node) => DeclaredFunction[]
  readonly imports: (root: Node) => Import[]
}

const once = <A>(read: () => A): (() => A) => {
  let value: A | undefined
  return () => (value ??= read())
}

/** Most callers want one of the lists, so each is read when it is first asked for. */
export const outlineOf = (root: Node, readers: Readers): Outline => {
  const tests = once(() => readers.tests(root))
  const functions = once(() => readers.functions(root))
  const imports = once(() => readers.imports(root))
  const tokens = once(() => tokensOf(root))
  return {
    partial: root.find({ rule: { kind: "ERROR" } }) !== null,
    get tests() {
      return tests()
    },
    get functions() {
      return functions()
    },
    get imports() {
      return imports()
    },
    get tokens() {
      return tokens()
    },
  }
}
