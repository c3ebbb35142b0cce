/** Whether the skill would work here, for `doctor` and `skill install`. */
import type { StorageError } from "@hermes-loop/core/domain/errors.ts"
import { shellQuote } from "@hermes-loop/core/domain/text.ts"
import * as Effect from "effect/Effect"
import type { Diagnosis } from "../commands/doctor.ts"
import { type Copy, globalPaths, pathsIn, readCopy } from "./copies.ts"
import { renderSkill } from "./render.ts"

/** The skill and its hook call the command by name. */
export const notOnPath = (root: string): { readonly message: string; readonly remedy: string } | undefined =>
  Bun.which("hermes-loop")
    ? undefined
    : {
        message: "The skill calls `hermes-loop`, which is not on PATH.",
        remedy: `Run \`cd ${shellQuote(root)} && bun link\`, and put ~/.bun/bin on PATH.`,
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
  if (copies.length === 0)
    return note(
      "not installed in this project or your home folder",
      "For /hermes-loop in your agent, run `hermes-loop skill install`, unless you use the Claude Code plugin.",
    )
  for (const copy of copies) {
    if (copy.state !== "unedited" || copy.text === (yield* renderSkill(copy.lang))) continue
    const flags = `--lang ${copy.lang}${global.includes(copy) ? " --global" : ""}`
    return note(`${copy.path} is from another version`, `Run \`hermes-loop skill install ${flags}\`.`)
  }
  const missing = notOnPath(root)
  if (missing) return note(missing.message, missing.remedy)
  const detail = copies.map(({ path, state }) => (state === "edited" ? `${path} (edited)` : path)).join(", ")
  return { name: "skill", status: "ok", detail }
})

export const diagnoseSkill = (root: string, project: string): Effect.Effect<Diagnosis> =>
  Effect.catch(diagnose(root, project), ({ message, remedy }) => Effect.succeed(note(message, remedy)))
