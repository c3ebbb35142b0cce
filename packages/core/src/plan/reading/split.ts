import * as Result from "effect/Result"
import { LoopError, messageOf } from "../../domain/errors.ts"
import { oneLine } from "../../domain/text.ts"
import { splitMarkdown } from "./markdown.ts"
import { splitStories } from "./stories.ts"
import type { Split } from "./task.ts"

const noTask = (path: string): LoopError =>
  new LoopError({
    message: `${path} has no task.`,
    remedy: "Write each task as a box, `- [ ] …`, outside code fences. For one goal, use `run --goal-file`.",
    ko: {
      message: `${path}에 작업이 없습니다.`,
      remedy: "작업마다 코드 블록 밖에 `- [ ] …` 체크박스를 적으세요. 목표가 하나라면 `run --goal-file`을 쓰세요.",
    },
  })

const notStories = (path: string, cause: unknown): LoopError =>
  new LoopError({
    message: `${path} cannot be read as user stories: ${oneLine(messageOf(cause))}`,
    remedy: 'It needs { "userStories": [{ "title", "acceptanceCriteria", "priority", "passes" }] }.',
    ko: {
      message: `${path} 파일을 사용자 스토리로 읽을 수 없습니다: ${oneLine(messageOf(cause))}`,
      remedy: '{ "userStories": [{ "title", "acceptanceCriteria", "priority", "passes" }] } 형태여야 합니다.',
    },
  })

/** The tasks in the text of the file at `path`. */
export const splitPlan = (text: string, path: string): Result.Result<Split, LoopError> => {
  const name = path.replace(/^.*\/|\.\w+$/g, "")
  return Result.try({
    try: () => (/\.json[c5]?$/i.test(path) ? splitStories(text, name) : splitMarkdown(text, name)),
    catch: (cause) => notStories(path, cause),
  }).pipe(Result.flatMap((split) => (split.tasks.length > 0 ? Result.succeed(split) : Result.fail(noTask(path)))))
}
