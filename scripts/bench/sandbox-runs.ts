/** Prints the median milliseconds of a session that runs `true`, in the sandbox and outside it, measured in turns. */
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { type Session, Shell } from "../../packages/core/src/services/Shell.ts"
import type { SandboxPolicy } from "../../packages/core/src/services/sandbox/policy.ts"
import { median } from "./measure.ts"

const ROUNDS = 21
const cwd = process.cwd()
const sandbox: SandboxPolicy = { writable: [cwd], elsewhere: "thrown-away", network: "closed" }

const timeOf = Effect.fnUntraced(function* (session: Effect.Effect<Session, unknown, Scope.Scope>) {
  const began = performance.now()
  yield* Effect.scoped(Effect.flatMap(session, ({ exec }) => Effect.promise(() => exec("true"))))
  return performance.now() - began
})

await Effect.gen(function* () {
  const shell = yield* Shell
  const inside: number[] = []
  const outside: number[] = []
  for (let round = 0; round < ROUNDS; round++) {
    inside.push(yield* timeOf(shell.session({ cwd }, { sandbox })))
    outside.push(yield* timeOf(shell.session({ cwd })))
  }
  console.log(JSON.stringify([median(inside), median(outside)]))
}).pipe(Effect.provide(Shell.layer), Effect.runPromise)
