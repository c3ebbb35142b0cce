import type * as Effect from "effect/Effect"
import type * as FileSystem from "effect/FileSystem"
import type { Failure } from "../domain/errors.ts"
import type { Registry } from "../plugin/Registry.ts"
import type { Agents } from "./Agents.ts"
import type { Git } from "./Git.ts"
import type { GoalFile } from "./GoalFile.ts"
import type { Repos } from "./git/Repos.ts"
import type { Redaction } from "./Redaction.ts"
import type { Reporting } from "./Reporting.ts"
import type { Shell } from "./Shell.ts"
import type { Storage } from "./Storage.ts"
import type { Toolchain } from "./Toolchain.ts"
import type { Verification } from "./Verification.ts"
import type { Workspace } from "./Workspace.ts"

export type Services =
  | Agents
  | FileSystem.FileSystem
  | Git
  | GoalFile
  | Redaction
  | Registry
  | Reporting
  | Shell
  | Storage
  | Toolchain
  | Verification
  | Workspace
  | Repos

/** The return type of a generator that may fail, with the services that it uses. */
export type Steps<A, Needs> = Effect.fn.Return<A, Failure, Needs>
