import * as Context from "effect/Context"
import type { ToolchainService } from "../plugin/toolchain.ts"

/** It has no layer here: `hermes-loop/plugins` exports the one that the CLI uses. */
export class Toolchain extends Context.Service<Toolchain, ToolchainService>()("hermes-loop/Toolchain") {}
