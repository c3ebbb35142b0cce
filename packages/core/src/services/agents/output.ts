/** Passes what an agent prints to the loop's log and its observers as it comes, masked and bounded. */
import { appendFileSync } from "node:fs"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Loop } from "../../domain/loop.ts"
import { byteLength, clip, clipMiddle, indent } from "../../domain/text.ts"
import { Registry } from "../../plugin/Registry.ts"
import { logFileOf } from "../describe.ts"
import { onClose } from "../on-close.ts"
import { Redaction } from "../Redaction.ts"
import { Storage } from "../Storage.ts"

const MOST_HELD = 256 * 1024
/** A call may log this much at once, and as much again at its end. In between it earns room by the second. */
const BURST_BYTES = 32 * 1024
const BYTES_A_SECOND = 1024
const FLUSH_MS = 150
/** No key is longer, so text that still looks like the middle of one is not waited for. */
const LONGEST_SECRET = 32 * 1024
const TOLD = { lines: 12, bytesEach: 300 } as const

export interface AgentOutput {
  readonly add: (text: string) => void
  /** Unmasked. Of a long output, the end. */
  readonly text: () => string
}

const endOf = (text: string): string =>
  text.length > 2 * MOST_HELD ? text.slice(-MOST_HELD).replace(/^\S*/, "…") : text

const lastLinesOf = (text: string): string =>
  text
    .split("\n")
    .filter((line) => line.trim() !== "")
    .slice(-TOLD.lines)
    .map((line) => clip(line, TOLD.bytesEach))
    .join("\n")

export const outputFor = Effect.fnUntraced(function* (
  loop: Loop,
): Effect.fn.Return<AgentOutput, never, Storage | Redaction | Registry | Scope.Scope> {
  const storage = yield* Storage
  const registry = yield* Registry
  const { mask, endsInSecret } = yield* Redaction
  const file = logFileOf(storage, loop.id)
  let all = ""
  let unlogged = ""
  let room = BURST_BYTES
  let timer: Timer | undefined
  let countedAt = performance.now()

  const flush = (bytes: number): Effect.Effect<void> => {
    const masked = mask(unlogged).trimEnd()
    unlogged = ""
    if (!masked) return Effect.void
    // The bar keeps the agent's lines apart from the loop's own.
    const lines = `${clipMiddle(indent(masked, "  │ "), bytes).replace(/\n…\n(?: {2}│ )?/, "\n  │ …\n  │ ")}\n`
    room -= byteLength(lines)
    // A full disk is reported by the store.
    const logging = Effect.ignore(Effect.try(() => appendFileSync(file, lines)))
    return Effect.andThen(logging, registry.emit(loop, { type: "output", text: lastLinesOf(masked) }))
  }

  const flushIfDue = (): void => {
    timer = undefined
    const now = performance.now()
    room = Math.min(BURST_BYTES, room + ((now - countedAt) / 1000) * BYTES_A_SECOND)
    countedAt = now
    // A secret of several lines can only be masked whole.
    if (unlogged.length < LONGEST_SECRET && endsInSecret(unlogged)) return
    if (room < Math.min(unlogged.length, BYTES_A_SECOND / 2)) timer = setTimeout(flushIfDue, FLUSH_MS)
    else Effect.runFork(flush(Math.max(Math.floor(room), BYTES_A_SECOND / 2)))
  }

  yield* onClose(() => {
    clearTimeout(timer)
    return flush(BURST_BYTES)
  })
  return {
    add: (text) => {
      all = endOf(`${all}${text}\n`)
      unlogged = endOf(`${unlogged}${text}\n`)
      timer ??= setTimeout(flushIfDue, FLUSH_MS)
    },
    text: () => all,
  }
})
