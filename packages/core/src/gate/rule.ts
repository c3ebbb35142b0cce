/** What every rule of the gate is given, and what it may answer. */
import type * as Effect from "effect/Effect"
import type { Condition } from "../domain/contract.ts"
import type { Failure } from "../domain/errors.ts"
import type { GateResult, Grade } from "../domain/gate-result.ts"
import { failsOnlyInReplay } from "../domain/integrity.ts"
import { someOf, unique } from "../domain/text.ts"
import type { ApprovalItem } from "../plugin/approval.ts"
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

/** What the rules have found so far. Lists add up, and for the rest a later rule's word replaces an earlier one's. */
export interface Findings extends Omit<GateResult, "approval"> {
  /** Changes that only a person can accept. They do not stop the later rules. */
  readonly items: readonly ApprovalItem[]
  /** The reviewer's opinions, by the digest of the item. */
  readonly opinions: Readonly<Record<string, string>>
  /** Why the result is not `proven`, whatever the tests show. */
  readonly unproven: readonly string[]
  readonly replayed: Replayed
}

/** One rule's share of the findings. `{}` means that it holds. The gate adds the rule's name to each refusal. */
export type Ruling = Partial<Findings>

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
  readonly found: Findings
}

export interface Rule {
  readonly name: string
  /** It runs no check, so it has its say even when an earlier rule has refused. */
  readonly always?: boolean
  readonly judge: (at: Submission) => Effect.Effect<Ruling, Failure, Services>
}

/** The last grade that was given, which is not `proven` once any rule has said why it cannot be. */
const gradeOf = (rulings: readonly Ruling[]): Grade | null => {
  const grade = rulings.findLast((ruling) => ruling.grade)?.grade ?? null
  const [doubt] = rulings.flatMap(({ unproven }) => unproven ?? [])
  return grade?.proof === "proven" && doubt !== undefined ? { proof: "unverified", detail: doubt } : grade
}

export const together = (...rulings: readonly Ruling[]): Findings => ({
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
  grade: gradeOf(rulings),
})

/** How many of the loop's earlier claims this rule sent back. */
export const timesRefused = ({ earlier }: Submission, rule: string): number =>
  earlier.filter(({ refusals }) => refusals.some((refusal) => refusal.rule === rule)).length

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
