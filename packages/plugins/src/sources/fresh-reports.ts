import { type BigIntStats, statSync, writeFileSync } from "node:fs"
import { join, resolve } from "node:path"

/** The kernel stamps files from a clock that ticks as seldom as every 10 ms. */
export const CLOCK_LAG_MS = 10
/** Some file systems keep whole seconds, or only even ones. */
const WHOLE_SECONDS_LAG_MS = 2000

/** The time by that clock, which a busy machine can hold back for longer. */
export const fileClock = (folder: string): number => {
  const stamp = join(folder, `clock-${crypto.randomUUID()}`)
  writeFileSync(stamp, "")
  return Math.floor(statSync(stamp).mtimeMs)
}

const statOf = (path: string): BigIntStats | undefined => {
  try {
    return statSync(path, { bigint: true })
  } catch {
    return undefined
  }
}

const scan = (cwd: string, pattern: string): string[] => {
  if (!/[*?[{]/.test(pattern) || statOf(resolve(cwd, pattern))) return [resolve(cwd, pattern)]
  try {
    return [...new Bun.Glob(pattern).scanSync({ cwd, absolute: true, dot: true })].sort()
  } catch {
    // The folder of an absolute pattern does not exist yet.
    return []
  }
}

const snapshot = (cwd: string, patterns: readonly string[]): Map<string, BigIntStats> => {
  const files = new Map<string, BigIntStats>()
  for (const path of patterns.flatMap((pattern) => scan(cwd, pattern))) {
    const stats = statOf(path)
    if (stats?.isFile()) files.set(path, stats)
  }
  return files
}

const writtenSince = ({ mtimeMs, mtimeNs, ctimeMs }: BigIntStats, startedAt: number): boolean => {
  const lag = mtimeNs % 1_000_000_000n === 0n ? WHOLE_SECONDS_LAG_MS : CLOCK_LAG_MS
  // The change time cannot be set, so a file that is dated in the future is not fresh for ever.
  return Math.min(Number(mtimeMs), Number(ctimeMs)) >= startedAt - lag
}

/**
 * Call it before the command, and its result after. A file is fresh if it changed in between, which needs no clock.
 * Only a shared run, which was over or under way before the first look, is judged by the file's time.
 */
export const watchReports = (cwd: string, patterns: readonly string[]) => {
  const before = snapshot(cwd, patterns)
  const lookedAt = Date.now()
  return (startedAt: number): { fresh: string[]; stale: string[] } => {
    const files: { fresh: string[]; stale: string[] } = { fresh: [], stale: [] }
    for (const [path, now] of snapshot(cwd, patterns)) {
      const old = before.get(path)
      const changed = !old || old.mtimeNs !== now.mtimeNs || old.ino !== now.ino || old.size !== now.size
      files[changed || (startedAt <= lookedAt && writtenSince(now, startedAt)) ? "fresh" : "stale"].push(path)
    }
    return files
  }
}
