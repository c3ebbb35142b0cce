import { existsSync, realpathSync } from "node:fs"
import { join } from "node:path"
import type { CheckContext, Evidence } from "@hermes-loop/core/plugin/source.ts"
import * as say from "../words/tests.ts"
import type { Run } from "./run.ts"

/**
 * A task runner whose cache we cannot turn off says "done" and starts no runner. That shows as a file which had tests at
 * the start, has none now, and lies in no folder where a runner ran.
 */
export const withUnreached = (ctx: CheckContext, run: Run, evidence: Evidence): Evidence => {
  if (evidence.status !== "pass" || run.hookFailure) return evidence
  const reported = new Set(evidence.tests?.map(({ file }) => file))
  const root = realpathSync(ctx.cwd)
  const isUnreached = (path: string): boolean =>
    !run.starts.some(({ cwd }) => path.startsWith(`${cwd}/`)) && existsSync(path)
  const file = ctx.baseline?.tests?.find(
    ({ file }) => file && !reported.has(file) && isUnreached(join(root, file)),
  )?.file
  if (file === undefined) return evidence
  const incomplete = say.noRunnerStarted(file)[ctx.lang]
  return { ...evidence, summary: `${evidence.summary}; ${incomplete}`, incomplete }
}
