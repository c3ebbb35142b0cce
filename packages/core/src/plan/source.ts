/** Reads a plan's file, or a folder of goal files. */
import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs"
import { basename, join } from "node:path"
import * as Effect from "effect/Effect"
import { LIMITS } from "../domain/contract.ts"
import { LoopError, messageOf } from "../domain/errors.ts"
import { decodeText } from "../domain/text.ts"
import { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import { goalIn, placeIn } from "./reading/goal.ts"
import { splitPlan } from "./reading/split.ts"
import type { Split, Task } from "./reading/task.ts"
import type { Plan } from "./state/plan.ts"

export interface Source extends Split, Pick<Plan, "source" | "kind"> {}

const refusal = (message: readonly [string, string], remedy: readonly [string, string]): LoopError =>
  new LoopError({ message: message[0], remedy: remedy[0], ko: { message: message[1], remedy: remedy[1] } })

const reading = <A>(path: string, read: () => A): Effect.Effect<A, LoopError> =>
  Effect.try({
    try: read,
    catch: (cause) =>
      refusal(
        [`${path} cannot be read: ${messageOf(cause)}`, `${path}을(를) 읽을 수 없습니다: ${messageOf(cause)}`],
        ["Give a plan's file, or a folder of goal files.", "계획 파일이나 목표 파일이 든 폴더를 주세요."],
      ),
  })

const textOf = Effect.fnUntraced(function* (path: string): Effect.fn.Return<string, LoopError> {
  const stat = yield* reading(path, () => statSync(path))
  if (!stat.isFile() || stat.size > 4 * LIMITS.goalBytes)
    return yield* refusal(
      [`${path} is not a file of at most 1 MiB.`, `${path}은(는) 1 MiB 이하의 파일이 아닙니다.`],
      ["Save the plan as a file, and split a larger one.", "계획을 파일로 저장하고, 더 크면 나누세요."],
    )
  const bytes = yield* reading(path, () => readFileSync(path))
  return yield* Effect.try({
    try: () => decodeText(bytes),
    catch: () =>
      refusal(
        [`${path} is not UTF-8 text.`, `${path}은(는) UTF-8 텍스트가 아닙니다.`],
        ["Save it as UTF-8 and repeat the command.", "UTF-8로 저장한 뒤 명령을 다시 실행하세요."],
      ),
  })
})

const GOAL_FILE = /^(?!\.|readme\.).*\.(md|markdown|txt)$/is

const goalsIn = Effect.fnUntraced(function* (folder: string): Effect.fn.Return<Split, LoopError> {
  const names = (yield* reading(folder, () => readdirSync(folder))).filter((name) => GOAL_FILE.test(name))
  if (names.length === 0)
    return yield* refusal(
      [`${folder} has no goal file.`, `${folder}에 목표 파일이 없습니다.`],
      ["Write each goal into a .md or .txt file there.", "목표마다 .md나 .txt 파일을 하나씩 그 폴더에 만드세요."],
    )
  const goals: Task[] = []
  for (const name of names.sort(new Intl.Collator("en", { numeric: true }).compare)) {
    const path = join(folder, name)
    const goal = goalIn(yield* textOf(path), name)
    if (goal.goal === "")
      return yield* refusal(
        [`${path} is empty.`, `${path}이(가) 비어 있습니다.`],
        ["Write its goal, or remove it.", "목표를 적거나 파일을 지우세요."],
      )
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
  const [{ site }, { mask }] = [yield* Storage, yield* Redaction]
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
