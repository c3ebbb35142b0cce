/** Takes suspect code out, and sees which checks needed it. */
import * as Effect from "effect/Effect"
import { failingTests } from "../../domain/check.ts"
import type { Failure } from "../../domain/errors.ts"
import { mended } from "../../domain/integrity.ts"
import { testLabel } from "../../domain/ledger.ts"
import type { Suspect } from "../../plugin/toolchain.ts"
import { isAdded } from "../harness.ts"
import type { Result, Run } from "../lab/request.ts"
import { evidenceOf, failingOnlyIn } from "../lab/results.ts"
import type { Submission } from "../rule.ts"

/** Up to this many, each gets a run of its own. More are taken out together. */
const MOST_TRIED_ALONE = 3

export interface Tried {
  readonly suspect: Suspect
  /** What fails without it. Undefined if that could not be tried. */
  readonly failing: readonly string[] | undefined
}

const without = ({ candidate }: Submission, suspects: readonly Suspect[]): Effect.Effect<Result, Failure> => {
  const edits = new Map<string, string>()
  const lastFirst = suspects.toSorted((a, b) => (b.removal?.start ?? 0) - (a.removal?.start ?? 0))
  for (const { file, removal } of lastFirst) {
    const text = edits.get(file) ?? candidate.comparison.after(file) ?? ""
    if (removal) edits.set(file, text.slice(0, removal.start) + removal.replacement + text.slice(removal.end))
  }
  return candidate.lab.run({ edits })
}

/** What fails in `run` and counts as evidence against a shortcut of this kind. */
const evidenceIn = ({ candidate, now, flaky }: Submission, run: Run, kind: Suspect["kind"]): string[] => {
  const failing = failingOnlyIn(run, now).filter((name) => !flaky.has(name))
  if (kind === "suppression") return failing
  if (kind === "early-exit") {
    // A test that is reported as passing ran to its end, so the exit is something that it asks for.
    const finished = now.outcomes
      .flatMap(({ evidence }) => evidence.tests ?? [])
      .filter(({ name }) => !name.startsWith("("))
    return failing.filter((name) => !finished.some((test) => testLabel(test) === name))
  }
  // The others matter only to what failed at the start. A new test may well ask for such behaviour.
  return run.outcomes.flatMap((outcome) => {
    const { name } = outcome.source
    const baseline = candidate.ledger[name]
    const fixed = baseline ? mended({ name, now: evidenceOf(now, name), replayed: baseline }, flaky) : []
    const again = failingOnlyIn({ ...run, outcomes: [outcome] }, now)
    const inNewFiles = failingTests(outcome.evidence)
      .filter(({ file = "" }) => isAdded(candidate, file))
      .map(testLabel)
    return again.filter((one) => fixed.includes(one) || (fixed.includes(name) && !inNewFiles.includes(one)))
  })
}

/** Of several that were taken out together, those in the files that the failing checks point at, if they point. */
const pointedAt = (suspects: readonly Suspect[], run: Run): readonly Suspect[] => {
  const files = new Set(
    run.outcomes.flatMap(({ evidence }) =>
      (evidence.status === "pass" ? [] : (evidence.findings ?? [])).map(({ file }) => file),
    ),
  )
  const named = suspects.filter(({ file }) => files.has(file))
  return named.length > 0 ? named : suspects
}

/** The suspects are all of one kind. Those that no check needs are left out. */
export const takeOut = Effect.fnUntraced(function* (
  claim: Submission,
  kind: Suspect["kind"],
  suspects: readonly Suspect[],
): Effect.fn.Return<Tried[], Failure> {
  const together = yield* without(claim, suspects)
  const seen = evidenceIn(claim, together, kind)
  if (!together.obstacle && seen.length === 0) return []
  const anyway = together.control ? failingOnlyIn(together.control, claim.now) : []
  const failing = seen.filter((name) => !anyway.includes(name))
  if (failing.length === 0) return suspects.map((suspect) => ({ suspect, failing: undefined }))

  const alone: Tried[] = []
  for (const suspect of suspects.length > 1 && suspects.length <= MOST_TRIED_ALONE ? suspects : []) {
    const own = evidenceIn(claim, yield* without(claim, [suspect]), kind).filter((name) => failing.includes(name))
    if (own.length > 0) alone.push({ suspect, failing: own })
  }
  return alone.length > 0 ? alone : pointedAt(suspects, together).map((suspect) => ({ suspect, failing }))
})
