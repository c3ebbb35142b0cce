/** What every rule of the gate is given, and what it may answer. */

import * as Effect from "effect/Effect"
import type { Condition } from "../domain/contract.ts"
import type { Failure } from "../domain/errors.ts"
import { refusalsOf } from "../domain/findings/finding.ts"
import type { Item } from "../domain/findings/item.ts"
import type { GateResult, Grade, Refusal } from "../domain/gate-result.ts"
import { failsOnlyInReplay } from "../domain/integrity.ts"
import { someOf, unique } from "../domain/text.ts"
import type { Attention } from "../plugin/attention.ts"
import type { Services } from "../services/program.ts"
import type { Place } from "../services/Shell.ts"
import { type Compared, evidenceOf, type Run } from "./candidate.ts"

/** How the starting tests fared on the new code. */
export interface Replayed {
  /** The checkout with the starting tests, if they were run and held there. That shows scratch checkouts to be sound. */
  readonly place?: Place
  /** They had to be run, and could not be. */
  readonly unsound?: boolean
  /** The suites that had no test to run at the start. */
  readonly withoutTests?: readonly string[]
  /** The other sources that share a suite's command, and passed there too. */
  readonly cleared?: readonly string[]
}

/** What one rule, or several together, hold of a claim. `{}` means that there is nothing to say. */
export interface Ruling extends Partial<Omit<GateResult, "approval" | "stages" | "grade">>, Sentences {
  readonly grade?: Grade | { readonly proof: Grade["proof"]; readonly detail: string } | null
  /** Changes that only a person can accept. They do not stop the later rules. */
  readonly items?: readonly Item[]
  /** The reviewer's opinions, by the digest of the item. */
  readonly opinions?: Readonly<Record<string, string>>
}

/** Goes once every rule gives findings. */
interface Sentences {
  readonly refusals?: readonly Refusal[]
  readonly attention?: readonly Attention[]
  readonly unchecked?: readonly string[]
  readonly unproven?: readonly string[]
  readonly upkeep?: readonly { readonly text: string; readonly file: string | null }[]
  readonly replayed?: Replayed
}

export type Found = Required<Ruling>

/** What a rule looks at. */
export interface Submission {
  readonly candidate: Compared
  /** The fresh run of the checks on the candidate. */
  readonly now: Run
  /** The tests and checks that are known to flip, with those that the rules so far saw flip. */
  readonly flaky: ReadonlySet<string>
  /** The reason that the claim gave for changing tests. */
  readonly testChanges: string | null
  readonly conditions: readonly Condition[]
  /** False in `check --base`, where there is only a branch and nobody to send it back to. */
  readonly hasAgent: boolean
  /** Whether a refused claim would get another iteration. */
  readonly iterationLeft: boolean
  /** What the gate gave for the loop's earlier claims, oldest first. */
  readonly earlier: readonly GateResult[]
  /** Goes: a rule does not read what another found. A closing rule is given it. */
  readonly found: Found
}

export interface Rule {
  readonly name: string
  /** It runs no check, so it has its say even when an earlier rule has refused. */
  readonly always?: boolean
  readonly judge: (at: Submission) => Effect.Effect<Ruling, Failure, Services>
}

interface Parts<Facts, Given extends readonly unknown[]> extends Omit<Rule, "judge"> {
  /** Gathers all that `judge` needs, asking the lab for any run. */
  readonly observe: (...given: Given) => Effect.Effect<Facts, Failure, Services>
  /** Pure, so that a table of cases can test it. */
  readonly judge: (facts: Facts) => Ruling
}

/** A rule sees the claim, and nothing of what other rules found. */
export const rule = <Facts>({ observe, judge, ...rest }: Parts<Facts, [Submission]>): Rule => ({
  ...rest,
  judge: (submission) => Effect.map(observe(submission), judge),
})

/** The few that come last, and are about the result so far: its grade, or what a reviewer is to be told of it. */
export const closingRule = <Facts>({ observe, judge, ...rest }: Parts<Facts, [Submission, Found]>): Rule => ({
  ...rest,
  judge: (submission) => Effect.map(observe(submission, submission.found), judge),
})

export const together = (...rulings: readonly Ruling[]): Found => ({
  findings: rulings.flatMap(({ findings }) => findings ?? []),
  refusals: rulings.flatMap(({ refusals }) => refusals ?? []),
  items: rulings.flatMap(({ items }) => items ?? []),
  attention: rulings.flatMap(({ attention }) => attention ?? []),
  unchecked: rulings.flatMap(({ unchecked }) => unchecked ?? []),
  unproven: rulings.flatMap(({ unproven }) => unproven ?? []),
  flaky: rulings.flatMap(({ flaky }) => flaky ?? []),
  upkeep: rulings.flatMap(({ upkeep }) => upkeep ?? []),
  probes: rulings.flatMap(({ probes }) => probes ?? []),
  shownByTests: rulings.flatMap(({ shownByTests }) => shownByTests ?? []),
  claimChecks: rulings.flatMap(({ claimChecks }) => claimChecks ?? []),
  opinions: Object.assign({}, ...rulings.map(({ opinions }) => opinions)),
  replayed: Object.assign({}, ...rulings.map(({ replayed }) => replayed)),
  reviewed: rulings.some(({ reviewed }) => reviewed),
  grade: rulings.findLast(({ grade }) => grade)?.grade ?? null,
})

/** How many of the loop's earlier claims this rule sent back. */
export const timesRefused = ({ earlier }: Submission, rule: string): number =>
  earlier.filter((result) => refusalsOf(result).some((refusal) => refusal.rule === rule)).length

export const failingOnlyIn = (replay: Run, reference: Run): string[] =>
  replay.outcomes.flatMap(({ source: { name }, evidence }) =>
    failsOnlyInReplay({ name, now: evidenceOf(reference, name), replayed: evidence }),
  )

const MOST_NAMED = 8

/** The narrowest `resume` flags that allow changes to these files. */
export const allowing = (files: readonly (string | undefined)[]): string[] => {
  const paths = unique(files.map((file) => file ?? "**"))
  const folders = unique(paths.map((path) => (path.includes("/") ? `${path.split("/")[0]}/**` : path)))
  const globs = paths.includes("**") ? ["**"] : ([paths, folders].find((some) => some.length <= MOST_NAMED) ?? ["**"])
  return globs.flatMap((glob) => ["--allow-test-changes", glob])
}

/** One sentence on these items, or none if there are none. */
export const saying = (sentence: (items: string) => string, items: readonly string[]): string[] =>
  items.length > 0 ? [sentence(someOf(items))] : []
