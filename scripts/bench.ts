/** `bun scripts/bench.ts [NAME…] [--cli PATH]`: each figure against its yardstick, measured in turns in one run. */

import { CLAIM } from "./bench/claim.ts"
import { DEPENDENCIES } from "./bench/dependencies.ts"
import { GATE } from "./bench/gate.ts"
import { LOOP } from "./bench/loop.ts"
import type { Benchmarks } from "./bench/measure.ts"
import { plan } from "./bench/plan.ts"
import { SANDBOX } from "./bench/sandbox.ts"
import { SERVE } from "./bench/serve.ts"
import { CLI, positionals, run, SCRATCH } from "./scratch.ts"

const BENCHMARKS: Benchmarks = { ...LOOP, ...CLAIM, ...DEPENDENCIES, ...GATE, ...SANDBOX, ...SERVE, ...plan }

// The first calls compile the command.
for (const command of ["--version", "status"]) run(SCRATCH, [CLI, command])
for (const [name, measure] of Object.entries(BENCHMARKS)) {
  if (positionals.length > 0 && !positionals.includes(name)) continue
  const { value, most, detail } = measure()
  console.log(
    `${value <= most ? "ok  " : "OVER"} ${name.padEnd(17)} ${value.toFixed(2).padStart(7)} (at most ${most})  ${detail}`,
  )
  if (value > most) process.exitCode = 1
}
