/** The one way in which a built-in source runs its command, so that those with the same command share a run. */
import type { CheckContext, ExecResult } from "hermes-loop"
import { isInert } from "../runners/inert.ts"
import { CLOCK_LAG_MS, fileClock, watchReports } from "./fresh-reports.ts"

export interface Run extends ExecResult {
  /** Where the runners left their results. Absent for a command that starts none. */
  readonly captures: string | undefined
  /** The files among `reports` that this run wrote, and those that it did not. */
  readonly fresh: readonly string[]
  readonly stale: readonly string[]
}

/** When each run began by the file clock, as the source that started it saw. */
const stamps = new WeakMap<ExecResult, number>()

const measuredCommands = new Set<string>()

/** Turns on the runners' coverage for a command, whichever source comes to run it first. */
export const measureCoverageOf = (command: string): void => {
  measuredCommands.add(command)
}

export const run = async (ctx: CheckContext, command: string, reports: readonly string[] = []): Promise<Run> => {
  const hooked = isInert(command)
    ? undefined
    : (await import("../runners/instrument.ts")).instrument(command, ctx.tmp, measuredCommands.has(command))
  const sortReports = watchReports(ctx.cwd, reports)
  // Lets the file clock move on, so that nothing written before the run carries a time within it.
  if (hooked || reports.length > 0) await Bun.sleep(CLOCK_LAG_MS + 2)
  const stamp = hooked ? fileClock(ctx.tmp) : Date.now()
  const result = await (hooked ? ctx.exec(hooked.command, { shareAs: command }) : ctx.exec(command))
  const startedAt = Math.min(result.startedAt, stamps.getOrInsert(result, stamp) + CLOCK_LAG_MS)
  return { ...result, captures: hooked?.captures, ...sortReports(startedAt) }
}
