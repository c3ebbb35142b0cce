/** The one way in which a built-in source runs its command, so that those with the same command share a run. */
import { readdirSync } from "node:fs"
import type { ExecResult } from "@hermes-loop/core/plugin/exec.ts"
import type { RunnerResults } from "@hermes-loop/core/plugin/runner.ts"
import type { CheckContext } from "@hermes-loop/core/plugin/source.ts"
import type { RunnerStart } from "../runners/captures.ts"
import { runnersOf } from "../runners/index.ts"
import { instrument } from "../runners/instrument.ts"
import { CLOCK_LAG_MS, fileClock, watchReports } from "./fresh-reports.ts"
import { onHost } from "./paths.ts"

export interface Run extends ExecResult {
  readonly command: string
  /** Each start of a runner that the hooks saw. */
  readonly starts: readonly RunnerStart[]
  /** The command ran without the hooks, because it failed with them. This is how it failed. */
  readonly hookFailure?: ExecResult
  /** The files among `reports` that this run wrote, and those that it did not. */
  readonly fresh: readonly string[]
  readonly stale: readonly string[]
}

type Started = Omit<Run, "command" | "fresh" | "stale">

/** When each run began by the file clock, as the source that started it saw. */
const stamps = new WeakMap<ExecResult, number>()

const measuredCommands = new Set<string>()
const reportingCommands = new Set<string>()

/** Turns on the runners' coverage for a command, whichever source comes to run it first. */
export const measureCoverageOf = (command: string): void => {
  measuredCommands.add(command)
}

/** Makes the start of a command's runs exact, so that a source that shares one can tell the reports that it wrote. */
export const expectReportsOf = (command: string): void => {
  reportingCommands.add(command)
}

const timed = async (ctx: CheckContext, command: string, exec: () => Promise<ExecResult>): Promise<ExecResult> => {
  if (!reportingCommands.has(command)) return exec()
  // Lets the file clock move on, so that nothing written before the run carries a time within it.
  await Bun.sleep(CLOCK_LAG_MS + 2)
  const stamp = fileClock(ctx.tmp)
  const result = await exec()
  return { ...result, startedAt: Math.min(result.startedAt, stamps.getOrInsert(result, stamp) + CLOCK_LAG_MS) }
}

const hooked = async (ctx: CheckContext, command: string, attempt: number): Promise<Started> => {
  const request = { command, coverage: measuredCommands.has(command), attempt }
  const { command: line, captures } = await instrument(request, runnersOf(ctx), ctx.tmp)
  const result = await timed(ctx, command, () => ctx.exec(line, { shareAs: command }))
  // The parsers are loaded only when there is something for them to read.
  const anyStart = readdirSync(captures).some((name) => name.includes("."))
  const starts = anyStart ? (await import("../runners/captures.ts")).listStarts(captures) : []
  return { ...result, starts: starts.map((start) => ({ ...start, cwd: onHost(ctx, start.cwd) })) }
}

/** Whether the hooks may be why it failed: no test did, and a runner broke off, measured for us, or spoke of them. */
const mayBeTheHooks = (command: string, run: Started, results: RunnerResults | undefined): boolean => {
  if (results?.tests.some(({ status }) => status === "fail")) return false
  const measured = results !== undefined && measuredCommands.has(command)
  return results?.crashed || measured || /runner-hooks\/|<hermes-loop>|NODE_OPTIONS/.test(run.stderr + run.stdout)
}

const resultsOf = async (ctx: CheckContext, { starts }: Started): Promise<RunnerResults | undefined> => {
  if (starts.length === 0) return undefined
  const { capturedResults } = await import("../runners/captures.ts")
  return capturedResults(ctx, starts).catch(() => ({ tests: [], crashed: true }))
}

/** The hooks never turn a check red: where they may have, it runs once more without them. */
const hookedOrBare = async (ctx: CheckContext, command: string): Promise<Started> => {
  const first = await hooked(ctx, command, 1)
  if (first.exitCode === 0) return first
  const results = await resultsOf(ctx, first)
  if (!mayBeTheHooks(command, first, results)) return first
  const bare = await timed(ctx, command, () => ctx.exec(command))
  // It fails either way, and the bare run's words are the project's own.
  if (bare.exitCode !== 0) return { ...bare, starts: first.starts }
  // A check that passes on a second try is not thereby green, so the hooks are blamed only if they fail again.
  if ((await hooked(ctx, command, 2)).exitCode === 0) return first
  // Whole results still hold, as when measuring only woke a threshold in the project's settings.
  return results && !results.crashed ? { ...bare, starts: first.starts } : { ...bare, starts: [], hookFailure: first }
}

export const run = async (ctx: CheckContext, command: string, reports: readonly string[] = []): Promise<Run> => {
  if (reports.length > 0) expectReportsOf(command)
  const sortReports = watchReports(ctx.cwd, reports)
  const result = await hookedOrBare(ctx, command)
  return { ...result, command, ...sortReports(result.startedAt) }
}
