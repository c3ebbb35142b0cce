import type { Lang } from "./exec.ts"
import type { Evidence } from "./source.ts"

export interface RunSourceOptions {
  /** The project to check. By default, a temporary folder that is removed afterwards. */
  readonly cwd?: string
  /** Written into the project first, by path. */
  readonly files?: Readonly<Record<string, string>>
  /** Which source, if the plugin has several. */
  readonly source?: string
  readonly baseline?: Evidence
  readonly changedFiles?: readonly string[]
  readonly changedLines?: Readonly<Record<string, readonly number[]>>
  readonly lang?: Lang
  readonly timeoutSeconds?: number
}
