/** What the built-in sources say in the same way. */

import type { ExecResult } from "@hermes-loop/core/plugin/exec.ts"
import type { CheckContext, Evidence } from "@hermes-loop/core/plugin/source.ts"
import { runnersOf } from "../runners/index.ts"
import * as say from "../words/commands.ts"
import type { Sentence } from "../words/sentence.ts"
import type { Run } from "./run.ts"

const TAIL = 3000

const tail = (text: string): string => {
  const end = Bun.stripANSI(text.slice(-4 * TAIL)).trim()
  return end.length > TAIL ? `…${end.slice(-TAIL)}` : end
}

export const outputOf = ({ stdout, stderr }: ExecResult): string | undefined =>
  [tail(stdout), tail(stderr)].filter(Boolean).join("\n") || undefined

export const exited = ({ exitCode }: ExecResult): Sentence => say.exited(exitCode)

export const failure = (
  ctx: CheckContext,
  status: "fail" | "error",
  words: Sentence,
  result: ExecResult,
): Evidence => ({
  status,
  summary: words[ctx.lang],
  output: outputOf(result),
})

/** The script or task that the command names, if its tool says that there is none. */
const missingTask = (ctx: CheckContext, run: Run): string | undefined => {
  const said = run.exitCode === 0 || run.starts.some(({ open }) => open("results")) ? "" : (outputOf(run) ?? "")
  return runnersOf(ctx)
    .map((runner) => runner.missingTask?.exec(said)?.[1])
    .find((name) => name && new RegExp(`[\\s"']${RegExp.escape(name)}(?![\\w:./-])`).test(run.command))
}

/** For a script that does not exist, and the shell's codes for a program that is missing or cannot be executed. */
export const couldNotStart = (ctx: CheckContext, result: Run): Evidence | undefined => {
  const task = missingTask(ctx, result)
  if (task !== undefined) {
    const words = say.noTask(task)
    return { ...failure(ctx, "error", words, result), unstartable: true }
  }
  if (result.exitCode !== 126 && result.exitCode !== 127) return undefined
  const words = result.exitCode === 127 ? say.notFound : say.notExecutable
  return failure(ctx, "error", words, result)
}

/** Joins the parts of a summary, leaving out those that do not apply. */
export const summarize = (ctx: CheckContext, parts: readonly (Sentence | false | undefined)[]): string =>
  parts.flatMap((part) => (part ? [part[ctx.lang]] : [])).join("; ")

/** Bun, Jest, Vitest and Mocha say this and exit, before any hook hears of it. */
export const foundNoTests = ({ stdout, stderr }: ExecResult): boolean =>
  /^(?:error: )?(?:No tests? (?:files )?found|0 test files matching)/im.test(Bun.stripANSI(`${stderr}\n${stdout}`))
