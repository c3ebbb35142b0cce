/** Each starting test must hold on the new code, and what it expected must still be run. */
import * as Effect from "effect/Effect"
import type { Item } from "../../domain/findings/item.ts"
import type { Refusal } from "../../domain/gate-result.ts"
import { inFiles } from "../../domain/refusal.ts"
import { someOf, unique } from "../../domain/text.ts"
import type { Program } from "../../services/program.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { messages } from "../../words/messages.ts"
import { guardedChanges, isAdded, suitesOf } from "../harness.ts"
import { allowing, type Rule, type Ruling, type Submission, together } from "../rule.ts"
import { failuresIn } from "../test-changes/failures.ts"
import type { Fate } from "../test-changes/fates.ts"
import { readTestFiles } from "../test-changes/files.ts"
import { askOrRefuse } from "../test-changes/items.ts"
import { judgeTests, observe } from "../test-changes/judge.ts"
import { failsOnOldCode } from "../test-changes/on-old-code.ts"
import { replayStartingTests } from "../test-changes/replay.ts"
import { doubtsOf, itemFor, needsPerson, upkeepOf } from "../test-changes/say.ts"
import { supportItems } from "../test-changes/support.ts"
import { unlistedEdits } from "../test-changes/unlisted.ts"

const NAME = "starting-tests"

const refusalsFor = (
  { candidate }: Submission,
  blamed: readonly string[],
  lost: readonly Fate[],
  items: readonly Item[],
  all: readonly string[],
): Refusal[] => {
  const say = messages(candidate.loop.contract.lang).refusal
  const refusals: Refusal[] = []
  if (lost.length > 0) {
    const text = say.lostTests(someOf(unique(lost.map(({ label }) => label)), 10))
    const subjects = lost.map(({ file = null, name }) => ({ file, test: name }))
    refusals.push({
      rule: NAME,
      subjects,
      text,
      order: say.restoreOrExplain,
      flags: allowing(lost.map(({ file }) => file)),
    })
  }
  if (blamed.length > 0) {
    const paths = unique(
      items.flatMap(({ file, oldHoldsOnNewCode }) => (oldHoldsOnNewCode === true ? [] : (file ?? []))),
    )
    const named = paths.map((path) => (isAdded(candidate, path) ? say.added(path) : path))
    const text = say.startingTests(someOf(blamed))
    refusals.push({
      rule: NAME,
      subjects: inFiles(paths),
      text,
      order: say.mendOrExplain(someOf(named, 10)),
      flags: allowing(all),
    })
  }
  return refusals
}

const judge = Effect.fnUntraced(function* (at: Submission): Program<Ruling> {
  const { candidate } = at
  const { lang } = candidate.loop.contract
  const changes = guardedChanges(candidate).filter(({ unsure }) => !unsure)
  const suites = changes.length > 0 ? (yield* suitesOf(candidate)).filter(({ purpose }) => purpose !== "awaits") : []
  const files = yield* readTestFiles(at)
  const { run, blamed, ruling } = yield* replayStartingTests(at, suites, changes, files)

  const seen = observe(at, suites, files, run, blamed)
  const fates = yield* judgeTests(at, seen)
  const attention = [...doubtsOf(fates, lang), ...(blamed.length > 0 ? [] : unlistedEdits(candidate, seen, fates))]
  const accepted = together(ruling, { upkeep: upkeepOf(fates, lang), attention })
  const asked = fates.filter(needsPerson)
  if (asked.length + blamed.length === 0) return accepted

  const known = { files, fates, outline: (yield* Toolchain).outline }
  const support = blamed.length > 0 ? supportItems(at, changes, known, failuresIn(seen, fates)) : []
  const itemsWith = (fails: (fate: Fate) => boolean | null): Item[] => [
    ...asked.map((fate) => itemFor(fate, lang, fails(fate))),
    ...support,
  ]
  const items = itemsWith(() => null)
  const lost = asked.filter(({ outcome }) => outcome !== "changed")
  const refusals = refusalsFor(
    at,
    blamed,
    lost,
    items,
    changes.map(({ path }) => path),
  )
  const answer = askOrRefuse(at, items, refusals)
  if (answer.refusals) return { ...answer, flaky: ruling.flaky }
  return together(accepted, askOrRefuse(at, itemsWith(yield* failsOnOldCode(at, suites, seen, asked)), refusals))
})

export const startingTests: Rule = { name: NAME, judge }
