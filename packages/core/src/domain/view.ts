/** Turns a loop into what people and programs are shown. */

import { dirname, join } from "node:path"
import type { Lang } from "../plugin/exec.ts"
import type { Outcome } from "../plugin/outcome.ts"
import type { IterationView, LoopView, ReviewItem } from "../plugin/view.ts"
import { breakageText } from "../words/probes.ts"
import { viewWords } from "../words/view.ts"
import type { Iteration } from "./events.ts"
import { EXAM_PATCH, examDetail, examView, hiddenTestsOf, reviewerView } from "./exam.ts"
import { type Finding, refusalsOf } from "./findings/finding.ts"
import { forAgent, notVerifiedIn, textOf, textOfAll, upkeepIn } from "./findings/show.ts"
import { testLabel } from "./ledger.ts"
import {
  branchOf,
  currentChecks,
  folderOf,
  goalFileOf,
  type Loop,
  lastKept,
  maxIterOf,
  secondsAt,
  unheardNotes,
} from "./loop.ts"
import { outcomeOf, type Standing } from "./outcome.ts"
import { approvalOf, attentionOf, awaitsApproval, confirmedBy, passedGate, shownBy } from "./result.ts"
import { commandLine, shellQuote, someOf } from "./text.ts"

export interface Surroundings {
  /** Whether a process holds the loop's folder. */
  readonly held: boolean
  readonly worktreeExists: boolean
  readonly branchState: LoopView["branchState"]
  readonly plan: LoopView["plan"]
  readonly activity: LoopView["activity"]
  readonly now: number
  readonly logFile: string
  readonly mask: (text: string) => string
}

export const stateOf = (
  loop: { readonly finished: boolean; readonly driven: boolean; readonly driving: boolean; readonly waiting: boolean },
  held: () => boolean,
): LoopView["state"] => {
  if (loop.finished) return "finished"
  if (!loop.driven) return "open"
  if (!loop.driving || !held()) return "interrupted"
  return loop.waiting ? "waiting" : "running"
}

export const phaseOf = (loop: Loop): Parameters<typeof stateOf>[0] => ({
  finished: loop.ending !== null,
  driven: loop.mark !== null,
  driving: loop.driving,
  waiting: loop.waitingUntil !== null,
})

export const iterationView = (iteration: Iteration, lang: Lang): IterationView => {
  const { n, at, seconds, action, verdict, signal, next, checks, movement, commit, setAside, tokens, costUsd } =
    iteration
  const notes = setAside ? [...iteration.notes, viewWords(lang).setAside(setAside)] : iteration.notes
  const refusals = verdict === "blocked" ? [] : refusalsOf(iteration)
  return {
    n,
    at,
    seconds,
    action,
    verdict,
    signal,
    next,
    agent: iteration.agent,
    message: iteration.message,
    checks: [...checks, ...iteration.claimChecks],
    refusals: refusals.map((refusal) => forAgent(refusal, lang, iteration.agent === null)),
    reasons: refusals.map((refusal) => textOf(refusal, lang)),
    notes,
    movement,
    stages: iteration.stages,
    commit,
    setAside,
    tokens,
    costUsd,
  }
}

/** A hidden test is shown with the review and the exam, where its text and failure have room. */
const isBrief = ({ kind }: Finding): boolean => kind !== "hidden-test-fails"

const review = (loop: Loop): ReviewItem[] => {
  const { lang } = loop.contract
  const say = viewWords(lang)
  const items = (kind: ReviewItem["kind"], texts: readonly string[]): ReviewItem[] =>
    texts.map((text) => ({ kind, text }))
  // The refusal of a change that now waits for approval would read as advice on how to answer.
  const claims = awaitsApproval(loop) ? [] : loop.iterations.filter((it) => it.verdict === "goal-met")
  const refused = claims.filter((it) => refusalsOf(it).length > 0).slice(-10)
  const tolerated = currentChecks(loop).filter((check) => check.tolerated)
  return [
    ...items("not-verified", [
      ...(loop.origin.git ? [] : [say.outsideGit]),
      // Once the gate has passed, these are attention.
      ...(lastKept(loop) === passedGate(loop) ? [] : notVerifiedIn(lastKept(loop)?.findings ?? [], lang)),
    ]),
    ...items(
      "tolerated-failure",
      tolerated.map((c) => say.tolerated(c.name, someOf(c.failing.map(testLabel), 10) || c.summary)),
    ),
    ...items("flaky", loop.flaky.slice(0, 50).map(say.flaky)),
    ...items(
      "refused-claim",
      refused.map((it) => say.refusedClaim(it.n, textOfAll(refusalsOf(it).filter(isBrief), lang))),
    ),
    ...items("contract-change", loop.amendments),
  ]
}

/** The folder has gone on to another branch, so a command for this loop has to bring it back first. */
export const onItsBranch = ({ branch, worktree }: Pick<LoopView, "branch" | "worktree">, command: string): string =>
  branch ? `git ${worktree ? `-C ${shellQuote(worktree)} ` : ""}switch ${branch} && ${command}` : command

