/** Keeps what an agent printed in one call, for the loop's log. */
import { appendFileSync } from "node:fs"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Loop } from "../../domain/loop.ts"
import { clipMiddle, indent } from "../../domain/text.ts"
import { logFileOf } from "../describe.ts"
import { Redaction } from "../Redaction.ts"
import { Storage } from "../Storage.ts"

const MOST_HELD = 256 * 1024
const MOST_LOGGED = 64 * 1024

export interface AgentOutput {
  readonly add: (text: string) => void
  /** Unmasked. Of a long output, the end. */
  readonly text: () => string
}

/** It is logged when the scope ends, all at once, since a secret of several lines can only be masked whole. */
export const outputFor = Effect.fnUntraced(function* (
  loop: Loop,
): Effect.fn.Return<AgentOutput, never, Storage | Redaction | Scope.Scope> {
  const storage = yield* Storage
  const file = logFileOf(storage, loop.id)
  const { mask } = yield* Redaction
  let held = ""
  yield* Effect.addFinalizer(() => {
    const text = clipMiddle(mask(held).trim(), MOST_LOGGED)
    // The bar keeps the agent's lines apart from the loop's own. A full disk is reported by the store.
    return text ? Effect.ignore(Effect.try(() => appendFileSync(file, `${indent(text, "  │ ")}\n`))) : Effect.void
  })
  return {
    add: (text) => {
      held += `${text}\n`
      if (held.length > 2 * MOST_HELD) held = held.slice(-MOST_HELD).replace(/^\S*/, "…")
    },
    text: () => held,
  }
})
