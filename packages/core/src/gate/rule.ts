/** What every rule of the gate is given, and what it may answer. */

import * as Effect from "effect/Effect"
import type { Condition } from "../domain/contract.ts"
import type { Failure } from "../domain/errors.ts"
import { refusalsOf } from "../domain/findings/finding.ts"
import type { Item } from "../domain/findings/item.ts"
import type { GateResult } from "../domain/gate-result.ts"
import { unique } from "../domain/text.ts"
import type { Agents } from "../services/Agents.ts"
import type { Git } from "../services/Git.ts"
import type { Redaction } from "../services/Redaction.ts"
import type { Shell } from "../services/Shell.ts"
import type { Storage } from "../services/Storage.ts"
import type { Toolchain } from "../services/Toolchain.ts"
import type { Verification } from "../services/Verification.ts"
import type { Workspace } from "../services/Workspace.ts"
import type { Compared, Run } from "./candidate.ts"

/** What one rule, or several together, hold of a claim. `{}` means that there is nothing to say. */
export interface Ruling extends Partial<Omit<GateResult, "approval" | "sandbox" | "stages">> {
  /** Changes that only a person can accept. They do not stop the later rules. */
  readonly items?: readonly Item[]
  /** The reviewer's opinions, by the digest of the item. */
  readonly opinions?: Readonly<Record<string, string>>
}

/** What the rules have found so far. */
export type Found = Required<Omit<Ruling, "exam" | "review">> & Pick<Ruling, "exam" | "review">

/** What a rule looks at. */
export interface Submission {
  readonly candidate: Compared
  /** The fresh run of the checks on the candidate. */
  readonly now: Run
  /** The tests and checks that are known to flip, with those that the rules so far saw flip. */
  readonly flaky: ReadonlySet<string>
  /** The reason that the claim gave for changing tests. */
  readonly testChanges: string | null
  /** Why the claim holds the exam's failing tests to be wrong. */
  readonly dispute?: string | undefined
  readonly conditions: readonly Condition[]
  /** False in `check --base`, where there is only a branch and nobody to send it back to. */
  readonly hasAgent: boolean
  /** Whether a refused claim would get another iteration. */
  readonly iterationLeft: boolean
  /** What the gate gave for the loop's earlier claims, oldest first. */
  readonly earlier: readonly GateResult[]
}

export type RuleNeeds = Agents | Git | Redaction | Shell | Storage | Toolchain | Verification | Workspace

export interface Rule {
  readonly name: string
  /** It runs no check, so it has its say even when an earlier rule has refused. */
  readonly always?: boolean
  readonly apply: (claim: Submission, found: Found) => Effect.Effect<Ruling, Failure, RuleNeeds>
}

interface Parts<Facts, Given extends readonly unknown[]> extends Omit<Rule, "apply"> {
  /** Gathers all that `judge` needs, asking the lab for any run. */
  readonly observe: (...given: Given) => Effect.Effect<Facts, Failure, RuleNeeds>
  /** Pure, so that a table of cases can test it. */
  readonly judge: (facts: Facts) => Ruling
}

/** A rule sees the claim, and nothing of what other rules found. */
export const rule = <Facts>({ observe, judge, ...rest }: Parts<Facts, [Submission]>): Rule => ({
  ...rest,
  apply: (claim) => Effect.map(observe(claim), judge),
})

/** The few that come last, and are about the result so far: its grade, or what a reviewer is to be told of it. */
export const closingRule = <Facts>({ observe, judge, ...rest }: Parts<Facts, [Submission, Found]>): Rule => ({
  ...rest,
  apply: (claim, found) => Effect.map(observe(claim, found), judge),
})

export const together = (...rulings: readonly Ruling[]): Found => ({
  findings: rulings.flatMap(({ findings }) => findings ?? []),
  items: rulings.flatMap(({ items }) => items ?? []),
  flaky: rulings.flatMap(({ flaky }) => flaky ?? []),
  probes: rulings.flatMap(({ probes }) => probes ?? []),
  shownByTests: rulings.flatMap(({ shownByTests }) => shownByTests ?? []),
  claimChecks: rulings.flatMap(({ claimChecks }) => claimChecks ?? []),
  opinions: Object.assign({}, ...rulings.map(({ opinions }) => opinions)),
  reviewed: rulings.some(({ reviewed }) => reviewed),
  review: rulings.findLast(({ review }) => review)?.review,
  exam: rulings.some(({ exam }) => exam) ? rulings.flatMap(({ exam }) => exam ?? []) : undefined,
  grade: rulings.findLast(({ grade }) => grade)?.grade ?? null,
})

/** How many of the loop's earlier claims this rule sent back. */
export const timesRefused = ({ earlier }: Submission, rule: string): number =>
  earlier.filter((result) => refusalsOf(result).some((refusal) => refusal.rule === rule)).length

const MOST_NAMED = 8

/** The narrowest `resume` flags that allow changes to these files. */
export const allowing = (files: readonly (string | undefined)[]): string[] => {
  const paths = unique(files.map((file) => file ?? "**"))
  const folders = unique(paths.map((path) => (path.includes("/") ? `${path.split("/")[0]}/**` : path)))
  const globs = paths.includes("**") ? ["**"] : ([paths, folders].find((some) => some.length <= MOST_NAMED) ?? ["**"])
  return globs.flatMap((glob) => ["--allow-test-changes", glob])
}
