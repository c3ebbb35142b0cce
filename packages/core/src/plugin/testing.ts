import type { Agent, Usage } from "./agent.ts"
import type { CheckContext } from "./check-context.ts"

type Given =
  "goal" | "conditions" | "lang" | "baseCommit" | "baseline" | "earlier" | "changedFiles" | "testChanges" | "attention"

/** The keys that `ctx` has too are handed to the source as they are. */
export interface RunSourceOptions extends Partial<Pick<CheckContext, Given>> {
  /** The project to check. By default, a temporary folder that is removed afterwards. */
  readonly cwd?: string
  /** Written into the project first, by path. */
  readonly files?: Readonly<Record<string, string>>
  /** The files as they were at the start, by path. */
  readonly before?: Readonly<Record<string, string>>
  /** Which source, if the plugin has several. */
  readonly source?: string
  readonly changedLines?: Readonly<Record<string, readonly number[]>>
  readonly diff?: Awaited<ReturnType<CheckContext["diff"]>>
  /** The agents that `ctx.ask` can call, beside the plugin's own. */
  readonly agents?: readonly Agent[]
  /** Gets all that the source spent, once it has ended. */
  readonly spent?: (usage: Usage) => void
  readonly timeoutSeconds?: number
}
