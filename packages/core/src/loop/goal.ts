/** A new loop's goal, as text or from a file. */
import { realpathSync, statSync } from "node:fs"
import * as Effect from "effect/Effect"
import { LIMITS } from "../domain/contract.ts"
import { decodeInput } from "../domain/decode.ts"
import { type Failure, LoopError, messageOf, UsageError } from "../domain/errors.ts"
import { Request } from "../domain/requests.ts"
import { goalTooLong } from "../domain/terms.ts"
import { decodeText } from "../domain/text.ts"
import { Storage } from "../services/Storage.ts"
import type { Start } from "./draft.ts"

/** Stops just past the limit, so that an endless input is refused like any other that is too long. */
const readBytes = async (path: string): Promise<Buffer> => {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of (path === "-" ? Bun.stdin : Bun.file(path)).stream()) {
    chunks.push(chunk)
    size += chunk.length
    if (size > LIMITS.goalBytes) break
  }
  return Buffer.concat(chunks)
}

const unreadable = (path: string, cause: string): LoopError =>
  new LoopError({
    message: `--goal-file ${path} cannot be read: ${cause}`,
    remedy: "Give a text file, or - for standard input.",
    ko: {
      message: `--goal-file ${path}을(를) 읽을 수 없습니다: ${cause}`,
      remedy: "텍스트 파일을 주세요. 표준 입력은 -입니다.",
    },
  })

const notUtf8 = (path: string): LoopError =>
  new LoopError({
    message: `--goal-file ${path} is not UTF-8 text. It may be UTF-16, or a legacy encoding such as CP949.`,
    remedy: "Save it as UTF-8 (in Notepad: Save as, Encoding) and repeat the command.",
    ko: {
      message: `--goal-file ${path}은(는) UTF-8 텍스트가 아닙니다. UTF-16이나 CP949 같은 인코딩일 수 있습니다.`,
      remedy: "UTF-8로 저장한 뒤(메모장: 다른 이름으로 저장, 인코딩) 명령을 다시 실행하세요.",
    },
  })

export const readGoalFile = Effect.fnUntraced(function* (path: string): Effect.fn.Return<string, LoopError> {
  const bytes = yield* Effect.tryPromise({
    try: () => readBytes(path),
    catch: (cause) => unreadable(path, messageOf(cause)),
  })
  if (bytes.length > LIMITS.goalBytes) return yield* goalTooLong()
  return yield* Effect.try({ try: () => decodeText(bytes), catch: () => notUtf8(path) })
})

export const NO_GOAL = new UsageError({
  message: "A goal is needed.",
  remedy: 'Give --goal "…" or --goal-file PATH.',
  ko: { message: "목표가 필요합니다.", remedy: '--goal "…"이나 --goal-file PATH를 주세요.' },
})

/** Decodes a request. A goal file gives the title, and its open boxes become conditions. */
export const startFor = Effect.fnUntraced(function* (input: unknown): Effect.fn.Return<Start, Failure, Storage> {
  const { goal, goalFile, ...request } = yield* decodeInput(Request, input)
  if (goalFile === undefined) return goal === undefined ? yield* NO_GOAL : { ...request, goal }
  const text = goal ?? (yield* readGoalFile(goalFile))
  const { goalRequest } = yield* Effect.promise(() => import("../plan/reading/goal.ts"))
  const isFile = goalFile !== "-" && statSync(goalFile, { throwIfNoEntry: false })?.isFile()
  const read = goalRequest(text, isFile ? realpathSync(goalFile) : null, (yield* Storage).site.project)
  const conditions = [...read.conditions, ...(request.conditions ?? [])]
  return { ...request, ...read, title: request.title ?? read.title, conditions }
})
