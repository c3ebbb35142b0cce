/** Runs some of the tests in a scratch checkout, with some of its files written over for the while. */
import { readFileSync, statSync, utimesSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { fileError, type StorageError } from "../../domain/errors.ts"
import { testLabel } from "../../domain/ledger.ts"
import { unique } from "../../domain/text.ts"
import { focusEnv } from "../../plugin/focus.ts"
import type { Source, TestResult } from "../../plugin/source.ts"
import type { Program } from "../../services/program.ts"
import type { Place } from "../../services/Shell.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import type { Outcome } from "../../services/verification/round.ts"
import type { ScratchPlan } from "../../services/Workspace.ts"
import { evidenceOf } from "../candidate.ts"
import { unlinted } from "../lab/unlinted.ts"
import type { Submission } from "../rule.ts"

export interface Watched {
  readonly source: Source
  readonly result: TestResult
}

export interface Request {
  readonly tests: readonly Watched[]
  /** Whether the runners are asked for these tests alone. */
  readonly narrowed: boolean
  readonly files?: ReadonlyMap<string, string>
  readonly timeoutSeconds?: number
}

/** What became of the watched tests, by label. One that is in neither set did not run. */
export interface Seen {
  readonly passed: ReadonlySet<string>
  readonly failed: ReadonlySet<string>
  /** All that the run said of its failures. */
  readonly messages: string
  readonly trouble: Outcome["trouble"]
  readonly seconds: number
}

export type Checkout = (request: Request) => Effect.Effect<Seen, StorageError>

/** Some caches tell versions of a file apart by its size and the second in which it was written. */
const overwrite = (file: string, content: string | Uint8Array): void => {
  const later = new Date(statSync(file).mtimeMs + 1000)
  writeFileSync(file, content)
  if (statSync(file).mtime < later) utimesSync(file, later, later)
}

const writeOver = (place: Place, files: Iterable<readonly [string, string | Uint8Array]>) =>
  Effect.try({
    try: () =>
      [...files].map(([path, content]) => {
        const before = readFileSync(join(place.cwd, path))
        overwrite(join(place.cwd, path), content)
        return [path, before] as const
      }),
    catch: fileError,
  })

/** The groups and parent tests around a test, inside its package or outermost group. */
export const parentsOf = ({ suite = "" }: TestResult): string[] => suite.split(" > ").slice(1)

/** A longer list may not fit in a variable of the environment. Without it the runner runs everything. */
const MOST_LISTED = 200

const focusOn = (place: Place, tests: readonly Watched[]): Place => {
  const named = tests.map(({ result }) => result.file)
  const files = named.includes(undefined) ? [] : unique(named).map((file) => join(place.cwd, file ?? ""))
  const all = new Set(tests.map(({ result }) => result.name))
  const parentless = tests.filter(({ result }) => !parentsOf(result).some((part) => all.has(part)))
  const names = unique(parentless.map(({ result }) => result.name))
  const listed = (some: readonly string[]): readonly string[] => (some.length > MOST_LISTED ? [] : some)
  const focus = { files: listed(files), names: listed(names) }
  return { ...place, env: { ...place.env, ...focusEnv(focus) } }
}

const seenIn = (at: Submission, tests: readonly Watched[], outcomes: readonly Outcome[]): Seen => {
  const watched = new Set(tests.map(({ result }) => testLabel(result)))
  const results = outcomes.flatMap(({ source: { name }, evidence: { tests = [], status } }): readonly TestResult[] =>
    evidenceOf(at.now, name).tests || status === "error" ? tests : [{ name, status }],
  )
  const labels = (wanted: TestResult["status"]): Set<string> =>
    new Set(results.filter(({ status }) => status === wanted).map(testLabel)).intersection(watched)
  return {
    passed: labels("pass").difference(labels("fail")),
    failed: labels("fail"),
    messages: [...results.map(({ message }) => message), ...outcomes.map(({ evidence }) => evidence.output)].join("\n"),
    trouble: outcomes.find(({ trouble }) => trouble)?.trouble ?? null,
    seconds: outcomes.reduce((sum, { seconds }) => sum + seconds, 0),
  }
}

/** Lint steps are taken out of the commands, since a linter's complaint about broken code is not a test's. */
export const checkoutOf = Effect.fnUntraced(function* (
  at: Submission,
  plan: Pick<Partial<ScratchPlan>, "tree" | "overlay">,
): Program<Checkout> {
  const bare = yield* at.candidate.comparison.ask((yield* Toolchain).withoutLinters)
  const kept = bare.files.filter(([path]) => !at.candidate.comparison.changeTo(path))
  const place = yield* at.candidate.checkout({ ...plan, overlay: [...(plan.overlay ?? []), ...kept] })

  return Effect.fnUntraced(function* ({ tests, narrowed, files = new Map(), timeoutSeconds }: Request) {
    const before = yield* writeOver(place, files)
    const runs = yield* Effect.forEach(
      Map.groupBy(tests, ({ source }) => source),
      ([source, own]) => {
        const narrows = narrowed && evidenceOf(at.now, source.name).tests !== undefined
        return at.candidate.run([unlinted(source, bare)], narrows ? focusOn(place, own) : place, true, timeoutSeconds)
      },
    )
    yield* writeOver(place, before)
    return seenIn(
      at,
      tests,
      runs.flatMap(({ outcomes }) => outcomes),
    )
  })
})

const shared = new WeakMap<Submission["now"], Checkout>()

/** One checkout of the new code serves all probes of a claim, so that a compiler has little to do for each. */
export const probesCheckout = Effect.fnUntraced(function* (at: Submission): Program<Checkout> {
  const checkout = shared.get(at.now) ?? (yield* checkoutOf(at, {}))
  shared.set(at.now, checkout)
  return checkout
})
