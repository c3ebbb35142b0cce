/** `hermes-loop/core`: the loop as a library. A script builds the layers, as the CLI does, and runs these programs. */
import * as Effect from "effect/Effect"
import type { Failure } from "./domain/errors.ts"
import type { Loop } from "./domain/loop.ts"
import { drive } from "./loop/drive.ts"
import { chooseDriver, type DriverSettings } from "./loop/driver.ts"
import { take } from "./loop/hold.ts"
import { type Request, start } from "./loop/start.ts"
import { step as endIteration } from "./operations/step.ts"
import type { Claim } from "./plugin/agent.ts"
import type { LoopView } from "./plugin/view.ts"
import { describe } from "./services/describe.ts"
import type { Services } from "./services/program.ts"
import { Storage } from "./services/Storage.ts"

export { Registry } from "./plugin/Registry.ts"
export type * from "./plugin/toolchain.ts"
export { Git } from "./services/Git.ts"
export { GoalFile } from "./services/GoalFile.ts"
export { locate } from "./services/git/locate.ts"
export { Redaction } from "./services/Redaction.ts"
export { Reporting } from "./services/Reporting.ts"
export { Shell } from "./services/Shell.ts"
export { Toolchain } from "./services/Toolchain.ts"
export { Verification } from "./services/Verification.ts"
export { Storage }

type Viewed = Effect.Effect<LoopView, Failure, Services>

const load = (id: string): Effect.Effect<Loop, Failure, Storage> =>
  Effect.flatMap(Storage, (storage) => storage.load(id))

export const init = (request: Request): Viewed => Effect.flatMap(Effect.scoped(start(request)), describe)

export const step = (id: string, claim: Claim): Viewed =>
  load(id).pipe(
    Effect.flatMap((loop) => endIteration(loop, claim)),
    Effect.flatMap(describe),
  )

export const run = (id: string, settings: DriverSettings = {}): Viewed =>
  Effect.gen(function* () {
    const loop = yield* take(yield* load(id))
    const { driver, agent } = yield* chooseDriver(loop.driver, settings)
    return yield* describe(yield* drive(loop, driver, agent))
  }).pipe(Effect.scoped)

export const status = (id: string): Viewed => Effect.flatMap(load(id), describe)
