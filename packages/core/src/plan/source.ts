/** Reads a plan's file, or a folder of goal files. */

import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs"
import { basename, join } from "node:path"
import * as Effect from "effect/Effect"
import { LIMITS } from "../domain/contract.ts"
import { LoopError, messageOf } from "../domain/errors.ts"
import { decodeText } from "../domain/text.ts"
import type { PlanFile, PlanReader } from "../plugin/plan-reader.ts"
import { Registry } from "../plugin/Registry.ts"
import { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import { emptyGoal, noGoalFile, notASmallFile, notUtf8, unreadable } from "../words/errors/plan-file.ts"
import { goalIn, placeIn } from "./reading/goal.ts"
import { splitFolder, splitPlan } from "./reading/split.ts"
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

const goalsIn = Effect.fnUntraced(function* (
  folder: string,
  readers: readonly PlanReader[],
): Effect.fn.Return<Split, LoopError> {
  const names = (yield* reading(folder, () => readdirSync(folder))).filter((name) => GOAL_FILE.test(name))
  if (names.length === 0) return yield* new LoopError(noGoalFile(folder))
  const files: PlanFile[] = []
  for (const name of names.sort(new Intl.Collator("en", { numeric: true }).compare)) {
    const path = join(folder, name)
    const text = yield* textOf(path)
    if (goalIn(text).goal === "") return yield* new LoopError(emptyGoal(path))
    files.push({ path, text })
  }
  return yield* Effect.fromResult(splitFolder(basename(realpathSync(folder)), files, readers))
})

/** How a stored plan knows the file or folder at `path`. */
export const sourceAt = Effect.fnUntraced(function* (path: string): Effect.fn.Return<string, LoopError, Storage> {
  const { site } = yield* Storage
  return placeIn(site.project, yield* reading(path, () => realpathSync(path)))
})

export const readSource = Effect.fnUntraced(function* (
  path: string,
): Effect.fn.Return<Source, LoopError, Redaction | Registry | Storage> {
  const { mask } = yield* Redaction
  const { plans: readers } = yield* Registry
  const source = yield* sourceAt(path)
  const isFolder = statSync(path).isDirectory()
  const { title, text, verify, final, background, unread, tasks } = isFolder
    ? yield* goalsIn(path, readers)
    : yield* Effect.fromResult(splitPlan({ path, text: yield* textOf(path) }, readers))
  // Goals that need each other must build on each other, as the tasks of a file do.
  const areApart = isFolder && tasks.every(({ done, dependsOn }) => done || dependsOn?.length === 0)
  // Commands are kept as typed, here as everywhere: a masked one would not run.
  const masked = (task: Task): Task => ({
    ...task,
    title: mask(task.title),
    goal: mask(task.goal),
    manual: task.manual.map(mask),
    conditions: task.conditions.map(({ text, done }) => ({ text: text.replace(/^.*?(?=\s::\s|$)/, mask), done })),
  })
  return {
    source,
    kind: areApart ? "folder" : "file",
    title: mask(title),
    text: mask(text),
    verify,
    final,
    background: background.map(mask),
    unread: unread.map(mask),
    tasks: tasks.map(masked),
  }
})
