/** Tells which sandbox this machine has. `Shell.session` runs commands in it. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Shell } from "./Shell.ts"
import type { BackEnd } from "./sandbox/policy.ts"

interface SandboxService {
  /** Chosen by a trial on first use, and remembered. */
  readonly backEnd: Effect.Effect<BackEnd>
}

const make: Effect.Effect<SandboxService, never, Shell> = Effect.gen(function* () {
  const { temporary } = yield* Shell
  return { backEnd: Effect.promise(async () => (await import("./sandbox/choose.ts")).backEnd(temporary)) }
})

export class Sandbox extends Context.Service<Sandbox, SandboxService>()("hermes-loop/Sandbox") {
  static readonly layer: Layer.Layer<Sandbox, never, Shell> = Layer.effect(Sandbox, make)
}
