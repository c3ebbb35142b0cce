/** What the rules share that put changed files back and run the checks again. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { attention, doubt, type Finding } from "../../domain/findings/finding.ts"
import type { Source } from "../../plugin/source.ts"
import type { Steps } from "../../services/program.ts"
import type { Blame } from "../lab/blame.ts"
import type { Request } from "../lab/request.ts"
import type { RuleNeeds, Submission } from "../rule.ts"
import { testChanges } from "../test-changes/observe.ts"

export const NO_BLAME: Blame = { blamed: [], unsound: [], flaky: [], obstacle: null }

/** A replay that could not run is never proof. That one ran elsewhere is said once, by the rule on the lab's limits. */
export const doubtsIn = (
  { unsound, flaky, obstacle }: Blame,
  kind: "starting-tests-not-replayed" | "no-clean-checkout" = "starting-tests-not-replayed",
): Finding[] => [
  ...(unsound.length > 0 && obstacle?.kind !== "runs-elsewhere" ? [doubt(kind, { failing: unsound })] : []),
  ...(flaky.length > 0 ? [attention("flaky-in-replay", { tests: flaky })] : []),
]

/** What became of checks that pass in the working folder. `unsound` ones fail in a scratch checkout whatever it holds. */
export interface Replayed {
  readonly result: "hold" | "fail" | "unsound"
  readonly failing: readonly string[]
}

export const HOLDS: Replayed = { result: "hold", failing: [] }

/** For the checks that run only at a claim. They come after the others, and may need what those build. */
export const replayLateChecks = Effect.fnUntraced(function* (
  { candidate }: Submission,
  late: readonly Source[],
  request: Request,
): Effect.fn.Return<Replayed, Failure> {
  const failingIn = (asked: Request, sources: readonly Source[]): Effect.Effect<string[], Failure> =>
    Effect.map(candidate.lab.run({ ...asked, sources }), ({ outcomes }) =>
      late
        .map(({ name }) => name)
        .filter((name) => !outcomes.some(({ source, evidence }) => source.name === name && evidence.status === "pass")),
    )
  const all = [...candidate.sources.filter(({ advisory }) => !advisory), ...late]
  const alone = yield* failingIn(request, late)
  const failing = alone.length > 0 && all.length > late.length ? yield* failingIn(request, all) : alone
  if (failing.length === 0) return HOLDS

  const { obstacle, control } = yield* candidate.lab.run({ ...request, sources: all })
  const failsConfined = control?.outcomes.some(
    ({ source, evidence }) => late.includes(source) && evidence.status !== "pass",
  )
  const isSound = !obstacle && !failsConfined && (yield* failingIn({ ignored: "new" }, all)).length === 0
  return { result: isSound ? "fail" : "unsound", failing }
})

/** The changed files that the person is already asked about. */
export const askedAbout = Effect.fnUntraced(function* (
  claim: Submission,
): Steps<ReadonlySet<string | null>, RuleNeeds> {
  const { awaiting } = yield* testChanges(claim)
  return new Set(awaiting.map(({ file }) => file))
})
