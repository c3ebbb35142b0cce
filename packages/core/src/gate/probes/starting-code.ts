/** How the new tests fare on the starting code. */
import * as Effect from "effect/Effect"
import type { Steps } from "../../services/program.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import type { Obstacle } from "../lab/request.ts"
import { changedHarness, codeChange, eachFile } from "../observe/change.ts"
import { passedAtStart, type SuiteTest } from "../observe/new-tests.ts"
import type { Submission } from "../rule.ts"
import { addedWords, namesNewDeclaration, namesNewFunction } from "./new-names.ts"

export interface OnStartingCode {
  /** The tests that do not pass there. */
  readonly failing: readonly SuiteTest[]
  /** Of those, the ones that ran and lacked no name. For them the starting code is a probe that they noticed. */
  readonly explained: readonly SuiteTest[]
  /** Starting tests that no longer pass on the starting code either. With any, no failure there counts. */
  readonly stale: readonly string[]
  readonly obstacle: Obstacle | null
}

export const NOT_TRIED: OnStartingCode = { failing: [], explained: [], stale: [], obstacle: null }

const useNewNames = Effect.fnUntraced(function* (claim: Submission) {
  const { outline } = yield* Toolchain
  const { comparison } = claim.candidate
  const { files, functions } = yield* codeChange(claim)
  const words = addedWords(
    changedHarness(claim).map(({ path, mixed }) => ({
      path,
      before: comparison.before(path) ?? "",
      after: (mixed ? mixed.newTests : comparison.after(path)) ?? "",
    })),
  )
  if (namesNewFunction(functions, words)) return true
  return (yield* eachFile(files, (file) => namesNewDeclaration(outline, file, words))).includes(true)
})

/** `tests` are the new ones and their witnesses, and have passed the control. */
export const onStartingCode = Effect.fnUntraced(function* (
  claim: Submission,
  tests: readonly SuiteTest[],
): Steps<OnStartingCode, Toolchain> {
  const { lab } = claim.candidate
  const run = yield* lab.run({ code: "start", tests: changedHarness(claim), select: tests })
  if (run.obstacle) return { ...NOT_TRIED, obstacle: run.obstacle }
  const failing = tests.filter(({ label, state }) =>
    state === "unchanged" ? run.failed.has(label) : !run.passed.has(label) && !run.excluded.has(label),
  )
  if (failing.length === 0) return NOT_TRIED

  // Where the new tests lack a name, a compiler stops the old ones too. Any other silence needs explaining.
  const lackNames = yield* useNewNames(claim)
  const starting = tests.filter(({ state }) => state !== "edited").filter(passedAtStart(claim))
  const isSilent = !lackNames && !starting.some(({ label }) => run.passed.has(label))
  const suspect = starting.filter(({ label }) => isSilent || run.failed.has(label))
  if (suspect.length > 0) {
    const { passed, obstacle } = yield* lab.run({ code: "start", select: suspect })
    const stale = obstacle ? [] : suspect.map(({ label }) => label).filter((label) => !passed.has(label))
    if (obstacle || stale.length > 0) return { ...NOT_TRIED, stale, obstacle }
  }

  const ran = failing.filter(({ label }) => (run.trouble ? run.trouble === "timeout" : run.failed.has(label)))
  return { ...NOT_TRIED, failing, explained: lackNames ? [] : ran }
}, Effect.withSpan("starting code"))
