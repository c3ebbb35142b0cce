import { existsSync, realpathSync } from "node:fs"
import { join } from "node:path"
import type { CheckContext, Evidence } from "@hermes-loop/core/plugin/source.ts"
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
  const incomplete = {
    en: `no runner started for ${file}, as when a task runner answers from its cache`,
    ko: `${file}의 러너가 시작되지 않았습니다. 태스크 러너가 캐시로 응답했을 수 있습니다`,
  }[ctx.lang]
  return { ...evidence, summary: `${evidence.summary}; ${incomplete}`, incomplete }
}
