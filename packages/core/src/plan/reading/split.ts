import * as Result from "effect/Result"
import { LoopError, messageOf } from "../../domain/errors.ts"
import { oneLine } from "../../domain/text.ts"
import { noTask, notStories } from "../../words/errors/plan-file.ts"
import { splitMarkdown } from "./markdown.ts"
import { splitStories } from "./stories.ts"
import type { Split } from "./task.ts"

/** The tasks in the text of the file at `path`. */
export const splitPlan = (text: string, path: string): Result.Result<Split, LoopError> => {
  const name = path.replace(/^.*\/|\.\w+$/g, "")
  return Result.try({
    try: () => (/\.json[c5]?$/i.test(path) ? splitStories(text, name) : splitMarkdown(text, name)),
    catch: (cause) => new LoopError(notStories(path, oneLine(messageOf(cause)))),
  }).pipe(
    Result.flatMap((split) =>
      split.tasks.length > 0 ? Result.succeed(split) : Result.fail(new LoopError(noTask(path))),
    ),
  )
}
