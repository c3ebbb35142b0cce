/** `hermes-loop/core`: the command's operations, for a script. library.public.d.ts declares it. */
import { decodeInput } from "@hermes-loop/core/domain/decode.ts"
import { List } from "@hermes-loop/core/domain/options.ts"
import * as operations from "@hermes-loop/core/operations/index.ts"
import type { Failure, Operations } from "@hermes-loop/core/operations/signatures.ts"
import type { Services } from "@hermes-loop/core/services/program.ts"
import { locate } from "@hermes-loop/core/services/project.ts"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import { checkPlugin } from "./config/check-plugin.ts"
import type * as Public from "./library.public.d.ts"
import { projectLayer } from "./project.ts"
import { servicesFor } from "./services.ts"

export { Registry } from "@hermes-loop/core/plugin/Registry.ts"
export { Git } from "@hermes-loop/core/services/Git.ts"
export { GoalFile } from "@hermes-loop/core/services/GoalFile.ts"
export { Redaction } from "@hermes-loop/core/services/Redaction.ts"
export { Reporting } from "@hermes-loop/core/services/Reporting.ts"
export { Shell } from "@hermes-loop/core/services/Shell.ts"
export { Storage } from "@hermes-loop/core/services/Storage.ts"
export { Toolchain } from "@hermes-loop/core/services/Toolchain.ts"
export { Verification } from "@hermes-loop/core/services/Verification.ts"
export { locate }

export const {
  init,
  run,
  step,
  resume,
  steer,
  stop,
  status,
  list,
  wait,
  events,
  logs,
  report,
  approve,
  check,
  discard,
  doctor,
  clean,
  plugins,
  plan,
  plans,
  propose,
}: Operations<Services> = operations

const Options = Schema.Struct({
  cwd: Schema.optional(Schema.String),
  plugins: Schema.optional(Schema.Array(Schema.Unknown)),
  reports: Schema.optional(List),
})

export const layer = (options: Parameters<typeof Public.layer>[0] = {}): Layer.Layer<Services, Failure> =>
  Layer.unwrap(
    Effect.gen(function* () {
      const { cwd = process.cwd(), plugins: given = [], reports } = yield* decodeInput(Options, options)
      const checked = yield* Effect.forEach(given, (plugin, index) => checkPlugin(plugin, `plugins[${index}]`))
      return Layer.provideMerge(servicesFor({ plugins: checked, reports }), projectLayer(yield* locate(cwd)))
    }),
  )
