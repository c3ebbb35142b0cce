/** The working half of the services, which an operation that runs or changes anything needs beside the project's. */
import * as Effect from "effect/Effect"
import type * as FileSystem from "effect/FileSystem"
import * as Layer from "effect/Layer"
import type { Failure } from "../domain/errors.ts"
import type { Plugin } from "../plugin/plugin.ts"
import { Registry } from "../plugin/Registry.ts"
import type { ToolchainService } from "../plugin/toolchain.ts"
import { activityRecorder } from "../services/activity/record.ts"
import { Git } from "../services/Git.ts"
import { GoalFile } from "../services/GoalFile.ts"
import type { Services } from "../services/program.ts"
import { Reporting } from "../services/Reporting.ts"
import { Shell } from "../services/Shell.ts"
import { Storage } from "../services/Storage.ts"
import { Toolchain } from "../services/Toolchain.ts"
import { Verification } from "../services/Verification.ts"
import type { Project } from "./project.ts"

export type { Services }
export type Working = Exclude<Services, Project>

interface Parts {
  readonly plugins: readonly Plugin[]
  readonly toolchain: ToolchainService
  readonly fileSystem: Layer.Layer<FileSystem.FileSystem>
  /** The formats to write at every stop, beside `html`. */
  readonly reports: readonly string[] | undefined
}

const registryLayer = (plugins: readonly Plugin[]): Layer.Layer<Registry, Failure, Project> =>
  Layer.unwrap(Effect.map(Storage, (storage) => Registry.layer(plugins, [activityRecorder(storage)])))

export const workingLayer = ({
  plugins,
  toolchain,
  fileSystem,
  reports,
}: Parts): Layer.Layer<Working, Failure, Project> =>
  Layer.mergeAll(Verification.layer, Reporting.layer(reports)).pipe(
    Layer.provideMerge(Layer.mergeAll(Git.layer, GoalFile.layer)),
    Layer.provideMerge(
      Layer.mergeAll(registryLayer(plugins), Layer.succeed(Toolchain, toolchain), Shell.layer, fileSystem),
    ),
  )
