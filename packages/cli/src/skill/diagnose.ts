/** Whether the skill would work here, for `doctor` and `skill install`. */

import type { Diagnosis } from "@hermes-loop/core/operations/doctor.ts"
import type { Explanation, StorageError } from "@hermes-loop/core/operations/errors.ts"
import { shellQuote } from "@hermes-loop/core/operations/text.ts"
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"
import * as Effect from "effect/Effect"
import { language } from "../terminal/language.ts"
import { skillWordsFor } from "../words/skill.ts"
import { type Copy, globalPaths, pathsIn, readCopy } from "./copies.ts"
import { renderSkill } from "./render.ts"

/** The skill and its hook call the command by name. */
export const notOnPath = (root: string, lang: Lang): Explanation | undefined => {
  const say = skillWordsFor(lang)
  return Bun.which("hermes-loop") ? undefined : { message: say.notOnPath, remedy: say.link(shellQuote(root)) }
}

const note = (detail: string, remedy: string): Diagnosis => ({ name: "skill", status: "note", detail, remedy })

const isPresent = (copy: Copy): boolean => copy.state !== "missing"

const diagnose = Effect.fnUntraced(function* (
  root: string,
  project: string,
): Effect.fn.Return<Diagnosis, StorageError> {
  const [local, global] = yield* Effect.all([
    Effect.forEach(pathsIn(project), readCopy),
    Effect.forEach(globalPaths(), readCopy),
  ])
  const copies = [...local, ...global].filter(isPresent)
  const say = skillWordsFor(language())
  if (copies.length === 0) return note(say.notInstalled, say.install)
  for (const copy of copies) {
    if (copy.state !== "unedited" || copy.text === (yield* renderSkill(copy.lang))) continue
    const flags = `--lang ${copy.lang}${global.includes(copy) ? " --global" : ""}`
    return note(say.outdated(copy.path), say.run(`hermes-loop skill install ${flags}`))
  }
  const missing = notOnPath(root, language())
  if (missing) return note(missing.message, missing.remedy)
  const detail = copies.map(({ path, state }) => (state === "edited" ? `${path} (${say.edited})` : path)).join(", ")
  return { name: "skill", status: "ok", detail }
})

export const diagnoseSkill = (root: string, project: string): Effect.Effect<Diagnosis> =>
  Effect.catch(diagnose(root, project), ({ message, remedy }) => Effect.succeed(note(message, remedy)))
