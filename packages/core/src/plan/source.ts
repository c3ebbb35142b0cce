/** Reads a plan's file, or a folder of goal files. */

import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs"
import { basename, join } from "node:path"
import * as Effect from "effect/Effect"
import { LIMITS } from "../domain/contract.ts"
import { LoopError, messageOf } from "../domain/errors.ts"
import { decodeText } from "../domain/text.ts"
import { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import { emptyGoal, noGoalFile, notASmallFile, notUtf8, unreadable } from "../words/errors/plan-file.ts"
import { goalIn, placeIn } from "./reading/goal.ts"
import { splitPlan } from "./reading/split.ts"
import type { Split, Task } from "./reading/task.ts"
import type { Plan } from "./state/plan.ts"

export interface Source extends Split, Pick<Plan, "source" | "kind"> {}

const reading = <A>(path: string, read: () => A): Effect.Effect<A, LoopError> =>
  Effect.try({ try: read, catch: (cause) => new LoopError(unreadable(path, messageOf(cause))) })

const textOf = Effect.fnUntraced(function* (path: string): Effect.fn.Return<string, LoopError> {
  const stat = yield* reading(path, () => statSync(path))
  if (!stat.isFile() || stat.size > 4 * LIMITS.goalBytes) return yield* new LoopError(notASmallFile(path))
  const bytes = yield* reading(path, () => readFileSync(path))
  return yield* Effect.try({ try: () => decodeText(bytes), catch: () => new LoopError(notUtf8(path)) })
})

const GOAL_FILE = /^(?!\.|readme\.).*\.(md|markdown|txt)$/is

const goalsIn = Effect.fnUntraced(function* (folder: string): Effect.fn.Return<Split, LoopError> {
  const names = (yield* reading(folder, () => readdirSync(folder))).filter((name) => GOAL_FILE.test(name))
  if (names.length === 0) return yield* new LoopError(noGoalFile(folder))
  const goals: Task[] = []
  for (const name of names.sort(new Intl.Collator("en", { numeric: true }).compare)) {
    const path = join(folder, name)
    const goal = goalIn(yield* textOf(path), name)
    if (goal.goal === "") return yield* new LoopError(emptyGoal(path))
    goals.push(goal)
  }
  return {
    title: basename(realpathSync(folder)),
    text: goals.map(({ title }) => title).join("\n"),
    verify: [],
    tasks: goals,
  }
})

export const readSource = Effect.fnUntraced(function* (
  path: string,
): Effect.fn.Return<Source, LoopError, Redaction | Storage> {
  const { site } = yield* Storage
  const { mask } = yield* Redaction
  const real = yield* reading(path, () => realpathSync(path))
  const kind = statSync(real).isDirectory() ? "folder" : "file"
  const { title, text, verify, tasks }: Split =
    kind === "folder" ? yield* goalsIn(path) : yield* Effect.fromResult(splitPlan(yield* textOf(path), path))
  // Commands are kept as typed, here as everywhere: a masked one would not run.
  const masked = (task: Task): Task => ({
    ...task,
    title: mask(task.title),
    goal: mask(task.goal),
    conditions: task.conditions.map(({ text, done }) => ({ text: text.replace(/^.*?(?=\s::\s|$)/, mask), done })),
  })
  return {
    source: placeIn(site.project, real),
    kind,
    title: mask(title),
    text: mask(text),
    verify,
    tasks: tasks.map(masked),
  }
})
