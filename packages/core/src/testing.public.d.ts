// Declared apart from testing.ts, so that a user's compiler never has to check the implementation.
import type { Plugin } from "./plugin/plugin.ts"
import type { Evidence, Source } from "./plugin/source.ts"
import type { RunSourceOptions } from "./plugin/testing.ts"

/** Runs a source as a loop would: with real commands, a timeout and its result decoded. */
export declare const runSource: (subject: Plugin | Source, options?: RunSourceOptions) => Promise<Evidence>
