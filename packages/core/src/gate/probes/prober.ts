/** Breaks the code in one place after another, for as long as its bounds allow, and records what the tests did. */
import * as Effect from "effect/Effect"
import type { StorageError } from "../../domain/errors.ts"
import { testLabel } from "../../domain/ledger.ts"
import { clip, oneLine } from "../../domain/text.ts"
import type { Probe } from "../../plugin/probe.ts"
import type { Mutation } from "../../plugin/syntax.ts"
import type { Program } from "../../services/program.ts"
import { messages } from "../../words/messages.ts"
import type { Submission } from "../rule.ts"
import { probesCheckout, type Request, type Seen, type Watched } from "./checkout.ts"
import type { Target } from "./targets.ts"

/** It stops after so many runs, or once they have taken as long as the checks do, but not before the `least`. */
const RUNS = { least: 2, most: 12, leastSeconds: 20 } as const
/** Of the tests that noticed a probe. */
export const MOST_NAMED = 3

export interface Tried extends Probe {
  readonly failed: ReadonlySet<string>
}

export interface Prober {
  /** The watched tests that pass on the unbroken code, and how to run them. */
  readonly request: Request
  /** Undefined once the bounds are reached. */
  readonly run: (files: ReadonlyMap<string, string>) => Effect.Effect<Seen | undefined, StorageError>
  readonly probe: (target: Target, mutation: Mutation) => Effect.Effect<Tried | undefined, StorageError>
  /** Those of the functions that the tests were seen not to run. */
  readonly unreached: (targets: readonly Target[]) => Effect.Effect<readonly Target[], StorageError>
  readonly probes: readonly Probe[]
  readonly wasCutShort: () => boolean
}

export const mutated = (text: string, mutations: readonly Mutation[]): string =>
  mutations
    .toSorted((a, b) => b.start - a.start)
    .reduce((result, { start, end, replacement }) => result.slice(0, start) + replacement + result.slice(end), text)

/** A run that takes this long has hung. */
const patienceFor = (usualSeconds: number): number => 3 * usualSeconds + 10

const secondsOf = ({ now }: Submission): number => Math.max(0, ...now.outcomes.map(({ seconds }) => seconds))

const proberFor = Effect.fnUntraced(function* (at: Submission, request: Request): Program<Prober> {
  const say = messages(at.candidate.loop.contract.lang).probe
  const checkout = yield* probesCheckout(at)
  const watched = new Set(request.tests.map(({ result }) => testLabel(result)))
  const probes: Probe[] = []
  let [runs, seconds, cutShort] = [0, 0, false]

  const run: Prober["run"] = Effect.fnUntraced(function* (files: ReadonlyMap<string, string>) {
    cutShort = runs >= RUNS.most || (runs >= RUNS.least && seconds > Math.max(RUNS.leastSeconds, secondsOf(at)))
    if (cutShort) return undefined
    const seen = yield* checkout({ ...request, files })
    runs += 1
    seconds += seen.seconds
    return seen
  })

  const record = ({ file, name }: Target, line: number, change: string, seen: Seen | undefined): Tried => {
    const failed = seen?.failed ?? new Set<string>()
    const outcome = failed.size > 0 ? "noticed" : seen?.passed.size === watched.size ? "unnoticed" : "inconclusive"
    const probe: Probe = { file, line, function: name, change, outcome, caughtBy: [...failed].slice(0, MOST_NAMED) }
    probes.push(probe)
    return { ...probe, failed }
  }

  const probe: Prober["probe"] = Effect.fnUntraced(function* (target: Target, mutation: Mutation) {
    const seen = yield* run(new Map([[target.file, mutated(target.text, [mutation])]]))
    const { kind, returns, start, end, replacement, line } = mutation
    const [was = "", is = ""] = [target.text.slice(start, end), replacement].map((code) => clip(oneLine(code), 80))
    if (!seen) return undefined
    return kind === "body"
      ? record(target, target.span.line, returns ? say.returns(returns) : say.emptied, seen)
      : record(target, line, say[kind](was, is), seen)
  })

  /** All are made to fail at once, each with its own message. Where no message comes through, they go in halves. */
  const unreached: Prober["unreached"] = Effect.fnUntraced(function* (targets: readonly Target[]) {
    if (targets.length === 0) return []
    const messageOf = (target: Target): string => `probe_${targets.indexOf(target)}_reached`
    const files = [...Map.groupBy(targets, ({ file }) => file)].map(([file, own]) => {
      const traps = own.flatMap((target) => target.trap?.(messageOf(target)) ?? [])
      return [file, mutated(own[0]?.text ?? "", traps)] as const
    })
    const seen = yield* run(new Map(files))
    const isQuiet = seen?.passed.size === watched.size
    if (!seen || isQuiet || targets.length === 1) {
      for (const target of targets) record(target, target.span.line, say.trap, seen)
      return isQuiet ? targets : []
    }
    const reached = targets.filter((target) => seen.messages.includes(messageOf(target)))
    for (const target of reached) record(target, target.span.line, say.trap, seen)
    if (reached.length > 0) return yield* unreached(targets.filter((target) => !reached.includes(target)))
    const half = targets.length / 2
    return [...(yield* unreached(targets.slice(0, half))), ...(yield* unreached(targets.slice(half)))]
  })

  return { request, run, probe, unreached, probes, wasCutShort: () => cutShort }
})

const controls = new WeakMap<Submission["now"], Map<string, Request>>()

/** Runs the tests on the unbroken code first. Undefined if none of them passes in a scratch checkout. */
export const proberOf = Effect.fnUntraced(function* (
  at: Submission,
  given: readonly Watched[],
): Program<Prober | undefined> {
  const labelOf = ({ result }: Watched): string => testLabel(result)
  const tests = given.filter((test) => test.result.status === "pass" && !at.flaky.has(labelOf(test)))
  if (tests.length === 0) return undefined
  const [known, key] = [controls.getOrInsert(at.now, new Map()), tests.map(labelOf).join("\n")]
  let request = known.get(key)
  if (!request) {
    const checkout = yield* probesCheckout(at)
    const first = yield* checkout({ tests, narrowed: true })
    // A test may need others to run before it.
    const narrowed = first.passed.size === new Set(tests.map(labelOf)).size || first.trouble !== null
    const { passed, seconds } = narrowed ? first : yield* checkout({ tests, narrowed })
    const timeoutSeconds = patienceFor(Math.max(seconds, secondsOf(at)))
    request = { tests: tests.filter((test) => passed.has(labelOf(test))), narrowed, timeoutSeconds }
    known.set(key, request)
  }
  return request.tests.length > 0 ? yield* proberFor(at, request) : undefined
})

/** For whole suites, where a run on the unbroken code would cost as much again. Only a quiet run tells anything. */
export const suiteProber = (at: Submission, tests: readonly Watched[]) =>
  proberFor(at, {
    tests: tests.filter(({ result }) => result.status === "pass" && !at.flaky.has(testLabel(result))),
    narrowed: false,
    timeoutSeconds: 2 * patienceFor(secondsOf(at)),
  })
