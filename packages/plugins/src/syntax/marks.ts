/** What the languages share in putting marks into a file. */
import type { DeclaredFunction, MarkRequest } from "@hermes-loop/core/plugin/syntax.ts"
import { all, type Node, spanOf } from "./tree.ts"

export interface Insertion {
  readonly at: number
  readonly text: string
}

export const inserted = (text: string, insertions: readonly Insertion[]): string => {
  const sorted = insertions.toSorted((a, b) => a.at - b.at)
  const pieces = sorted.map((one, index) => text.slice(sorted[index - 1]?.at ?? 0, one.at) + one.text)
  return pieces.join("") + text.slice(sorted.at(-1)?.at ?? 0)
}

export interface MarkedNode {
  readonly node: Node
  readonly declared: DeclaredFunction
  readonly number: number
}

/** The node of each function that is asked for, outermost first. */
export const markedNodes = (root: Node, kinds: readonly string[], { functions }: MarkRequest): MarkedNode[] => {
  const byStart = new Map(Array.from(functions, ([declared, number]) => [declared.start, { declared, number }]))
  return all(root, ...kinds).flatMap((node) => {
    const wanted = byStart.get(spanOf(node).start)
    return wanted ? [{ node, ...wanted }] : []
  })
}
