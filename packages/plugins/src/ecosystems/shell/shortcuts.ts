import type { Shortcut } from "@hermes-loop/core/plugin/shortcut.ts"
import { parseShell } from "./parse.ts"

export const shortcuts = (_path: string, text: string): Shortcut[] =>
  parseShell(text)
    .commands.filter(({ words: [program, code = "0"] }) => program === "exit" && code === "0")
    .map(({ node }) => ({ kind: "early-exit", start: node.pos, end: node.end, replacement: "true" }))
