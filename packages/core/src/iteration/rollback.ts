/** `--rollback`: an iteration that made the evidence worse is set aside, and its ticks go back with its content. */
import * as Effect from "effect/Effect"
import type { Loop } from "../domain/loop.ts"
import { sentencesOf } from "../domain/remark.ts"
import { type Content, Git } from "../services/Git.ts"
import type { Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import type { Assessed } from "./assess.ts"

export const rollBack = Effect.fnUntraced(function* (
  loop: Loop,
  assessed: Assessed,
  content: Content,
): Steps<Assessed, Git | Redaction> {
  const git = yield* Git
  const { mask } = yield* Redaction
  const { iteration } = assessed
  const isWanted = loop.driving && loop.driver?.rollback && !iteration.grade && iteration.verdict !== "blocked"
  const setAside = isWanted ? yield* git.setAside(loop, content) : undefined
  if (!setAside) return assessed
  // Nothing tells a person's change in the loop's folder from the agent's, so all that was taken back is named.
  const said = sentencesOf(
    [
      { kind: "rolledBack", about: loop.origin.git ? setAside.paths : [], ref: setAside.ref },
      { kind: "rolledBackCommits", about: setAside.commits },
      { kind: "rolledBackLater", about: setAside.later },
    ],
    loop.contract.lang,
  )
  const notes = [...iteration.notes, ...said.map(mask)]
  const movement = iteration.movement === "idle" ? "idle" : "busy"
  return {
    conditions: loop.conditions,
    iteration: { ...iteration, setAside: setAside.ref, ticked: [], movement, notes },
  } satisfies Assessed
})
