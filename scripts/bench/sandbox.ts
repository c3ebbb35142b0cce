/** What each back end adds to one run: its set-up, one command and its end. The promise is in milliseconds. */
import { mkdirSync } from "node:fs"
import { join } from "node:path"
import { SCRATCH } from "../scratch.ts"
import type { Benchmarks, Figure } from "./measure.ts"

const added = (kind: string, most: number): Figure => {
  const cwd = join(SCRATCH, `sandbox-${kind}`)
  mkdirSync(cwd)
  const { stdout } = Bun.spawnSync([process.execPath, join(import.meta.dir, "sandbox-runs.ts")], {
    cwd,
    env: { ...process.env, HERMES_LOOP_SANDBOX: kind },
    stderr: "inherit",
  })
  const [inside = Number.POSITIVE_INFINITY, outside = 0]: number[] = JSON.parse(stdout.toString() || "[]")
  return { value: inside - outside, most, detail: `${inside.toFixed(1)} ms against ${outside.toFixed(1)} ms` }
}

export const SANDBOX: Benchmarks = {
  "bubblewrap-ms": () => added("bubblewrap", 30),
  "unshare-ms": () => added("unshare", 100),
  "landlock-ms": () => added("landlock", 100),
}
