/** The branch should hold all of the work and no credential, and the person's own work should still be there. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { attention, inFiles } from "../../domain/findings/finding.ts"
import type { Remark } from "../../domain/remark.ts"
import { Git } from "../../services/Git.ts"
import { type Rule, type Ruling, rule, type Submission } from "../rule.ts"

const observe = Effect.fnUntraced(function* ({
  candidate,
}: Submission): Effect.fn.Return<readonly Remark[], Failure, Git> {
  if (!candidate.loop.origin.git) return []
  const git = yield* Git
  const ignored = yield* candidate.ignored
  return yield* git.doubts(candidate.loop, candidate.tree, ignored.changed)
})

export const judge = (remarks: readonly Remark[]): Ruling => ({
  findings: remarks
    .filter(({ about }) => about.length > 0)
    .map((remark) => {
      const isAboutCommits = remark.kind === "baseOnTrust"
      return attention("remark", remark, { subjects: isAboutCommits ? [] : inFiles(remark.about.slice(0, 1)) })
    }),
})

export const keptWork: Rule = rule({ name: "kept-work", observe, judge })
