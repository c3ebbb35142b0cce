import { LoopError, type StorageError, UsageError } from "@hermes-loop/core/operations/errors.ts"
import { locate } from "@hermes-loop/core/operations/project.ts"
import { languageOf } from "@hermes-loop/core/operations/text.ts"
import * as Effect from "effect/Effect"
import type { Command } from "../command.ts"
import { type Copy, globalPaths, pathsIn, readCopy, removeCopy, writeCopy } from "../skill/copies.ts"
import { notOnPath } from "../skill/diagnose.ts"
import { renderSkill } from "../skill/render.ts"
import { columns } from "../terminal/layout.ts"
import { complain, hanging, print, printJson } from "../terminal/output.ts"
import { skillNeedsAction, skillWasEdited, twoPlaces } from "../words/errors/usage.ts"
import { type SkillWords, skillWordsFor } from "../words/skill.ts"

type Change = Effect.Effect<keyof SkillWords["change"], StorageError>

const install = (copy: Copy, text: string): Change =>
  copy.state === "unedited" && copy.text === text
    ? Effect.succeed("unchanged")
    : Effect.as(writeCopy(copy.path, text), copy.state === "missing" ? "installed" : "updated")

const uninstall = (copy: Copy): Change =>
  copy.state === "missing" ? Effect.succeed("absent") : Effect.as(removeCopy(copy.path), "removed")

export const skill: Command = Effect.fnUntraced(function* ({ operands: [action], flags, root }) {
  if (action !== "install" && action !== "uninstall") return yield* new UsageError(skillNeedsAction())
  if (flags.global && flags.projectDir !== undefined) return yield* new UsageError(twoPlaces())
  const paths = flags.global
    ? globalPaths()
    : pathsIn((yield* locate(flags.projectDir ?? process.cwd(), flags.projectDir !== undefined)).project)
  const copies = yield* Effect.forEach(paths, readCopy)
  const edited = copies.filter(({ state }) => state === "edited").map(({ path }) => path)
  if (edited.length > 0 && !flags.force) return yield* new LoopError(skillWasEdited(edited, action))

  const lang = flags.lang ?? languageOf("", process.env)
  const text = action === "install" ? yield* renderSkill(lang) : undefined
  const files = yield* Effect.forEach(copies, (copy) =>
    Effect.map(text ? install(copy, text) : uninstall(copy), (change) => ({ path: copy.path, change })),
  )

  const words = skillWordsFor(lang)
  const rows = columns(files.map(({ path, change }) => [words.change[change], hanging(path)]))
  if (flags.json) printJson({ files })
  else print([...rows, ...(text ? [words.howToStart, words.inCodex] : [])].join("\n"))
  const missing = text && notOnPath(root, lang)
  if (missing) complain("warning", missing)
  return 0
})
