/** The changes to what judges the code, and how either side of them is laid over a scratch checkout. */
import { posix } from "node:path"
import * as Effect from "effect/Effect"
import type { Source } from "../../plugin/source.ts"
import type { HarnessChange, Purpose } from "../../plugin/toolchain.ts"
import type { ScratchPlan } from "../../services/git/scratch.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { type Exam, runsTests } from "./exam.ts"

export const isAdded = (exam: Exam, path: string): boolean =>
  exam.comparison.changes.some((change) => change.path === path && change.kind === "added")

/** Puts one side of these changes over the other side's tree. */
export const overlay = (
  exam: Exam,
  changes: readonly HarnessChange[],
  side: "before" | "after",
): ScratchPlan["overlay"] => {
  const entries = new Map(exam.comparison.changes.map((change) => [change.path, change[side]]))
  return changes.flatMap(({ path, mixed }) => {
    const content = mixed ? mixed[side === "before" ? "oldTests" : "newTests"] : entries.get(path)
    return content === undefined ? [] : [[path, content] as const]
  })
}

/** The changes that a replay takes back. A test that may stay keeps the new fixtures and helpers that it names. */
export const guardedChanges = (exam: Exam): HarnessChange[] => {
  const all = exam.comparison.harness()
  const stays = ({ path, awaited }: HarnessChange): boolean => awaited === true || exam.allowed(path)
  const staying = all.filter(stays).map(({ path }) => exam.comparison.after(path) ?? "")
  const isNeeded = ({ path, role }: HarnessChange): boolean => {
    const named = new RegExp(`[/"'\\s.]${RegExp.escape(posix.parse(path).name)}(\\.\\w+["'\`]|["'\`]| import)`)
    return role === "test" && staying.some((text) => named.test(text)) && isAdded(exam, path)
  }
  return all.filter((change) => !stays(change) && !isNeeded(change))
}

export interface Suite {
  readonly source: Source
  readonly purpose: Purpose
}

/** The sources that run tests, as opposed to those that read files or measure something. */
export const suitesOf = (exam: Exam): Effect.Effect<Suite[], never, Toolchain> =>
  Effect.map(Toolchain, ({ purposeOf }) =>
    exam.sources
      .filter((source) => runsTests(source, exam.ledger))
      .map((source): Suite => {
        const known = !source.command || exam.ledger[source.name]?.tests?.length
        return { source, purpose: known ? "tests" : purposeOf(source.command, exam.comparison) }
      })
      .filter(({ purpose }) => purpose !== "inspects"),
  )
