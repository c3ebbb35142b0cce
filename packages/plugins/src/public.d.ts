// Declared apart from index.ts, so that a user's compiler never has to check the implementation.
import type { Plugin } from "../../core/src/index.ts"
import type { ToolchainService } from "../../core/src/plugin/toolchain.ts"
import type { CoverageOptions, LintOptions, MetricOptions, TestsOptions } from "./sources/options.ts"

/** A result for each test, from the runner itself or from a report file. */
export declare const tests: (options?: TestsOptions) => Plugin
/** A linter's or type checker's findings: none at all, or none that is new. */
export declare const lint: (options: LintOptions) => Plugin
/** Line coverage: a minimum, no drop, or a minimum on the changed lines. */
export declare const coverage: (options: CoverageOptions) => Plugin
/** A command that prints a number, with a target. */
export declare const metric: (options: MetricOptions) => Plugin

/** For scripts that use `hermes-loop/core`: the agents and report formats. The CLI loads them by itself. */
export declare const builtIns: readonly Plugin[]
/** For scripts that use `hermes-loop/core`: the service behind its `Toolchain`. */
export declare const toolchain: ToolchainService
