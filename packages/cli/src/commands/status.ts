import { languageOf } from "@hermes-loop/core/domain/messages.ts"
import { fit } from "@hermes-loop/core/domain/text.ts"
import { stateOf } from "@hermes-loop/core/domain/view.ts"
import { describe } from "@hermes-loop/core/services/describe.ts"
import { Storage } from "@hermes-loop/core/services/Storage.ts"
import type { Flags } from "../args/flags.ts"
import type { Command } from "../command.ts"
import { findLoop, type InProject, inProject } from "../project.ts"
import { clock, columns } from "../terminal/layout.ts"
import { isTerminal, painterFor, print, printJson } from "../terminal/output.ts"
import { overview } from "../terminal/summary.ts"
import { wordsFor } from "../terminal/words.ts"

const LISTED = 20

function* list({ all, json }: Flags): InProject<void> {
  const storage = yield* Storage
  const latest = yield* storage.list({ limit: all || json ? undefined : LISTED + 1 })
  const unfinished = all || json ? [] : yield* storage.list({ unfinished: true })
  const shown = all || json ? latest : latest.slice(0, LISTED)
  const loops = [...shown, ...unfinished.filter(({ id }) => !shown.some((loop) => loop.id === id))].map(
    ({ id, title, phase, folder, git, finishReason, proof, iterations, maxIter, updatedAt }) => {
      const state = stateOf(phase, () => storage.isHeld(folder))
      return {
        id,
        title,
        state,
        finishReason,
        proof,
        branch: git ? `loop/${id}` : null,
        iterationCount: iterations,
        maxIter,
        updatedAt,
      }
    },
  )
  if (json) return printJson(loops)

  const [words, paint] = [wordsFor(languageOf("", process.env)), painterFor(1)]
  if (loops.length === 0) return print(words.noLoops)
  const rows = loops.map(({ id, title, state, finishReason, proof, iterationCount, maxIter, updatedAt }) => {
    const colour = finishReason === "goal-met" ? "green" : finishReason || state === "interrupted" ? "yellow" : "cyan"
    return [
      id,
      paint(colour, proof ? `${finishReason} (${proof})` : (finishReason ?? state)),
      `${iterationCount}/${maxIter}`,
      clock(updatedAt).slice(5),
      title,
    ]
  })
  const width = isTerminal(1) ? process.stdout.columns : Number.POSITIVE_INFINITY
  print(
    columns([words.headings.map((heading) => paint("dim", heading)), ...rows])
      .map((line) => fit(line, width))
      .join("\n"),
  )
  if (latest.length > shown.length) print(paint("dim", words.olderLoops))
}

export const status: Command = inProject(function* ({ operands: [id], flags }) {
  const view = id === undefined ? undefined : yield* describe(yield* findLoop(id))
  if (!view) yield* list(flags)
  else if (flags.json) printJson(view)
  else print(overview(view, painterFor(1)).join("\n"))
  return 0
})
