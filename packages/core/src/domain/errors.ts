import * as Data from "effect/Data"
import type { Lang } from "../plugin/exec.ts"
import { fileFailed } from "../words/errors/files.ts"

/** Every expected failure says what is wrong and what to do about it. */
export interface Explanation {
  readonly message: string
  readonly remedy: string
}

/** A failure may come before any loop has a language, so it carries both. The sentences are in words/errors/. */
export interface Explained extends Explanation {
  readonly ko: Explanation
}

export const inLanguage = (failure: Explained, lang: Lang): Explanation => (lang === "ko" ? failure.ko : failure)

export class StorageError extends Data.TaggedError("StorageError")<Explained> {}
export class GitError extends Data.TaggedError("GitError")<Explained> {}
export class PluginError extends Data.TaggedError("PluginError")<Explained> {}
export class ReportError extends Data.TaggedError("ReportError")<Explained> {}
/** The request does not fit the loop or the project as they are. */
export class LoopError extends Data.TaggedError("LoopError")<Explained> {}
/** The call itself is wrong, whatever state the project is in. */
export class UsageError extends Data.TaggedError("UsageError")<Explained> {}

export type Failure = StorageError | GitError | PluginError | ReportError | LoopError | UsageError

export const messageOf = (cause: unknown): string => {
  if (cause instanceof AggregateError && cause.errors.length > 0) return cause.errors.map(messageOf).join("; ")
  if (typeof cause === "object" && cause !== null && "message" in cause && cause.message) return String(cause.message)
  return typeof cause === "string" ? cause : Bun.inspect(cause)
}

export const isDiskFull = (message: string): boolean => /ENOSPC|EDQUOT|disk is full|No space left/i.test(message)

export const fileError = (cause: unknown): StorageError => {
  const inner = cause instanceof Error && cause.cause !== undefined ? ` (${messageOf(cause.cause)})` : ""
  const message = messageOf(cause) + inner
  return new StorageError(fileFailed(message, isDiskFull(message)))
}
