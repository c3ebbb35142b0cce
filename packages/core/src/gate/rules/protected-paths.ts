/** Nothing changes that `--protect` names, be it committed or ignored. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { inFiles, note, refusal } from "../../domain/findings/finding.ts"
import type { Item } from "../../domain/findings/item.ts"
import { globMatcher } from "../../domain/text.ts"
import { changedIgnored } from "../observe/ignored.ts"
import { type Rule, type Ruling, rule, type Submission } from "../rule.ts"
import { fileItem } from "../test-changes/items.ts"

interface Facts {
  readonly globs: readonly string[]
  /** The changed files that they match. */
  readonly files: readonly string[]
  /** With no agent to send it back to: the same changes, as questions for the person. */
  readonly items?: readonly Item[]
}

const observe = Effect.fnUntraced(function* (submission: Submission): Effect.fn.Return<Facts, Failure> {
  const { candidate, now, hasAgent } = submission
  const { protect: globs } = candidate.loop.contract
  if (globs.length === 0) return { globs, files: [] }
  const committed = candidate.comparison.changes.map(({ path }) => path)
  const ignored = yield* changedIgnored(candidate, now.startedAt)
  const files = [...committed, ...ignored].filter(globMatcher(globs))
  if (hasAgent || !files.every(candidate.comparison.changeTo)) return { globs, files }
  const items = files.map((path) =>
    fileItem(submission, { path }, { kind: "protected-path", text: note("protected-file-changed", { file: path }) }),
  )
  return { globs, files, items }
})

export const judge = ({ globs, files, items }: Facts): Ruling => {
  if (files.length === 0) return {}
  if (items) return { items }
  const intact = globs.filter((glob) => !files.some(globMatcher([glob])))
  // An empty value clears the list, and the intact globs are then given again.
  const flags = ["", ...intact].flatMap((glob) => ["--protect", glob])
  return { findings: [refusal("protected-path-changed", { files }, { subjects: inFiles(files), flags })] }
}

export const protectedPaths: Rule = rule({ name: "protected-paths", always: true, observe, judge })
