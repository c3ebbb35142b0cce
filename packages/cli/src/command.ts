import type { Failure } from "@hermes-loop/core/domain/errors.ts"
import * as Data from "effect/Data"
import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Flags } from "./args/flags.ts"

export class UsageError extends Data.TaggedError("UsageError")<{ readonly message: string; readonly remedy: string }> {}

export interface Call {
  readonly operands: readonly string[]
  readonly flags: Flags
  /** Where hermes-loop is installed. The bundle runs from a cache folder and cannot tell. */
  readonly root: string
}

export type CommandError = Failure | UsageError

/** Gives the exit code. */
export type Command = (call: Call) => Effect.Effect<number, CommandError, Scope.Scope>
