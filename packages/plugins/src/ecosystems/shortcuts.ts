/** What the ecosystems share in looking for shortcuts. */
import type { Shortcut } from "@hermes-loop/core/plugin/shortcut.ts"
import { contentOf } from "../syntax/tokens.ts"
import { all, type Node } from "../syntax/tree.ts"
import { blocksMatching } from "./edits.ts"

export const NOT_WRITTEN = /not.?(yet.?)?implemented|unimplemented|\btodo\b/i

export const stringsIn = (node: Node, ...kinds: readonly string[]): string[] => all(node, ...kinds).map(contentOf)

export const isTestFolder = (path: string): boolean =>
  /(^|\/)(tests?|spec|__tests__|(__)?(fixtures|snapshots)(__)?|testdata)(\/|$)/.test(path)

/** For a language with no syntax tree here. `exit` matches a call that ends the process with success. */
export const exitsMatching = (text: string, exit: RegExp, replacement: string): Shortcut[] =>
  blocksMatching(text, exit).map((block) => ({ kind: "early-exit", ...block, replacement }))
