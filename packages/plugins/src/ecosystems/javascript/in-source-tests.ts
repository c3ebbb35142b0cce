import { all, spanOf, textOf } from "../../syntax/tree.ts"
import type { Example } from "../examples.ts"
import { treeOf } from "./syntax.ts"

/** Vitest's blocks of tests inside a source file. */
export const inSourceTests = (path: string, source: string): Example[] => {
  const root = source.includes("import.meta.vitest") ? treeOf(path, source) : undefined
  return (root ? all(root, "if_statement") : [])
    .filter((branch) => textOf(branch, "condition").includes("import.meta.vitest"))
    .map((branch) => ({ owner: "vitest", ...spanOf(branch) }))
}
