/** What kept the lab from trying something, and what would help. */

import * as Effect from "effect/Effect"
import { asComposeRun } from "../../domain/compose.ts"
import type { Failure } from "../../domain/errors.ts"
import { attention, doubt, type Finding } from "../../domain/findings/finding.ts"
import { mended } from "../../domain/integrity.ts"
import { testLabel } from "../../domain/ledger.ts"
import { folderOf } from "../../domain/loop.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import { runsTests } from "../candidate.ts"
import { mendedFromOutside } from "../experiments/mended-checks.ts"
import { NOTHING_OUTSIDE, type Outside } from "../lab/outside.ts"
import type { Obstacle } from "../lab/request.ts"
import { testsIn, withStatus } from "../lab/results.ts"
import { type Rule, type RuleNeeds, type Ruling, rule, type Submission } from "../rule.ts"

/** One check's tests that pass in the working folder. */
interface Passing {
  readonly label: string
  readonly isNewOrChanged: boolean
  /** It passes in a clean checkout, and not in the same one in the sandbox. */
  readonly needsOutside: boolean
}

interface Facts {
  readonly obstacles: readonly Obstacle[]
  /** For checks that run elsewhere: a command that would not. */
  readonly instead?: string
  readonly checks: readonly (readonly Passing[])[]
  readonly servers: readonly string[]
  /** What failed at the start and passes now. That is proof that needs no experiment. */
  readonly mended: readonly string[]
  /** The checks that failed at the start, and that the starting code passes now. */
  readonly passOnStart: readonly string[]
  readonly onFiles: Outside
  /** Servers that were started in another folder of the repository, and used during a run. */
  readonly usedServers: readonly string[]
}

const mostlyOutside = (tests: readonly Passing[]): boolean =>
  tests.filter(({ needsOutside }) => needsOutside).length > tests.length / 2

/** A few old tests that need the internet are nobody's concern. */
const worthSaying = (tests: readonly Passing[]): Passing[] => {
  const outside = tests.filter(({ needsOutside }) => needsOutside)
  return mostlyOutside(tests) ? outside : outside.filter(({ isNewOrChanged }) => isNewOrChanged)
}

const observe = Effect.fnUntraced(function* (claim: Submission): Effect.fn.Return<Facts, Failure, RuleNeeds> {
  const { candidate, now, flaky } = claim
  const { lab, ledger, loop, comparison } = candidate
  const suites = candidate.sources.filter((source) => runsTests(source, ledger))
  // In a worktree, a check may have tested the person's checkout, through a server or a container.
  const unseen = loop.worktree ? suites.filter(({ name }) => !lab.log.replayed.has(name)) : []
  if (unseen.length > 0) yield* lab.run({ sources: unseen })
  const passOnStart = yield* mendedFromOutside(claim)

  const passingIn = (outcome: (typeof now.outcomes)[number], outside: ReadonlySet<string>): Passing[] => {
    const passedAtStart = new Set(withStatus(ledger[outcome.source.name]?.tests ?? [], "pass"))
    return testsIn(outcome)
      .filter(({ status }) => status === "pass")
      .map((test) => {
        const label = testLabel(test)
        const isChanged = test.file !== undefined && comparison.changeTo(test.file) !== undefined
        const needsOutside = outside.has(label) && !flaky.has(label)
        return { label, isNewOrChanged: !passedAtStart.has(label) || isChanged, needsOutside }
      })
  }
  // A failure in the sandbox may have other causes, so the same checkout is also run without it.
  const suspects = now.outcomes.filter((outcome) => worthSaying(passingIn(outcome, lab.log.failedConfined)).length > 0)
  const onServers = suspects.length > 0 ? yield* lab.needServers(suspects.map(({ source }) => source)) : NOTHING_OUTSIDE
  const onFiles = suites.length > 0 ? yield* lab.needFiles(suites) : NOTHING_OUTSIDE
  const { commandsReached } = yield* Toolchain
  const obstacles = [...lab.log.obstacles, ...(onServers.elsewhere ? [onServers.elsewhere] : [])]
  const ranElsewhere = obstacles.some(({ kind }) => kind === "runs-elsewhere")
  const commands = suites.flatMap(({ command }) => command ?? [])
  const instead = ranElsewhere ? asComposeRun(commandsReached(commands, folderOf(loop))) : undefined
  return {
    // Unless a container explains it, a check that reads nothing here may only be asking its server.
    obstacles: instead ? obstacles : lab.log.obstacles,
    instead,
    checks: suspects.map((outcome) => passingIn(outcome, new Set(onServers.tests))),
    servers: onServers.needs,
    mended: now.outcomes.flatMap(({ source: { name }, evidence }) => {
      const replayed = ledger[name]
      return replayed ? mended({ name, now: evidence, replayed }, flaky) : []
    }),
    passOnStart,
    onFiles: { ...onFiles, tests: onFiles.tests.filter((label) => !flaky.has(label)) },
    usedServers: [...lab.log.usedServers],
  }
})

/** That there is no sandbox, or that the tests fail their control, the grade says. */
const findingsOn = ({ kind, detail }: Obstacle, { instead }: Facts): Finding[] => {
  if (kind === "runs-elsewhere") return [doubt(kind, { checks: detail, instead })]
  return kind === "sandbox-failed" || kind === "prepare-failed" ? [attention(kind, { why: detail })] : []
}

const onServers = ({ checks, servers, mended, usedServers }: Facts): Finding[] => {
  if (usedServers.length > 0) return [doubt("other-folders-server", { servers: usedServers })]
  const tests = checks.flatMap(worthSaying).map(({ label }) => label)
  // A mended test that needs a server may have been mended there. Without one, proof needs the old tests in the sandbox.
  const proofRestsOnIt = mended.length > 0 ? new Set(mended).isSubsetOf(new Set(tests)) : checks.some(mostlyOutside)
  const weigh = proofRestsOnIt ? doubt : attention
  return tests.length > 0 ? [weigh("outside-state", { tests, needs: servers })] : []
}

export const judge = (facts: Facts): Ruling => {
  const obstacles = new Map(facts.obstacles.map((obstacle) => [obstacle.kind, obstacle]))
  const { tests, needs: files } = facts.onFiles
  const unexplained = facts.passOnStart.filter((name) => !tests.includes(name))
  const onFiles = [
    ...(tests.length > 0 ? [doubt("outside-file", { tests, files })] : []),
    ...(unexplained.length > 0 ? [doubt("mended-from-outside", { checks: unexplained })] : []),
  ]
  // A daemon that runs the tests elsewhere is out of the sandbox's reach too, and no --prepare would help.
  const servers = obstacles.has("runs-elsewhere") ? [] : onServers(facts)
  return {
    findings: [...[...obstacles.values()].flatMap((obstacle) => findingsOn(obstacle, facts)), ...servers, ...onFiles],
  }
}

export const labLimits: Rule = rule({ name: "lab-limits", observe, judge })
