/** The code in a Markdown text, for the tests that keep the manual and the skill true. */
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { ROOT } from "./project.ts"

export const readInRepository = (path: string): string => readFileSync(join(ROOT, path), "utf8")

export const blocksOf = (text: string, language: string): string[] =>
  [...text.matchAll(new RegExp(`^( *)\`\`\`${language}\n(.*?)\n *\`\`\``, "gms"))].map(([, margin, block]) =>
    block.slice(margin.length),
  )

export const proseOf = (text: string): string => text.replace(/```.*?```/gs, "")

export const spansOf = (text: string): string[] =>
  [...proseOf(text).matchAll(/`([^`]+)`/g)].map(([, span]) => span.replaceAll("\n", " "))

/** The arguments of a `hermes-loop` call, as a real shell hands them over. */
export const argumentsOf = (call: string): string[] =>
  Bun.spawnSync(["bash", "-c", `hermes-loop() { printf '%s\\0' "$@"; }\n${call}`])
    .stdout.toString()
    .split("\0")
    .slice(0, -1)
