import type { ChangeSet } from "@hermes-loop/core/plugin/change-set.ts"
import { withBuiltIn } from "../../src/ecosystems/index.ts"
import { languagesOf } from "../../src/toolchain/languages.ts"
import { projectOf } from "../../src/toolchain/project.ts"

export type Files = Record<string, string>

/** The change from `start` that `edits` make. A null deletes a file. */
export const changeSet = (
  start: Files,
  edits: Record<string, string | null> = {},
  commands: string[] = [],
): ChangeSet => ({
  changes: Object.entries(edits).map(([path, text]) => ({
    path,
    kind: text === null ? "deleted" : path in start ? "modified" : "added",
  })),
  commands,
  testFiles: new Set(),
  before: (path) => start[path],
  after: (path) => (path in edits ? (edits[path] ?? undefined) : start[path]),
  newlyMentions: (text) =>
    Object.entries(edits).some(([path, now]) => now?.includes(text) && !start[path]?.includes(text)),
  startingPaths: () => new Set(Object.keys(start)),
  mentioning: (text) => Object.keys(start).filter((path) => start[path].includes(text)),
})

export const languages = languagesOf(withBuiltIn())

export const project = (...args: Parameters<typeof changeSet>) => projectOf(changeSet(...args), languages)

export const scripts = (table: Files): Files => ({ "package.json": JSON.stringify({ scripts: table }) })
