import type { CheckContext } from "./check-context.ts"
import type { Awaitable } from "./exec.ts"

export interface Examined {
  /** For the person, at the start: where the goal is open to two readings, and what no test can decide. */
  readonly notes?: readonly string[]
  /** Why it could not write the exam. */
  readonly failure?: string
}

/** Writes tests that the agent does not see. They run at each claim, and one that fails refuses it. */
export interface Examiner {
  readonly name: string
  /** Called once a loop. `ctx.cwd` is a throwaway checkout of the starting code, and the new files there are the exam. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a function with no return statement must fit.
  readonly write: (ctx: CheckContext) => Awaitable<Examined | void>
}
