/** The rules that need no run: protected paths, git's filters, and the config with its plugins. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import type { Refusal } from "../../domain/gate-result.ts"
import { folderOf } from "../../domain/loop.ts"
import { messages } from "../../domain/messages.ts"
import { globMatcher, someOf } from "../../domain/text.ts"
import { brokenPins } from "../../plugin/pins.ts"
import { Git } from "../../services/Git.ts"
import { newlyFiltered } from "../../services/git/filters.ts"
import { allowing, type Ruling, type Submission } from "../rule.ts"
import { changedIgnored } from "./clean-checkout.ts"

export const guards = Effect.fnUntraced(function* ({
  candidate,
  now,
}: Submission): Effect.fn.Return<Ruling, Failure, Git> {
  const { contract, worktree } = candidate.loop
  const say = messages(contract.lang).refusal
  const changed = candidate.comparison.changes.map(({ path }) => path)
  const refusals: Refusal[] = []

  const ignored = contract.protect.length > 0 ? yield* changedIgnored(candidate, now.startedAt) : []
  const touched = [...changed, ...ignored].filter(globMatcher(contract.protect))
  if (touched.length > 0) {
    const intact = contract.protect.filter((glob) => !touched.some(globMatcher([glob])))
    const flags = ["", ...intact].flatMap((glob) => ["--protect", glob])
    refusals.push({ text: say.protectedFiles(someOf(touched, 10)), change: `protect ${touched[0]}`, flags })
  }

  const filtered = (yield* newlyFiltered((yield* Git).repo(candidate.loop))).filter((path) => !candidate.allowed(path))
  if (filtered.length > 0)
    refusals.push({ text: say.filtered(someOf(filtered, 10)), change: "filtered content", flags: allowing(filtered) })

  // A worktree lacks what the project has not committed, so only its own changes count.
  const unpinned = brokenPins(contract.pinned, folderOf(candidate.loop)).filter(
    (path) => !worktree || changed.includes(path),
  )
  if (unpinned.length > 0)
    refusals.push({ text: say.config(someOf(unpinned)), change: "config", flags: ["--reload-config"] })
  return { refusals }
})
