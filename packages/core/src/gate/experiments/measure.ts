/** Runs the command of `--measure` on the starting code and on the new, in turns. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { inUnit, medianOf, meets, type Pair, type Reading, type Verdict, verdictOn } from "../../domain/measurement.ts"
import { parseTarget, type Target } from "../../domain/target.ts"
import { clip, globMatcher, oneLine } from "../../domain/text.ts"
import type { Source } from "../../plugin/source.ts"
import type { HarnessChange } from "../../plugin/toolchain.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import type { Trouble } from "../../words/findings/measure.ts"
import type { Candidate, Compared } from "../candidate.ts"
import { guardedChanges, isAdded } from "../harness.ts"
import type { Request } from "../lab/request.ts"
import { once } from "../once.ts"

type Running<A> = Effect.fn.Return<A, Failure, Toolchain>

export interface Measured {
  readonly verdict: Verdict
  /** With an absolute amount in `unit`. */
  readonly target: Target
  readonly unit: string
  readonly pairs: readonly Pair[]
}

export interface Measurement {
  readonly source: Source
  readonly found: Measured | Trouble
  /** The changed files that were taken as they were at the start. */
  readonly putBack: readonly string[]
  /** The target is met only with the changes to these, which may be product code or the script's helpers. */
  readonly restsOn: readonly string[]
}

export const isTrouble = (found: object): found is Trouble => "trouble" in found

const read = Effect.fnUntraced(function* ({ lab }: Candidate, request: Request): Running<Reading | Trouble> {
  const { obstacle, outcomes } = yield* lab.run({ ...request, measures: true })
  const { metrics, data, summary, output } = outcomes[0]?.evidence ?? {}
  if (metrics?.value !== undefined) return { value: metrics.value, unit: String(data) }
  if (obstacle?.kind === "no-sandbox") return { trouble: "no-sandbox" }
  const said = [obstacle?.detail ?? summary, output?.slice(-300)].filter(Boolean).join(": ")
  return { trouble: request.code === "start" ? "start-unread" : "result-unread", said: clip(oneLine(said), 500) }
})

/** The target in the unit that the start is printed in. */
const targetFor = (typed: Target, start: Reading): Target | Trouble => {
  if (typed.unit === "x") return start.value > 0 ? typed : { trouble: "not-positive", said: `${start.value}` }
  const amount = typed.unit === "" ? typed.amount : inUnit({ value: typed.amount, unit: typed.unit }, start.unit)
  if (amount === undefined) return { trouble: "units", said: `"${start.unit}", "${typed.unit}"` }
  return { ...typed, amount, unit: start.unit === "x" ? "" : start.unit }
}

const askedOf = Effect.fnUntraced(function* ({
  loop,
}: Candidate): Running<{ source: Source; typed: Target } | undefined> {
  const { measure, target } = loop.contract
  const typed = parseTarget(target ?? "")
  const [source] = measure ? ((yield* Toolchain).sources({ verify: [], measure }).sources ?? []) : []
  return source && typed && { source, typed }
})

/** One run as a claim will make it, so that a command that can never be judged is known before any work is done. */
export const measureStart = Effect.fnUntraced(function* (candidate: Candidate): Running<Reading | Trouble | undefined> {
  const asked = yield* askedOf(candidate)
  if (!asked) return undefined
  const start = yield* read(candidate, { code: "start", sources: [asked.source] })
  const target = isTrouble(start) ? start : targetFor(asked.typed, start)
  return isTrouble(target) ? target : start
})

const inTurns = Effect.fnUntraced(function* (
  candidate: Candidate,
  typed: Target,
  sides: Readonly<Record<keyof Pair, Request>>,
): Running<Measured | Trouble> {
  const pairs: Pair[] = []
  let unit: string | undefined
  for (let attempt = 1; ; attempt++) {
    const pair = { start: 0, result: 0 }
    // Whichever runs second finds warm caches, so each does so half of the time.
    for (const side of attempt % 2 === 1 ? (["start", "result"] as const) : (["result", "start"] as const)) {
      const reading = yield* read(candidate, { ...sides[side], attempt })
      if (isTrouble(reading)) return reading
      unit ??= reading.unit
      const value = inUnit(reading, unit)
      if (value === undefined) return { trouble: "units", said: `"${unit}", "${reading.unit}"` }
      pair[side] = value
    }
    pairs.push(pair)
    const target = targetFor(typed, { value: pair.start, unit: unit ?? "" })
    if (isTrouble(target)) return target
    const verdict = verdictOn(target, pairs)
    if (verdict) return { verdict, target, unit: unit ?? "", pairs }
  }
})

const pathsOf = (changes: readonly HarnessChange[]): string[] => changes.map(({ path }) => path)

const apartFrom = (taken: readonly HarnessChange[], changes: readonly HarnessChange[]): HarnessChange[] =>
  changes.filter(({ path }) => !pathsOf(taken).includes(path))

const isMet = (found: Measured | Trouble): boolean => !isTrouble(found) && found.verdict === "met"

interface Judges {
  readonly putBack: readonly HarnessChange[]
  readonly undecided: readonly HarnessChange[]
}

/** The changes that could move the figure without improving the code. New tests stay, since it may count them. */
const judgesOf = Effect.fnUntraced(function* (candidate: Compared, command: string): Running<Judges> {
  const { measuring } = yield* Toolchain
  const isCode = globMatcher(candidate.loop.contract.codeFiles)
  const own = (yield* candidate.comparison.ask((changes) => measuring(command, changes))).filter(
    ({ path }) => !isCode(path) && !candidate.allowed(path),
  )
  const others = guardedChanges(candidate)
    .filter(({ commands }) => commands?.includes(command) ?? true)
    .filter(({ path, role }) => role !== "test" || !isAdded(candidate, path))
  const sure = own.filter(({ unsure }) => !unsure)
  const putBack = [...sure, ...apartFrom(sure, others)]
  return { putBack, undecided: apartFrom(putBack, own) }
})

/** Undefined with no `--measure`. Both sides run the same script on the same data: the start's, unless it may change. */
export const measurement = once("measure", ({ candidate }) =>
  Effect.gen(function* () {
    const asked = yield* askedOf(candidate)
    if (!asked) return undefined
    const { source, typed } = asked
    const { putBack, undecided } = yield* judgesOf(candidate, source.command ?? "")
    const allowed = candidate.comparison.harness().filter(({ path, unsure }) => !unsure && candidate.allowed(path))
    const without = (changes: readonly HarnessChange[]): Effect.Effect<Measured | Trouble, Failure, Toolchain> =>
      inTurns(candidate, typed, {
        start: { code: "start", sources: [source], tests: allowed },
        result: { sources: [source], tests: changes },
      })
    const found = yield* without(putBack)
    const needsThem = isMet(found) && undecided.length > 0 && !isMet(yield* without([...putBack, ...undecided]))
    return {
      source,
      found,
      putBack: pathsOf(putBack),
      restsOn: needsThem ? pathsOf(undecided) : [],
    } satisfies Measurement
  }),
)

export const mediansOf = ({ pairs }: Measured): Pair => ({
  start: medianOf(pairs.map(({ start }) => start)),
  result: medianOf(pairs.map(({ result }) => result)),
})

/** The result meets a target that the starting code never did, which is proof. */
export const isGain = ({ found }: Measurement): boolean =>
  !isTrouble(found) &&
  found.verdict === "met" &&
  !found.pairs.some(({ start }) => meets(found.target, { start, result: start }))
