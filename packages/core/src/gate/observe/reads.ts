/** Tells which files any program opened, by their access times. */
import { readFileSync, statSync, utimesSync } from "node:fs"
import { join } from "node:path"

const accessTime = (file: string): number | undefined => statSync(file, { throwIfNoEntry: false })?.atimeMs

/** A system stamps a read if the last one is older than the file, so the last one is put far back. */
const forgetReads = (file: string): void => utimesSync(file, 0, statSync(file).mtime)

/** Gives a function that lists those read since. It gives undefined where the disk keeps no access times. */
export const watchReads = (cwd: string, paths: readonly string[]): (() => string[] | undefined) => {
  const files = paths.filter((path) => statSync(join(cwd, path), { throwIfNoEntry: false })?.isFile())
  const wasRead = (path: string): boolean => (accessTime(join(cwd, path)) ?? 0) > 0
  const [trial] = files
  if (trial === undefined) return () => []
  forgetReads(join(cwd, trial))
  readFileSync(join(cwd, trial))
  if (!wasRead(trial)) return () => undefined
  for (const path of files) forgetReads(join(cwd, path))
  return () => files.filter(wasRead)
}
