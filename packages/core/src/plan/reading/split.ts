/** A plan's text as tasks, by the first reader that knows its format. Markdown is what is left. */
import * as Result from "effect/Result"
import * as Schema from "effect/Schema"
import { type Explained, LoopError, messageOf } from "../../domain/errors.ts"
import { oneLine, plain } from "../../domain/text.ts"
import { describeIssue } from "../../plugin/call.ts"
import type { PlanContent, PlanFile, PlannedTask, PlanReader } from "../../plugin/plan-reader.ts"
import { PlanContentSchema } from "../../plugin/plan-schema.ts"
import { brokenFormat, inDoubt, noTask, unknownFormat } from "../../words/errors/plan-file.ts"
import { goalIn } from "./goal.ts"
import { readMarkdown } from "./markdown.ts"
import { inOrder, type Unordered } from "./order.ts"
import { kindOf, ownerOf, stepsOf } from "./steps.ts"
import type { Split } from "./task.ts"

type Read<A> = Result.Result<A, Explained>

const causeOf = (error: unknown): string =>
  oneLine(Schema.isSchemaError(error) ? describeIssue(error) : messageOf(error))

const byReaders = (readers: readonly PlanReader[], { path, text }: PlanFile): Read<PlanContent | undefined> => {
  const file = { path, text: text.replace(/^\ufeff/, "") }
  for (const { name, read } of readers) {
    try {
      const content = read(file)
      if (content !== undefined)
        return Result.succeed(Schema.decodeSync(PlanContentSchema)(content, { onExcessProperty: "error" }))
    } catch (error) {
      return Result.fail(
        brokenFormat(path, error instanceof SyntaxError ? causeOf(error) : `${causeOf(error)} (${name})`),
      )
    }
  }
  return Result.succeed(undefined)
}

const asMarkdown = ({ path, text }: PlanFile, name: string, readers: readonly PlanReader[]): Read<PlanContent> => {
  if (/\.(json[c5]?|ya?ml|toml)$/i.test(path))
    return Result.fail(
      unknownFormat(
        path,
        readers.map((reader) => reader.name),
      ),
    )
  const read = readMarkdown(text, name)
  return "doubt" in read ? Result.fail(inDoubt(path, read.doubt)) : Result.succeed(read)
}

const taskOf = (planned: PlannedTask, file: string | null): Unordered => {
  const title = oneLine(planned.title)
  const goal = plain(planned.goal ?? "").trim() || title
  const boxes = planned.conditions?.map((one) => ({
    text: oneLine(typeof one === "string" ? one : one.text),
    done: typeof one === "string" ? planned.done === true : one.done,
    optional: false,
  }))
  const steps = stepsOf(boxes?.filter(({ text }) => text) ?? goalIn(goal).boxes)
  const done = planned.done ?? steps.done
  const manual = [...steps.manual, ...(planned.manual ?? []).map(oneLine)]
  const kind = planned.byPerson ? "manual" : kindOf(title, goal, steps.conditions)
  return {
    id: planned.id,
    dependsOn: planned.dependsOn,
    title,
    goal,
    conditions: steps.conditions,
    done,
    file,
    kind,
    manual: kind === "manual" && !done && manual.length === 0 ? [title] : manual,
  }
}

const splitFile = (file: PlanFile, readers: readonly PlanReader[]): Read<Split> =>
  Result.gen(function* () {
    const name = file.path.replace(/^.*\/|\.\w+$/g, "")
    const content = (yield* byReaders(readers, file)) ?? (yield* asMarkdown(file, name, readers))
    if (content.tasks.length === 0) return yield* Result.fail(noTask(file.path))
    const all = content.tasks.map((task) => taskOf(task, null))
    // The loop commits each task, so one that only says "Commit" is done with the others.
    const withoutCommits = all.map((task) =>
      task.conditions.length === 0 && ownerOf(task.title) === "loop" ? { ...task, done: true } : task,
    )
    const tasks = yield* inOrder(withoutCommits, true)
    const title = oneLine(content.title ?? "") || name
    const { verify = [], final = [], background = [], unread = [] } = content
    const text = plain(content.text ?? [`# ${title}`, ...tasks.map(({ goal }) => goal)].join("\n\n"))
    return { title, text, verify, final, background: background.map(oneLine), unread: unread.map(oneLine), tasks }
  })

export const splitPlan = (file: PlanFile, readers: readonly PlanReader[]): Result.Result<Split, LoopError> =>
  Result.mapError(splitFile(file, readers), (why) => new LoopError(why))

const goalsOf = (files: readonly PlanFile[], readers: readonly PlanReader[]): Read<Split["tasks"]> =>
  Result.gen(function* () {
    const goals: Unordered[] = []
    for (const file of files) {
      const name = file.path.replace(/^.*\//, "")
      const [only, ...more] = (yield* byReaders(readers, file))?.tasks ?? []
      const { title, goal, isFinished } = goalIn(file.text)
      goals.push(taskOf(only && more.length === 0 ? only : { title, goal, done: isFinished || undefined }, name))
    }
    return yield* inOrder(goals, false)
  })

/** Each file of a folder is one task. */
export const splitFolder = (
  title: string,
  files: readonly PlanFile[],
  readers: readonly PlanReader[],
): Result.Result<Split, LoopError> =>
  Result.mapBoth(goalsOf(files, readers), {
    onFailure: (why) => new LoopError(why),
    onSuccess: (tasks) => ({
      title,
      text: tasks.map((task) => task.title).join("\n"),
      verify: [],
      final: [],
      background: [],
      unread: [],
      tasks,
    }),
  })
