/** The functions that some tests call, changed or not. They are found by name. */
import { posix } from "node:path"
import * as Effect from "effect/Effect"
import { unique } from "../../domain/text.ts"
import type { Program } from "../../services/program.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { newHarness } from "../old-code.ts"
import type { Submission } from "../rule.ts"
import { calledAs, type Target, targetOf, wordsIn } from "./targets.ts"

const MOST = { names: 15, files: 12 } as const

/** `texts` are the tests, as tokens with spaces between them. `homes` are the changed files that they stand in. */
export const subjectsOf = Effect.fnUntraced(function* (
  at: Submission,
  texts: readonly string[],
  homes: readonly string[],
): Program<Target[]> {
  const toolchain = yield* Toolchain
  const { comparison } = at.candidate
  const called = unique(texts.flatMap((text) => text.match(/[\p{L}_$][\p{L}\p{N}_$]*(?= [(,])/gu) ?? []))
  const mentioned = wordsIn(homes.map((path) => `${path.replace(/_/g, " ")} ${comparison.after(path)}`).join("\n"))
  const harness = newHarness(at)

  const files = yield* comparison.ask((changes) => {
    const mixed = new Set(harness.flatMap(({ path, mixed }) => (mixed ? path : [])))
    const tests = new Set([...toolchain.startingTests(changes), ...harness.map(({ path }) => path)]).difference(mixed)
    // A name that few files hold says more of where its function is, and so does a module that the tests mention.
    const scores = new Map(comparison.changes.map(({ path }) => [path, 1]))
    for (const paths of called.slice(0, MOST.names).map(changes.mentioning))
      for (const path of paths) scores.set(path, (scores.get(path) ?? 0) + 1 / paths.length)
    return [...scores]
      .filter(([path]) => !tests.has(path) && toolchain.outline?.(path, ""))
      .map(([path, score]) => ({ path, score: score + Number(mentioned.has(posix.parse(path).name)) }))
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST.files)
      .map(({ path }) => ({ file: path, text: changes.after(path) ?? "" }))
  })

  return files.flatMap(({ file, text }) => {
    const outline = toolchain.outline?.(file, text)
    if (!outline) return []
    return outline.functions
      .filter((one) => !one.forTests && called.includes(calledAs(one)) && one.mutations.length > 0)
      .map((one) => targetOf({ file, text, outline }, one, "unchanged"))
  })
})
