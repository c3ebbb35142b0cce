// Declared apart from library.ts, so that a user's compiler never has to check the implementation.
import type { Key } from "effect/Context"
import type { Effect } from "effect/Effect"
import type { FileSystem } from "effect/FileSystem"
import type { Layer } from "effect/Layer"
import type { Failure, Operations } from "../../core/src/operations/signatures.ts"
import type { Plugin } from "../../core/src/plugin/plugin.ts"
import type { ToolchainService } from "../../core/src/plugin/toolchain.ts"

interface LayerOptions {
  /** A folder of the project. By default, the current one. */
  readonly cwd?: string | undefined
  /** Beside the built-in ones. */
  readonly plugins?: readonly Plugin[] | undefined
  /** Report formats to write at every stop, beside `html`. */
  readonly reports?: string | readonly string[] | undefined
}

/** All the services that the operations need, with the built-in plugins. */
export declare const layer: (options?: LayerOptions) => Layer<Services, Failure>

type Api = Operations<Services>
export declare const init: Api["init"]
export declare const run: Api["run"]
export declare const step: Api["step"]
export declare const resume: Api["resume"]
export declare const steer: Api["steer"]
export declare const stop: Api["stop"]
export declare const status: Api["status"]
export declare const list: Api["list"]
export declare const wait: Api["wait"]
export declare const events: Api["events"]
export declare const logs: Api["logs"]
export declare const report: Api["report"]
export declare const draft: Api["draft"]
export declare const plan: Api["plan"]
export declare const plans: Api["plans"]
export declare const propose: Api["propose"]
export declare const clean: Api["clean"]
export declare const approve: Api["approve"]
export declare const check: Api["check"]
export declare const discard: Api["discard"]
export declare const doctor: Api["doctor"]
export declare const plugins: Api["plugins"]

/** Where a project and its store are. */
interface Site {
  readonly project: string
  readonly main: string
  readonly git: boolean
  readonly store: string
}

/** For a script that builds the layers one by one. */
export declare const locate: (folder: string, exact?: boolean) => Effect<Site, Failure>

/** A service's layer is public, and its methods are not. */
interface Service<Name extends string> {
  readonly key: `hermes-loop/${Name}`
}
type WithLayer<Id, Made> = Key<Id, unknown> & { readonly layer: Made }

export type Git = Service<"Git">
export type GoalFile = Service<"GoalFile">
export type Redaction = Service<"Redaction">
export type Registry = Service<"Registry">
export type Reporting = Service<"Reporting">
export type Shell = Service<"Shell">
export type Storage = Service<"Storage">
export type Toolchain = Service<"Toolchain">
export type Verification = Service<"Verification">
type Services = Git | GoalFile | Redaction | Registry | Reporting | Shell | Storage | Toolchain | Verification

export declare const Git: WithLayer<Git, Layer<Git, never, Storage | Toolchain>>
export declare const GoalFile: WithLayer<GoalFile, Layer<GoalFile, never, FileSystem | Redaction>>
export declare const Redaction: WithLayer<Redaction, (project: string) => Layer<Redaction>>
export declare const Registry: WithLayer<Registry, (plugins: readonly Plugin[]) => Layer<Registry, Failure, Redaction>>
export declare const Reporting: WithLayer<
  Reporting,
  (formats?: readonly string[]) => Layer<Reporting, Failure, Git | GoalFile | Redaction | Registry | Storage>
>
export declare const Shell: WithLayer<Shell, Layer<Shell>>
export declare const Storage: WithLayer<Storage, (site: Site) => Layer<Storage>>
export declare const Toolchain: Key<Toolchain, ToolchainService>
export declare const Verification: WithLayer<
  Verification,
  Layer<Verification, never, Git | Redaction | Registry | Shell | Toolchain>
>
