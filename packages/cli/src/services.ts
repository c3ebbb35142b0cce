/** The one place that builds a loop's services, for the command and for the library alike. */
import * as BunFileSystem from "@effect/platform-bun/BunFileSystem"
import type { Failure } from "@hermes-loop/core/domain/errors.ts"
import type { Plugin } from "@hermes-loop/core/plugin/plugin.ts"
import { Registry } from "@hermes-loop/core/plugin/Registry.ts"
import { Git } from "@hermes-loop/core/services/Git.ts"
import { GoalFile } from "@hermes-loop/core/services/GoalFile.ts"
import type { Services } from "@hermes-loop/core/services/program.ts"
import { Reporting } from "@hermes-loop/core/services/Reporting.ts"
import { Shell } from "@hermes-loop/core/services/Shell.ts"
import { Toolchain } from "@hermes-loop/core/services/Toolchain.ts"
import { Verification } from "@hermes-loop/core/services/Verification.ts"
import { agents } from "@hermes-loop/plugins/agents/index.ts"
import { ecosystems } from "@hermes-loop/plugins/ecosystems/index.ts"
import { reports } from "@hermes-loop/plugins/reports/index.ts"
import { toolchainOf } from "@hermes-loop/plugins/toolchain/index.ts"
import * as Layer from "effect/Layer"
import type { Project } from "./project.ts"

export type Working = Exclude<Services, Project>

export interface Parts {
  /** Beside the built-in ones. */
  readonly plugins: readonly Plugin[]
  /** Hears every event first. */
  readonly observer?: Plugin
  readonly reports?: readonly string[]
  /** The absolute path of a template for `report.html`. */
  readonly template?: string
}

export const servicesFor = ({ plugins, observer, template, ...parts }: Parts): Layer.Layer<Working, Failure, Project> =>
  Layer.mergeAll(Verification.layer, Reporting.layer(parts.reports)).pipe(
    Layer.provideMerge(Layer.mergeAll(Git.layer, GoalFile.layer)),
    Layer.provideMerge(
      Layer.mergeAll(
        Registry.layer([...(observer ? [observer] : []), agents, reports({ template }), ecosystems, ...plugins]),
        Layer.succeed(Toolchain, toolchainOf(plugins.flatMap((plugin) => plugin.ecosystems ?? []))),
        Shell.layer,
        BunFileSystem.layer,
      ),
    ),
  )
