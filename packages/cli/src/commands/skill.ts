import { LoopError, type StorageError, UsageError } from "@hermes-loop/core/domain/errors.ts"
import { locate } from "@hermes-loop/core/services/project.ts"
import { languageOf } from "@hermes-loop/core/words/messages.ts"
import * as Effect from "effect/Effect"
import type { Command } from "../command.ts"
import { type Copy, globalPaths, pathsIn, readCopy, removeCopy, writeCopy } from "../skill/copies.ts"
import { notOnPath } from "../skill/diagnose.ts"
import { renderSkill } from "../skill/render.ts"
import { type SkillWords, skillWordsFor } from "../skill/words.ts"
import { columns } from "../terminal/layout.ts"
import { complain, hanging, print, printJson } from "../terminal/output.ts"

type Change = Effect.Effect<keyof SkillWords["change"], StorageError>

const install = (copy: Copy, text: string): Change =>
  copy.state === "unedited" && copy.text === text
    ? Effect.succeed("unchanged")
    : Effect.as(writeCopy(copy.path, text), copy.state === "missing" ? "installed" : "updated")

const uninstall = (copy: Copy): Change =>
  copy.state === "missing" ? Effect.succeed("absent") : Effect.as(removeCopy(copy.path), "removed")

export const skill: Command = Effect.fnUntraced(function* ({ operands: [action], flags, root }) {
  if (action !== "install" && action !== "uninstall")
    return yield* new UsageError({
      message: "skill needs install or uninstall.",
      remedy: "Call it as: skill install [--lang en|ko] [--global], or skill uninstall [--global].",
      ko: {
        message: "skill에는 install 또는 uninstall이 필요합니다.",
        remedy: "이렇게 부르세요: skill install [--lang en|ko] [--global] 또는 skill uninstall [--global]",
      },
    })
  if (flags.global && flags.projectDir !== undefined)
    return yield* new UsageError({
      message: "--global and --project-dir name two places.",
      remedy: "Give only one of them.",
      ko: { message: "--global과 --project-dir는 서로 다른 곳을 가리킵니다.", remedy: "둘 중 하나만 쓰세요." },
    })
  const paths = flags.global
    ? globalPaths()
    : pathsIn((yield* locate(flags.projectDir ?? process.cwd(), flags.projectDir !== undefined)).project)
  const copies = yield* Effect.forEach(paths, readCopy)
  const edited = copies.filter(({ state }) => state === "edited").map(({ path }) => path)
  if (edited.length > 0 && !flags.force)
    return yield* new LoopError({
      message: `Nothing was changed, because of edits in ${edited.join(" and ")}.`,
      remedy: `Save what you want to keep, then add --force to ${action === "install" ? "replace" : "remove"} the skill.`,
      ko: {
        message: `수정한 내용이 있어 아무것도 바꾸지 않았습니다: ${edited.join(", ")}`,
        remedy: `남길 내용을 따로 저장한 뒤 --force를 붙여 스킬을 ${action === "install" ? "교체" : "삭제"}하세요.`,
      },
    })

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
