/** The live page: how fast it opens among many loops, and what it costs while nothing happens. */
import { join } from "node:path"
import { CLI, run } from "../scratch.ts"
import { withLoops } from "./loop.ts"
import { type Benchmarks, ratio } from "./measure.ts"

const visit = (cwd: string, measure: "open" | "idle"): number =>
  Number(run(cwd, [process.execPath, join(import.meta.dir, "serve-visit.ts"), CLI, measure]))

export const SERVE: Benchmarks = {
  "serve-many-loops": () => {
    const [many, few] = [withLoops(1000), withLoops(10)]
    return ratio(
      15,
      1.2,
      () => visit(many, "open"),
      () => visit(few, "open"),
    )
  },
  "serve-idle": () => ({
    value: visit(withLoops(1000), "idle"),
    most: 0.5,
    detail: "percent of a core, with a page open on 1,000 stopped loops",
  }),
}
