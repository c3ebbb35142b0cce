/** Files that run as tests though no parser lists any in them: scripts of bare assertions, and other languages. */

import type { Attention } from "../../plugin/attention.ts"
import { messages } from "../../words/messages.ts"
import type { Compared } from "../candidate.ts"
import type { Fate, Observed } from "./fates.ts"
import type { TestFile, Version } from "./files.ts"
import { unreadFiles } from "./judge.ts"
import { livesOnIn } from "./lost-results.ts"
import { wordsIn } from "./results.ts"

const withoutImports = ({ outline }: Version): string[] | undefined =>
  outline?.tokens
    .filter(
      ({ kind, start }) => kind !== "symbol" && !outline.imports.some((one) => one.start <= start && start < one.end),
    )
    .map(({ text }) => text)

/** An edit that only adds cannot have dropped an expectation. Any other may have, and nothing here can tell. */
export const unlistedEdits = (
  { comparison, allowed, loop }: Compared,
  seen: Observed,
  fates: readonly Fate[],
): Attention[] => {
  const mixed = new Set(comparison.harness().flatMap(({ path, mixed }) => (mixed ? path : [])))
  const judged = new Set(fates.flatMap(({ file, outcome }) => (outcome === "moved" ? [] : file)))
  const unread = new Set(unreadFiles(seen))
  const edited = seen.files
    .filter(({ path, before, after }) => before.text && after.text && before.tests.length === 0 && !mixed.has(path))
    .filter(
      (file) =>
        (comparison.testFiles.has(file.path) || unread.has(file)) && !allowed(file.path) && !judged.has(file.path),
    )
  if (edited.length === 0) return []

  const pool = Map.groupBy(
    seen.files.flatMap(({ after }) => withoutImports(after) ?? wordsIn(after.text)),
    (word) => word,
  )
  const onlyAdds = ({ before, path }: TestFile): boolean => {
    const tokens = withoutImports(before)
    if (!tokens)
      return livesOnIn(
        pool,
        before.text,
        fates.flatMap(({ file, name }) => (file === path ? name : [])),
      )
    return [...Map.groupBy(tokens, (token) => token)].every(
      ([token, all]) => all.length <= (pool.get(token)?.length ?? 0),
    )
  }
  const say = messages(loop.contract.lang).doubt
  return edited
    .filter((file) => !onlyAdds(file))
    .map(({ path }) => ({ kind: "not-verified", text: say.unlisted(path), file: path, line: null }))
}
