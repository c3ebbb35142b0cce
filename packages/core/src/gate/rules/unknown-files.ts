/** A changed file that may be code or may judge it is put back. If a check then fails, its passing proves nothing. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { doubt, inFiles } from "../../domain/findings/finding.ts"
import type { HarnessChange } from "../../plugin/toolchain.ts"
import type { Shell } from "../../services/Shell.ts"
import type { Toolchain } from "../../services/Toolchain.ts"
import { NO_BLAME } from "../experiments/put-back.ts"
import { guardedChanges } from "../harness.ts"
import { type Blame, blame } from "../lab/blame.ts"
import type { Request } from "../lab/request.ts"
import { failingOnlyIn } from "../lab/results.ts"
import { recordNewTests } from "../observe/executed.ts"
import { record } from "../observe/record.ts"
import { type Rule, type RuleNeeds, type Ruling, rule, type Submission } from "../rule.ts"

/** Up to this many, each gets a run of its own to find the one that matters. More are named together. */
const MOST_TRIED_ALONE = 3

interface Facts {
  readonly files: readonly string[]
  /** With all of them put back. */
  readonly blame: Blame
  /** Those of them that make a check fail when put back alone. */
  readonly needed: readonly string[]
}

/** Of many files, the few that a check was seen to open. */
const worthTryingAlone = Effect.fnUntraced(function* (
  claim: Submission,
  changes: readonly HarnessChange[],
  sources: Request["sources"],
): Effect.fn.Return<readonly HarnessChange[], Failure, Shell | Toolchain> {
  if (changes.length <= MOST_TRIED_ALONE) return changes
  const { checks } = yield* record(claim, { functions: [], sources, files: changes.map(({ path }) => path) })
  const opened = changes.filter(({ path }) => checks.some(({ read, loaded }) => read?.has(path) || loaded.has(path)))
  return opened.length <= MOST_TRIED_ALONE ? opened : []
})

const observe = Effect.fnUntraced(function* (claim: Submission): Effect.fn.Return<Facts, Failure, RuleNeeds> {
  const { candidate, now } = claim
  const without = (changes: readonly HarnessChange[]): Request => ({
    tests: changes,
    sources: candidate.sources.filter(
      ({ command, advisory }) =>
        command && !advisory && changes.some(({ commands }) => commands?.includes(command) ?? true),
    ),
  })
  const unknown = guardedChanges(candidate).filter(({ unsure }) => unsure)
  if (without(unknown).sources?.length === 0) return { files: [], blame: NO_BLAME, needed: [] }

  // Proof needs this run anyway, and it is the control for the new tests.
  yield* recordNewTests(claim)
  const found = yield* blame(claim, without(unknown))
  const triesEach = found.blamed.length > 0 && unknown.length > 1
  const needed: string[] = []
  for (const change of triesEach ? yield* worthTryingAlone(claim, unknown, without(unknown).sources) : []) {
    const failing = failingOnlyIn(yield* candidate.lab.run(without([change])), now)
    if (failing.some((name) => found.blamed.includes(name))) needed.push(change.path)
  }
  return { files: unknown.map(({ path }) => path), blame: found, needed }
})

export const judge = ({ files, blame: { blamed, unsound, flaky }, needed }: Facts): Ruling => {
  if (blamed.length === 0)
    return { flaky, findings: unsound.length > 0 ? [doubt("unknown-file-not-tried", { files, failing: unsound })] : [] }
  const groups = needed.length > 0 ? needed.map((path) => [path]) : [files]
  const findings = groups.map((some) =>
    doubt("unknown-file", { files: some, failing: blamed }, { subjects: some.length === 1 ? inFiles(some) : [] }),
  )
  return { flaky, findings }
}

export const unknownFiles: Rule = rule({ name: "unknown-files", observe, judge })
