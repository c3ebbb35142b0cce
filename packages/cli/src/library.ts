/** `hermes-loop/core`: the command's operations, for a script. library.public.d.ts declares it. */

import * as operations from "@hermes-loop/core/operations/index.ts"
import { List } from "@hermes-loop/core/operations/options.ts"
import { locate, projectLayer } from "@hermes-loop/core/operations/project.ts"
import { decodeInput } from "@hermes-loop/core/operations/requests.ts"
import type { Services } from "@hermes-loop/core/operations/services.ts"
import type { Failure, Operations } from "@hermes-loop/core/operations/signatures.ts"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import { checkPlugin } from "./config/check-plugin.ts"
import type * as Public from "./library.public.d.ts"
import { servicesFor } from "./services.ts"

export {
  Git,
  GoalFile,
  Redaction,
  Reporting,
  Shell,
  Storage,
  Toolchain,
  Verification,
} from "@hermes-loop/core/operations/index.ts"
export { Registry } from "@hermes-loop/core/plugin/Registry.ts"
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
  draft,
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
