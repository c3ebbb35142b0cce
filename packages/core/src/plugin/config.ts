import type { Lang } from "./exec.ts"
import type { Plugin } from "./plugin.ts"

/** Seconds, or text such as `90s`, `30m`, `8h`. */
type Duration = number | string
type OneOrMany = string | readonly string[]

/** `hermes-loop.config.ts`. Each key is its flag in camel case, and the flag wins. */
export interface Config {
  readonly plugins?: readonly Plugin[]
  readonly conditions?: OneOrMany
  readonly verify?: OneOrMany
  readonly lint?: string
  readonly coverage?: number
  readonly holdout?: OneOrMany
  readonly final?: OneOrMany
  readonly review?: string
  readonly reviewModel?: string
  readonly reviewCmd?: string
  /** Globs of files that judge the code, whatever they look like. */
  readonly testFiles?: OneOrMany
  /** Globs of files that are product code, whatever they look like. */
  readonly codeFiles?: OneOrMany
  readonly protect?: OneOrMany
  readonly allowTestChanges?: OneOrMany
  readonly requireProof?: boolean
  readonly allowFailing?: boolean
  /** `false` is `--no-detect`. */
  readonly detect?: boolean
  readonly checkTimeout?: Duration
  readonly maxIter?: number
  readonly noProgressLimit?: number
  readonly lang?: Lang
  readonly agent?: string
  readonly agentCmd?: string
  readonly acp?: string
  readonly permissions?: "developer" | "narrow"
  readonly idleTimeout?: Duration
  readonly model?: string
  readonly allow?: OneOrMany
  readonly iterTimeout?: Duration
  readonly maxTime?: Duration
  readonly maxCost?: number
  readonly maxTokens?: number
  readonly rollback?: boolean
  readonly worktree?: boolean
  readonly setup?: string
  readonly notify?: string
  /** Report formats to write at every stop, beside `html`. */
  readonly reports?: OneOrMany
  /** A Handlebars file, relative to the project, that replaces the template of `report.html`. */
  readonly reportTemplate?: string
}
