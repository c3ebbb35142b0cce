import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import { messageOf } from "../domain/errors.ts"
import type { Awaitable } from "./exec.ts"
import { whereThrown } from "./stack.ts"

/** What was thrown, and the line of the plugin that threw it. */
export const describeThrown = (cause: unknown): string => {
  const place = whereThrown(cause)
  return place ? `${messageOf(cause)} (${place})` : messageOf(cause)
}

/** Runs a plugin's function. Whatever it throws, rejects or dies with becomes a message. */
export const call = <A>(work: () => Awaitable<A>): Effect.Effect<A, string> =>
  Effect.suspend((): Effect.Effect<A, unknown> => {
    const result = work()
    if (Effect.isEffect(result)) return result as Effect.Effect<A, unknown>
    if (Predicate.hasProperty(result, Symbol.for("effect/Effect")))
      return Effect.fail("an Effect 3 value: use Effect 4")
    return Predicate.isPromiseLike(result)
      ? Effect.promise(() => result as PromiseLike<A>)
      : Effect.succeed(result as A)
  }).pipe(Effect.catchCause((cause) => Effect.fail(describeThrown(Cause.squash(cause)))))

/** A decoding error on one line, field first: `plugins[0].name: Expected string`. */
export const describeIssue = (error: Schema.SchemaError): string => {
  const [problem = "", place] = error.message.split(/\n\s*at /)
  const field = place
    ?.split("\n")[0]
    ?.replace(/\["([^"]*)"\]/g, ".$1")
    .replace(/^\./, "")
  return (field ? `${field}: ` : "") + problem.replace("Expected no excess property", "unknown key")
}

/** Calls a plugin's function and decodes what it gives. */
export const callFor = <A>(schema: Schema.Decoder<A>, work: () => Awaitable<unknown>): Effect.Effect<A, string> =>
  Effect.flatMap(call(work), (value) =>
    Schema.decodeUnknownEffect(schema)(value, { onExcessProperty: "error" }).pipe(
      Effect.mapError((error) => `invalid result: ${describeIssue(error)}`),
    ),
  )
