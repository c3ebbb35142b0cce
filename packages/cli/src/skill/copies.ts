/** The installed copies of the skill: where they are, and reading, writing and removing one. */
import { existsSync, lstatSync, mkdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from "node:fs"
import { homedir } from "node:os"
import { dirname, join, resolve } from "node:path"
import { fileError, type StorageError } from "@hermes-loop/core/operations/errors.ts"
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"
import * as Effect from "effect/Effect"
import { stampedLanguage } from "./stamp.ts"

export type Copy = { readonly path: string } & (
  | { readonly state: "missing" }
  | { readonly state: "edited" }
  | { readonly state: "unedited"; readonly text: string; readonly lang: Lang }
)

const SKILL_FILE = "skills/hermes-loop/SKILL.md"

/** Claude Code reads the first. Codex and Gemini CLI read the second, and OpenCode both. */
export const pathsIn = (project: string): string[] =>
  [".claude", ".agents"].map((folder) => join(project, folder, SKILL_FILE))

export const globalPaths = (): string[] =>
  [process.env.CLAUDE_CONFIG_DIR || ".claude", ".agents"].map((folder) => resolve(homedir(), folder, SKILL_FILE))

const onDisk = <A>(work: () => A): Effect.Effect<A, StorageError> => Effect.try({ try: work, catch: fileError })

export const readCopy = (path: string): Effect.Effect<Copy, StorageError> =>
  onDisk((): Copy => {
    if (!existsSync(path)) return { path, state: "missing" }
    // Git may have changed the line endings of a committed copy, which is no edit.
    const text = readFileSync(path, "utf8").replaceAll("\r\n", "\n")
    const lang = stampedLanguage(text)
    return lang ? { path, state: "unedited", text, lang } : { path, state: "edited" }
  })

export const writeCopy = (path: string, text: string): Effect.Effect<void, StorageError> =>
  onDisk(() => {
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, text)
  })

/** Removes the file, and those of its three folders that this leaves empty. Of a linked skill, only the link goes. */
export const removeCopy = Effect.fnUntraced(function* (path: string): Effect.fn.Return<void, StorageError> {
  const own = dirname(path)
  yield* onDisk(() => rmSync(lstatSync(own, { throwIfNoEntry: false })?.isSymbolicLink() ? own : path, { force: true }))
  for (const folder of [own, dirname(own), dirname(dirname(own))]) yield* Effect.ignore(onDisk(() => rmdirSync(folder)))
})
