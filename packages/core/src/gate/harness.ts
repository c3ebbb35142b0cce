/** The changes to what judges the code, and how either side of them is laid over a scratch checkout. */
import { posix } from "node:path"
import * as Effect from "effect/Effect"
import type { Failure } from "../domain/errors.ts"
import type { Source } from "../plugin/source.ts"
import type { HarnessChange, Purpose } from "../plugin/toolchain.ts"
import { Toolchain } from "../services/Toolchain.ts"
import type { ScratchPlan } from "../services/Workspace.ts"
import { type Compared, runsTests } from "./candidate.ts"

export type Change = Pick<Compared, "comparison" | "allowed">

export const isAdded = (candidate: Change, path: string): boolean =>
  candidate.comparison.changeTo(path)?.kind === "added"

/** Puts one side of these changes over the other side's tree. */
export const overlay = (
  candidate: Change,
  changes: readonly HarnessChange[],
  side: "before" | "after",
): ScratchPlan["overlay"] => {
  return changes.flatMap(({ path, mixed }) => {
    const content = mixed
      ? mixed[side === "before" ? "oldTests" : "newTests"]
      : candidate.comparison.changeTo(path)?.[side]
    return content === undefined ? [] : [[path, content] as const]
  })
}

/** The changes that a replay takes back. A test that may stay keeps the new fixtures and helpers that it names. */
export const guardedChanges = (candidate: Change): HarnessChange[] => {
  const all = candidate.comparison.harness()
  const stays = ({ path, awaited }: HarnessChange): boolean => awaited === true || candidate.allowed(path)
  const staying = all.filter(stays).map(({ path }) => candidate.comparison.after(path) ?? "")
  const isNeeded = ({ path, role }: HarnessChange): boolean => {
    const named = new RegExp(`[/"'\\s.]${RegExp.escape(posix.parse(path).name)}(\\.\\w+["'\`]|["'\`]| import)`)
    return role === "test" && staying.some((text) => named.test(text)) && isAdded(candidate, path)
  }
  return all.filter((change) => !stays(change) && !isNeeded(change))
}

export interface Suite {
  readonly source: Source
  readonly purpose: Purpose
}

/** The sources that run tests, as opposed to those that read files or measure something. */
export const suitesOf = Effect.fnUntraced(function* (
  candidate: Compared,
): Effect.fn.Return<Suite[], Failure, Toolchain> {
  const { purposeOf } = yield* Toolchain
  const sources = candidate.sources.filter(
    (source) => runsTests(source, candidate.ledger) || (source.command && !source.replay && !source.advisory),
  )
  const suites = yield* candidate.comparison.ask((changes) =>
    sources.map((source): Suite => {
      const known = !source.command || candidate.ledger[source.name]?.tests?.length
      return { source, purpose: known ? "tests" : purposeOf(source.command, changes) }
    }),
  )
  return suites.filter(({ purpose }) => purpose !== "inspects")
})

/** The other sources that the starting settings bear on, such as linters and measurements. */
export const inspectorsOf = (candidate: Compared): Effect.Effect<Source[], Failure, Toolchain> =>
  Effect.map(suitesOf(candidate), (suites) =>
    candidate.sources.filter(
      (source) =>
        (source.replay || source.command || source.judges) &&
        !source.advisory &&
        !suites.some((suite) => suite.source === source) &&
        candidate.ledger[source.name]?.status !== "error",
    ),
  )
