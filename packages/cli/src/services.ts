/** Gives core its platform and the built-in plugins, for the command and for the library alike. */

import * as BunFileSystem from "@effect/platform-bun/BunFileSystem"
import type { Failure } from "@hermes-loop/core/operations/errors.ts"
import type { Project } from "@hermes-loop/core/operations/project.ts"
import { type Working, workingLayer } from "@hermes-loop/core/operations/services.ts"
import type { Plugin } from "@hermes-loop/core/plugin/plugin.ts"
import { agents } from "@hermes-loop/plugins/agents/index.ts"
import { ecosystems } from "@hermes-loop/plugins/ecosystems/index.ts"
import { plans } from "@hermes-loop/plugins/plans/index.ts"
import { reports } from "@hermes-loop/plugins/reports/index.ts"
import { toolchainOf } from "@hermes-loop/plugins/toolchain/index.ts"
import type * as Layer from "effect/Layer"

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
  workingLayer({
    plugins: [...(observer ? [observer] : []), agents, reports({ template }), ecosystems, plans, ...plugins],
    toolchain: toolchainOf(plugins.flatMap((plugin) => plugin.ecosystems ?? [])),
    fileSystem: BunFileSystem.layer,
    reports: parts.reports,
  })
