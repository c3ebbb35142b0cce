/** No git filter that is new since the start decides what is committed. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { inFiles, refusal } from "../../domain/findings/finding.ts"
import { Workspace } from "../../services/Workspace.ts"
import { allowing, type Rule, type Ruling, rule, type Submission } from "../rule.ts"

const observe = Effect.fnUntraced(function* ({
  candidate,
}: Submission): Effect.fn.Return<string[], Failure, Workspace> {
  const workspace = yield* Workspace
  const filtered = yield* workspace.newlyFiltered(candidate.loop)
  return filtered.filter((path) => !candidate.allowed(path))
})

export const judge = (files: readonly string[]): Ruling =>
  files.length > 0
    ? { findings: [refusal("new-git-filter", { files }, { subjects: inFiles(files), flags: allowing(files) })] }
    : {}

export const gitFilters: Rule = rule({ name: "git-filters", always: true, observe, judge })
