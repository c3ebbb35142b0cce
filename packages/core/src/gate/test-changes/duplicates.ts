/** A test that was removed may have a duplicate in a file that has not changed. */
import { posix } from "node:path"
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import type { Submission } from "../rule.ts"
import { tokensIn } from "./expectations.ts"
import type { Fate, Observed } from "./fates.ts"
import { surroundings, type Version, versionOf, type Written } from "./files.ts"
import { placeResults } from "./results.ts"

const MOST_LOOKED_FOR = 50

/** Two tests that read the same are the same only if their names mean the same: imported alike, and not defined beside them. */
const meaningOf = (test: Written, version: Version): string => {
  const used = new Set(tokensIn(test.form))
  const imports = version.outline?.imports.filter(({ names }) => names.some((name) => used.has(name))) ?? []
  const around = surroundings(version).map(({ text }) => text)
  const isDefinedAround = around.some((token, at) => used.has(token) && /^\w/.test(token) && around[at + 1] === "=")
  const origins = imports.map(({ from }) => (from.startsWith(".") ? posix.join(posix.dirname(test.file), from) : from))
  return JSON.stringify([test.form, test.rows.map(({ form }) => form), origins.sort(), isDefinedAround && test.file])
}

export const withDuplicates = Effect.fnUntraced(function* (
  { candidate: { comparison } }: Submission,
  seen: Observed,
  fates: readonly Fate[],
): Effect.fn.Return<readonly Fate[], Failure, Toolchain> {
  const removed = fates.filter(({ outcome, holds, after }) => outcome === "removed" && holds && after.length === 0)
  if (removed.length === 0 || removed.length > MOST_LOOKED_FOR) return fates
  const { outline } = yield* Toolchain
  const lines = removed.flatMap(({ before }) => before?.assertions[0]?.text.split("\n")[0] ?? [])
  const texts = yield* comparison.ask((changes) =>
    [...new Set(lines.flatMap(changes.mentioning))].map((path) => [path, changes.after(path)] as const),
  )
  const versions = texts.map(([path, text]) => versionOf(outline, path, text))
  const now = placeResults(
    versions.flatMap(({ tests }) => tests),
    seen.now,
  )
  const forms = new Set(removed.map(({ before }) => before?.form))
  const passing = new Map(
    versions.flatMap((version) =>
      version.tests
        .filter((test) => forms.has(test.form) && now.of(test).some(({ status }) => status === "pass"))
        .map((test) => [meaningOf(test, version), test] as const),
    ),
  )
  return fates.map((fate): Fate => {
    const home = removed.includes(fate) ? seen.files.find(({ path }) => path === fate.file) : undefined
    const twin = home && fate.before && passing.get(meaningOf(fate.before, home.before))
    return twin ? { ...fate, outcome: "moved", after: [twin] } : fate
  })
})
