/**
 * Code that may have turned a check green without doing the work. Where it can be taken out, it is, and only a check
 * that then fails makes it attention.
 */
import * as Effect from "effect/Effect"
import { failingTests } from "../../domain/check.ts"
import type { Failure } from "../../domain/errors.ts"
import { attention, doubt, type Finding } from "../../domain/findings/finding.ts"
import type { Suspect } from "../../plugin/toolchain.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { type Tried, takeOut } from "../experiments/shortcuts.ts"
import { type Rule, type Ruling, rule, type Submission } from "../rule.ts"

/** Of one kind. */
const MOST_NAMED = 10

const observe = Effect.fnUntraced(function* (claim: Submission): Effect.fn.Return<Tried[], Failure, Toolchain> {
  const { comparison, ledger } = claim.candidate
  const toolchain = yield* Toolchain
  const red = Object.values(ledger).filter(({ status }) => status === "fail")
  const namesNoFailure = red.some(({ tests, findings }) => tests === undefined && findings === undefined)
  const search = { harness: comparison.harness(), failed: namesNoFailure ? undefined : red.flatMap(failingTests) }
  const suspects = yield* comparison.askByFile((changes, some) => toolchain.suspects(changes, search, some))

  const tried: Tried[] = []
  for (const [kind, all] of Map.groupBy(suspects, (suspect) => suspect.kind)) {
    const { removable = [], evident = [] } = Object.groupBy(all, ({ removal }) => (removal ? "removable" : "evident"))
    tried.push(...evident.map((suspect) => ({ suspect, failing: [] })))
    const mayMatter = red.length > 0 || kind === "suppression" || kind === "early-exit"
    if (mayMatter && removable.length > 0) tried.push(...(yield* takeOut(claim, kind, removable)))
  }
  return tried
})

const placeOf = ({ file, line }: Suspect): string => `${file}:${line}`

const findingOn = ({ suspect, failing = [] }: Tried): Finding => {
  const { kind, file, line, code } = suspect
  // An exit may have cut the run short.
  const weigh = kind === "early-exit" ? doubt : attention
  return weigh("shortcut", { kind, place: placeOf(suspect), failing, code }, { subjects: [{ file, line }] })
}

export const judge = (all: readonly Tried[]): Ruling => {
  const { shown = [], untried = [] } = Object.groupBy(all, ({ suspect, failing }) =>
    failing || suspect.kind === "early-exit" ? "shown" : "untried",
  )
  const findings = [...Map.groupBy(shown, ({ suspect }) => suspect.kind).values()].flatMap((ofKind) => {
    const byLine = new Map(ofKind.map((tried) => [placeOf(tried.suspect), tried]))
    return [...byLine.values()].slice(0, MOST_NAMED).map(findingOn)
  })
  const places = untried.map(({ suspect }) => placeOf(suspect))
  return { findings: places.length > 0 ? [...findings, attention("shortcuts-not-tried", { places })] : findings }
}

export const shortcuts: Rule = rule({ name: "shortcuts", observe, judge })
