import { existsSync, statSync } from "node:fs"
import type { Capture } from "@hermes-loop/core/plugin/runner.ts"

/** The files under `folder` that match `pattern` and are no older than this start of a runner. */
export const writtenDuring = ({ startedAt }: Capture, folder: string, pattern: string): string[] =>
  (existsSync(folder) ? [...new Bun.Glob(pattern).scanSync({ cwd: folder, absolute: true })] : [])
    .filter((path) => statSync(path).mtimeMs >= startedAt)
    .sort()