const waysOn = (
  loop: Loop,
  { kind }: Outcome,
  { plan, worktree }: Pick<LoopView, "plan" | "worktree">,
): Pick<LoopView, "resumeCommand" | "answers"> => {
  const { flags = [], refuseFlags, reason = "goal-met" } = loop.ending ?? {}
  const resume = (some: readonly string[]): string => commandLine("resume", loop.id, ...some)
  // A pending approval holds up no later task of a file, and those work in the same folder.
  const hasFolder = worktree === loop.worktree
  const branch = plan?.kind === "file" && loop.origin.git && hasFolder ? branchOf(loop) : null
  if (kind === "approval") {
    const no = onItsBranch({ branch, worktree }, resume(flags))
    return { resumeCommand: no, answers: { yes: commandLine("approve", loop.id), no } }
  }
  if (kind === "outdated") return { resumeCommand: onItsBranch({ branch, worktree }, resume([])), answers: null }
  const canGoOn = kind === "interrupted" || (kind !== "discarded" && reason !== "goal-met")
  if (!canGoOn) return { resumeCommand: null, answers: null }
  return { resumeCommand: resume(flags), answers: refuseFlags ? { yes: resume(flags), no: resume(refuseFlags) } : null }
}

/** With `--reject`, a file whose name the project has since taken is left out, and the others are still added. */
const takeCommand = (loop: Loop, folder: string, logFile: string): string | null =>
  loop.ending && hiddenTestsOf(loop, loop.iterations).length > 0
    ? ["git", "-C", folder, "apply", "--reject", join(dirname(logFile), EXAM_PATCH)].map(shellQuote).join(" ")
    : null

export const viewOf = (
  loop: Loop,
  { held, worktreeExists, branchState, plan, activity, now, logFile, mask }: Surroundings,
): LoopView => {
  const { contract, origin, ending } = loop
  const state = stateOf(phaseOf(loop), () => held)
  const grade = ending?.reason === "goal-met" ? loop.iterations.at(-1)?.grade : null
  const driven = state === "running" || state === "waiting"
  const stepped = loop.iterations.reduce((sum, iteration) => sum + iteration.seconds, 0)
  const approval = approvalOf(loop)
  const standing: Standing = {
    state,
    finishReason: ending?.reason ?? null,
    proof: grade?.proof ?? null,
    confirmedBy: confirmedBy(loop),
    approval: branchState?.state === "discarded" && approval?.state === "pending" ? null : approval,
    attention: attentionOf(loop),
    branchState,
  }
  const outcome = outcomeOf(standing)
  const worktree = worktreeExists ? loop.worktree : null
  return {
    id: loop.id,
    title: contract.title,
    goal: contract.goal,
    lang: contract.lang,
    ...standing,
    outcome,
    finishDetail: ending?.detail ?? null,
    ...waysOn(loop, outcome, { plan, worktree }),
    proofDetail: grade ? textOfAll(grade.reasons, contract.lang) : null,
    reviewer: reviewerView(loop.iterations, passedGate(loop)?.reviewed === true),
    exam: examView(loop.iterations, loop.papers),
    examDetail: {
      ...examDetail(loop.iterations, loop.papers),
      takeCommand: takeCommand(loop, worktreeExists ? folderOf(loop) : loop.project, logFile),
    },
    upkeep: upkeepIn(passedGate(loop)?.findings ?? [], contract.lang),
    probes:
      passedGate(loop)?.probes.map((probe) => ({ ...probe, change: breakageText(probe.change, contract.lang) })) ?? [],
    branch: origin.git ? branchOf(loop) : null,
    plan,
    baseBranch: origin.branch,
    baseCommit: origin.commit,
    project: loop.project,
    worktree,
    goalFile: goalFileOf(loop),
    logFile,
    sandbox: loop.sandbox ?? null,
    startedAt: loop.startedAt,
    updatedAt: loop.updatedAt,
    waitingUntil: state === "waiting" ? loop.waitingUntil : null,
    activity,
    agent: loop.driver?.agent ?? null,
    maxIter: maxIterOf(loop),
    currentIteration: driven ? loop.iterations.length + 1 : null,
    seconds: Math.round(10 * Math.max(stepped, driven ? secondsAt(loop, now) : loop.seconds)) / 10,
    tokens: loop.tokens,
    tokensEstimated: loop.tokensEstimated,
    costUsd: loop.costUsd,
    conditions: loop.conditions.map((condition, index) => ({
      n: index + 1,
      text: condition.text,
      done: condition.done,
      check: condition.check?.name ?? null,
      author: condition.author,
      shownBy: shownBy(loop, condition),
      tests: condition.tests ?? [],
    })),
    sources: loop.sources.map(({ name, command }) => ({ name, command: command && mask(command) })),
    baseline: loop.baseline,
    checks: [...currentChecks(loop), ...(lastKept(loop)?.claimChecks ?? [])],
    tests: lastKept(loop)?.tests ?? null,
    iterations: loop.iterations.map((iteration) => iterationView(iteration, contract.lang)),
    steering: unheardNotes(loop),
    notes: loop.notes.map((text, index) => ({
      text,
      iteration: loop.iterations.find(({ heard }) => heard > index)?.n ?? null,
    })),
    review: review(loop),
  }
}
