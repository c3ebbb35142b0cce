/** The branch should hold all of the work and no credential, and the person's own work should still be there. */
import * as Effect from "effect/Effect"
import { type Remark, sentenceOf } from "../../domain/remark.ts"
import { Git } from "../../services/Git.ts"
import type { Rule } from "../rule.ts"

const KINDS: Partial<Record<Remark["kind"], string>> = {
  credential: "credential",
  oldCredential: "credential",
  overruled: "credential",
  credentialCommitted: "credential",
  credentialGone: "lost-work",
  wiped: "lost-work",
  conflictMarks: "conflict",
  baseOnTrust: "moved-base",
}

export const keptWork: Rule = {
  name: "kept-work",
  judge: Effect.fnUntraced(function* ({ candidate }) {
    const { loop, tree } = candidate
    if (!loop.origin.git) return {}
    const doubts = yield* (yield* Git).doubts(loop, tree, (yield* candidate.ignored).changed)
    return {
      attention: doubts
        .filter(({ about }) => about.length > 0)
        .map((doubt) => ({
          kind: KINDS[doubt.kind] ?? "left-out",
          text: sentenceOf(doubt, loop.contract.lang),
          file: doubt.kind === "baseOnTrust" ? null : (doubt.about[0] ?? null),
          line: null,
        })),
    }
  }),
}
