/** What the reviewer is given. It is bounded, and says what it leaves out, since the checkout holds all of that. */

import type { CheckContext, Finding } from "@hermes-loop/core/plugin/source.ts"
import type { FileDiff } from "@hermes-loop/core/plugin/view.ts"
import Handlebars from "handlebars"
import source from "./review.hbs" with { type: "text" }

const MOST = { patches: 120_000, files: 300, testChanges: 30, testText: 2000, attention: 40 } as const

const template = Handlebars.compile(source, { noEscape: true })

const located = (file: string | null | undefined, line: number | null | undefined, text: string): string =>
  file ? `${file}${line ? `:${line}` : ""} ${text}` : text

/** Longer than any run of backticks inside, so that quoted text cannot end its own block. */
const fenced = (text: string): string => {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2)
  const fence = "`".repeat(longest + 1)
  return `${fence}\n${text.trimEnd()}\n${fence}`
}

const excerpt = (text: string | null): string | null =>
  text && fenced(text.length > MOST.testText ? `${text.slice(0, MOST.testText).toWellFormed()}…` : text)

/** The code gets room first: the tests have been run, and it is the code that nobody has read. */
const files = (diff: readonly FileDiff[]): FileDiff[] => {
  let room: number = MOST.patches
  return diff
    .toSorted((a, b) => Number(b.role === "code") - Number(a.role === "code"))
    .slice(0, MOST.files)
    .map((file) => {
      if (!file.patch) return file
      if (file.patch.length > room) return { ...file, patch: null, omitted: "budget" }
      room -= file.patch.length
      return { ...file, patch: fenced(file.patch) }
    })
}

export const promptFor = async (ctx: CheckContext): Promise<string> => {
  const diff = await ctx.diff()
  const earlier = ctx.earlier.flatMap(({ findings = [] }) => findings)
  return template({
    goal: ctx.goal,
    ...ctx.brief,
    plan: ctx.brief?.plan && fenced(ctx.brief.plan),
    conditions: ctx.conditions,
    baseCommit: ctx.baseCommit,
    files: files(diff),
    moreFiles: Math.max(0, diff.length - MOST.files),
    testChanges: ctx.testChanges.slice(0, MOST.testChanges).map((item, index) => ({
      ...item,
      n: index + 1,
      before: excerpt(item.before),
      after: excerpt(item.after),
    })),
    attention: ctx.attention.slice(0, MOST.attention).map(({ file, line, text }) => located(file, line, text)),
    earlier: [...new Set(earlier.map(({ file, line, message }: Finding) => located(file, line, message)))],
    korean: ctx.lang === "ko",
  })
}
