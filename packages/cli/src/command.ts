import type { Failure } from "@hermes-loop/core/operations/errors.ts"
import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Flags } from "./args/flags.ts"

export interface Call {
  readonly operands: readonly string[]
  readonly flags: Flags
  /** Where hermes-loop is installed. The bundle runs from a cache folder and cannot tell. */
  readonly root: string
}

export type CommandError = Failure

/** Gives the exit code. */
export type Command = (call: Call) => Effect.Effect<number, CommandError, Scope.Scope>
