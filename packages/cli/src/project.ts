/** Gives a command the store of the project that it is about. It loads no plugin. */
import { type Found, langOf } from "@hermes-loop/core/operations/find.ts"
import { locate, type Project, projectLayer } from "@hermes-loop/core/operations/project.ts"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Call, Command, CommandError } from "./command.ts"
import { useLanguage } from "./terminal/language.ts"

export type InProject<A> = Effect.fn.Return<A, CommandError, Project | Scope.Scope>

export const inProject =
  (body: (call: Call) => InProject<number>): Command =>
  (call) =>
    Effect.flatMap(locate(call.flags.projectDir ?? process.cwd(), call.flags.projectDir !== undefined), (site) =>
      Effect.provide(Effect.scoped(Effect.gen(() => body(call))), projectLayer(site)),
    )

/** Finds a loop or a plan, and from there on speaks its language. */
export const inItsLanguage = <A extends Found, E, R>(finding: Effect.Effect<A, E, R>): Effect.Effect<A, E, R> =>
  Effect.tap(finding, (found) => Effect.sync(() => useLanguage(langOf(found))))
