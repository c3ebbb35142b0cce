/**
 * Does what the person chose on the page, by running the command that they would have typed. So it is judged by the same
 * operation, and no project's config or plugin is ever loaded into the server.
 */
import type { Failure } from "@hermes-loop/core/operations/errors.ts"
import { currentSite } from "@hermes-loop/core/operations/project.ts"
import type { Watcher, Watching } from "@hermes-loop/core/operations/watch.ts"
import type { Choice } from "@hermes-loop/core/plugin/live.ts"
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"

export const Chosen = Schema.Struct({
  name: Schema.String,
  shown: Schema.String,
  note: Schema.String.check(Schema.isPattern(/^[^\0]*$/)),
})
export type Chosen = typeof Chosen.Type

export type Acted =
  | { readonly result: "done" | "outdated" | "needsNote" }
  /** With what the command said. */
  | { readonly result: "failed"; readonly text: string }

/** The command's name, its flags, and what follows the ID. */
const commandFor = (
  { name, flags, shown, needsNote }: Choice,
  note: string,
  isHeadless: boolean,
): [string[], string[]] => {
  if (name === "approve") return [["approve", `--digest=${shown}`], []]
  if (name === "steer") return [["steer"], [note]]
  if (name === "stop") return [["stop"], []]
  if (name === "stop-later") return [["stop", "--after-iteration"], []]
  return [["resume", ...flags, ...(needsNote ? [`--note=${note}`] : []), ...(isHeadless ? ["--detach"] : [])], []]
}

/** 1 is an error and 2 a wrong call. Higher codes tell how the loop stopped. */
const FAILED = [1, 2]

export const act = Effect.fnUntraced(function* (
  root: string,
  watcher: Watcher,
  id: string,
  { name, shown, note }: Chosen,
): Effect.fn.Return<Acted, Failure, Watching> {
  const { project } = yield* currentSite
  const { choices, isHeadless, answerTo } = yield* watcher.offerFor(id)
  const choice = choices.find((one) => one.name === name && one.shown === shown)
  if (!choice) return { result: "outdated" }
  if (choice.needsNote && note.trim() === "") return { result: "needsNote" }

  const [command, rest] = commandFor(choice, note, isHeadless)
  const target = choice.name === "answer" ? answerTo : id
  const argv = [
    `${root}/packages/cli/bin/hermes-loop.js`,
    ...command,
    `--project-dir=${project}`,
    "--",
    target,
    ...rest,
  ]
  // In a session of its own, so that ending the server does not cut it short.
  const child = Bun.spawn(argv, { cwd: project, stdio: ["ignore", "ignore", "pipe"], detached: true })
  const [said, code] = yield* Effect.promise(() => Promise.all([child.stderr.text(), child.exited]))
  return child.signalCode || FAILED.includes(code) ? { result: "failed", text: said.trim() } : { result: "done" }
})
