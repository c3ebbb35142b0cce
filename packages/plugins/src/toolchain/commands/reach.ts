/** What a check's command leads to, as the project was at the start. */
import type { ProgramEffect } from "@hermes-loop/core/plugin/program.ts"

export interface Tool {
  /** The program and its arguments. */
  readonly words: readonly string[]
  readonly does: NonNullable<ProgramEffect["does"]>
  /** Each of its words, read as a path in the project. */
  readonly paths: readonly string[]
  readonly inline: string | undefined
  /** It is part of making the product. */
  readonly building: boolean
}

export interface Reach {
  /** The tools that are finally called. */
  readonly tools: Tool[]
  /** The package scripts and make targets on the way, by the file that defines them. */
  readonly tasks: Map<string, { checking: Set<string>; building: Set<string> }>
  /** Files that it runs as judges of the code, or loads as settings. */
  readonly scripts: Set<string>
  /** Files and folders that the code's output is compared with. */
  readonly expected: Set<string>
  /** Files that it runs as the product. */
  readonly products: Set<string>
  /** Of those, the ones that a shell script reads in. */
  readonly sourced: Set<string>
  /** Files that it runs or compares, and that may be either. */
  readonly undecided: Set<string>
  /** Files and folders that it looks at, with the programs that do. */
  readonly inspected: Map<string, Set<string>>
  /** Files whose content it hands to a program. */
  readonly fed: Set<string>
  /** Files that it sends output to. */
  readonly written: Set<string>
  /** A failing step or package leaves later tests unrun. */
  stopsEarly: boolean
}

export const emptyReach = (): Reach => ({
  tools: [],
  tasks: new Map(),
  scripts: new Set(),
  expected: new Set(),
  products: new Set(),
  sourced: new Set(),
  undecided: new Set(),
  inspected: new Map(),
  fed: new Set(),
  written: new Set(),
  stopsEarly: false,
})

/** Whether `path` or a folder above it is among these. */
export const within = (paths: Pick<ReadonlySet<string>, "has">, path: string): boolean =>
  paths.has(".") || path.split("/").some((_, at, all) => paths.has(all.slice(0, at + 1).join("/")))
