/** Each starting test must hold on the new code, and what it expected must still be run. */
import * as Effect from "effect/Effect"
import type { Refusal } from "../../domain/gate-result.ts"
import { testLabel } from "../../domain/ledger.ts"
import { messages } from "../../domain/messages.ts"
import { inFiles } from "../../domain/refusal.ts"
import { someOf, unique } from "../../domain/text.ts"
import type { ApprovalItem } from "../../plugin/approval.ts"
import type { Program } from "../../services/program.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { guardedChanges, isAdded, suitesOf } from "../harness.ts"
import { allowing, type Rule, type Ruling, type Submission, saying, together } from "../rule.ts"
import type { Fate, Observed } from "../test-changes/fates.ts"
import { readTestFiles } from "../test-changes/files.ts"
import { askOrRefuse } from "../test-changes/items.ts"
import { judgeTests, observe, unreadFiles } from "../test-changes/judge.ts"
import { failsOnOldCode } from "../test-changes/on-old-code.ts"
import { replayStartingTests } from "../test-changes/replay.ts"
import { placeResults } from "../test-changes/results.ts"
import { doubtsOf, itemFor, needsPerson, upkeepOf } from "../test-changes/say.ts"
import { type Failures, supportItems } from "../test-changes/support.ts"

const NAME = "starting-tests"

const failuresIn = ({ blamed, replayed, atStart, files, unattributed }: Observed, fates: readonly Fate[]): Failures => {
  const results = replayed.flat().filter((result) => blamed.has(testLabel(result)))
  const edited = fates.filter(needsPerson).flatMap(({ before }) => before ?? [])
  const placed = placeResults(
    files.flatMap(({ before }) => before.tests),
    [results],
  )
  const explained = new Set(edited.flatMap(placed.of))
  const homes = new Map(
    files.flatMap(({ before, path }) => before.tests.flatMap(placed.of).map((result) => [result, path])),
  )
  const failedAtStart = atStart.flat().some((result) => result.status === "fail" && blamed.has(testLabel(result)))
  const paths = results.map((result) => homes.get(result) ?? result.file)
  const isNamed = paths.length >= blamed.size && paths.every((path) => path !== undefined)
  return {
    labels: [...blamed].sort(),
    files:
      isNamed && !(unattributed && paths.some((path) => !files.some((file) => file.path === path)))
        ? new Set(paths)
        : undefined,
    unexplained: unattributed ? edited.length === 0 : results.some((result) => !explained.has(result)),
    passedAtStart: failedAtStart ? false : results.length > 0 && !unattributed ? true : null,
  }
}

const refusalsFor = (
  { candidate }: Submission,
  blamed: readonly string[],
  lost: readonly Fate[],
  items: readonly ApprovalItem[],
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
  const cut = unreadFiles(seen).filter(
    ({ path, before, after }) => !candidate.allowed(path) && !after.text.includes(before.text.trim()),
  )
  const accepted = together(ruling, {
    upkeep: upkeepOf(fates, lang),
    attention: doubtsOf(fates, lang),
    unchecked:
      blamed.length > 0
        ? []
        : saying(
            messages(lang).unchecked.noLedger,
            cut.map(({ path }) => path),
          ),
  })
  const asked = fates.filter(needsPerson)
  if (asked.length + blamed.length === 0) return accepted

  const known = { files, fates, outline: (yield* Toolchain).outline }
  const support = blamed.length > 0 ? supportItems(at, changes, known, failuresIn(seen, fates)) : []
  const itemsWith = (fails: (fate: Fate) => boolean | null): ApprovalItem[] => [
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
