/** Which config and plugin code a front end may load. An agent can edit that code, so it is pinned by its digests. */
import * as Effect from "effect/Effect"
import type { Contract } from "../domain/contract.ts"
import { decodeInput } from "../domain/decode.ts"
import type { Failure } from "../domain/errors.ts"
import { type Found, isPlan } from "../plan/find.ts"
import { brokenPins } from "../plugin/pins.ts"

export type Pins = Contract["pinned"]

export interface PinnedCode {
  /** The files and packages that were given with `--plugin`. */
  readonly plugins: readonly string[]
  readonly pinned: Pins
  /** The pinned files that are no longer as they were. */
  readonly changed: readonly string[]
}

/** What a loop or a plan began with. */
export const pinnedCodeOf = Effect.fnUntraced(function* (found: Found): Effect.fn.Return<PinnedCode, Failure> {
  const { plugins = [], pinned = {} } = isPlan(found)
    ? yield* decodeInput((yield* Effect.promise(() => import("../plan/state/request.ts"))).PlanSettings, found.settings)
    : found.contract
  return { plugins, pinned, changed: brokenPins(pinned, found.project) }
})
