/** Linters and measurements must pass with the starting settings. They must see the new tests, so those stay. */
import * as Effect from "effect/Effect"
import { inFiles, note, refusal } from "../../domain/findings/finding.ts"
import type { Item } from "../../domain/findings/item.ts"
import type { Steps } from "../../services/program.ts"
import { askedAbout, doubtsIn, NO_BLAME } from "../experiments/put-back.ts"
import { guardedChanges, inspectorsOf, isAdded } from "../harness.ts"
import { type Blame, blame } from "../lab/blame.ts"
import { allowing, type Rule, type RuleNeeds, type Ruling, rule, type Submission, together } from "../rule.ts"
import { type Asking, askingOf, askOrSendBack, fileItem } from "../test-changes/items.ts"
import { testChanges } from "../test-changes/observe.ts"

const NAME = "starting-settings"

interface Facts {
  readonly blame: Blame
  /** The changed settings that were put back, each as the person would be shown it. */
  readonly settings: readonly { readonly path: string; readonly isNew: boolean; readonly item: Item }[]
  readonly asking: Asking
}

const observe = Effect.fnUntraced(function* (claim: Submission): Steps<Facts, RuleNeeds> {
  const { candidate } = claim
  const nothing = { blame: NO_BLAME, settings: [], asking: askingOf(claim) }
  const asked = yield* askedAbout(claim)
  const changes = guardedChanges(candidate).filter(
    ({ path, role, unsure }) => role === "config" && !unsure && !asked.has(path),
  )
  if (changes.length === 0) return nothing
  const { cleared } = (yield* testChanges(claim)).replay
  const sources = (yield* inspectorsOf(candidate)).filter(({ name }) => !cleared.includes(name))
  if (sources.length === 0) return nothing

  const found = yield* blame(claim, { sources, tests: changes })
  const settings = changes.map((change) => {
    const { path } = change
    const how = candidate.comparison.changeTo(path)?.kind ?? "modified"
    const text = note("support-changed", { file: path, how, failing: found.blamed })
    const item = fileItem(claim, change, { kind: "changed-settings", text, oldHoldsOnNewCode: false }, found.blamed)
    return { path, isNew: isAdded(candidate, path), item }
  })
  return { ...nothing, blame: found, settings }
})

export const judge = ({ blame, settings, asking }: Facts): Ruling => {
  const doubts = { findings: doubtsIn(blame), flaky: blame.flaky }
  if (blame.blamed.length === 0) return doubts
  const paths = settings.map(({ path }) => path)
  const added = settings.filter(({ isNew }) => isNew).map(({ path }) => path)
  const data = { failing: blame.blamed, added, edited: paths.filter((path) => !added.includes(path)) }
  const refused = refusal("starting-tests-fail", data, { rule: NAME, subjects: inFiles(paths), flags: allowing(paths) })
  const items = settings.map(({ item }) => item)
  return together(doubts, askOrSendBack(asking, items, [refused]))
}

export const startingSettings: Rule = rule({ name: NAME, observe, judge })
