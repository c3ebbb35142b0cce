/** `check`: runs the checks and uses no iteration. It stores and commits nothing. */

import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { type Check, checkOf, holds } from "../domain/check.ts"
import { decodeInput } from "../domain/decode.ts"
import { LoopError, UsageError } from "../domain/errors.ts"
import { examView, reviewerView } from "../domain/exam.ts"
import { refusal, refusalsOf } from "../domain/findings/finding.ts"
import { approvalIn } from "../domain/findings/item.ts"
import { attentionIn, forAgent, notVerifiedIn, textOfAll, upkeepIn } from "../domain/findings/show.ts"
import { type GateResult, NO_RESULT } from "../domain/gate-result.ts"
import { folderOf, type Loop } from "../domain/loop.ts"
import { flagFor } from "../domain/options.ts"
import { outcome, passedAs } from "../domain/outcome.ts"
import { confirmedBy } from "../domain/result.ts"
import { candidateOf } from "../gate/candidate.ts"
import { checksOf, runInPlace } from "../iteration/evidence.ts"
import { judgeBranch } from "../loop/branch.ts"
import { draft } from "../loop/draft.ts"
import { findLoop } from "../loop/find.ts"
import { Registry } from "../plugin/Registry.ts"
import { Git } from "../services/Git.ts"
import type { Services, Steps } from "../services/program.ts"
import { forkPoint } from "../services/project.ts"
import type { Redaction } from "../services/Redaction.ts"
import type { Shell } from "../services/Shell.ts"
import { Storage } from "../services/Storage.ts"
import type { Toolchain } from "../services/Toolchain.ts"
import { Verification } from "../services/Verification.ts"
import type { Workspace } from "../services/Workspace.ts"
import { flagNeedsABase, flagNotWithALoop, noChecks } from "../words/errors/check.ts"
import { examNeedsGoal, goalWords } from "../words/goal.ts"
import { messages } from "../words/messages.ts"
import { type Checked, CheckRequest } from "./check-types.ts"

/** These compare with a start, so they mean nothing without `base`. */
export const NEED_A_BASE = [
  "approve",
  "requireProof",
  "measure",
  "target",
  "disposable",
  "protect",
  "allowTestChanges",
  "allowFailing",
  "testFiles",
  "codeFiles",
  "review",
  "reviewCmd",
  "reviewModel",
  "exam",
  "examCmd",
  "examModel",
  "goal",
] as const

export const notWithALoop = (key: string): UsageError => new UsageError(flagNotWithALoop(flagFor(key)))

const onlyWithABase = (key: string): UsageError => new UsageError(flagNeedsABase(flagFor(key)))

const nothingToCheck = (): LoopError => new LoopError(noChecks())

const checked = (checks: readonly Check[], result: GateResult, loop: Loop): Checked => {
  const { lang } = loop.contract
  const { grade, findings } = result
  const approval = approvalIn(result.approval, lang)
  const waiting = approval?.state === "pending" ? approval.items.map(({ text }) => text) : []
  const refusals = [...refusalsOf(result).map((refusal) => forAgent(refusal, lang)), ...waiting]
  const passed = checks.every(holds) && refusals.length === 0
  const attention = attentionIn(findings, lang)
  const graded = passed && grade && { attention, proof: grade.proof, confirmedBy: confirmedBy(loop, result) }
  return {
    passed,
    checks,
    refusals,
    notVerified: notVerifiedIn(findings, lang),
    outcome: graded ? outcome(passedAs(graded)) : null,
    reviewer: reviewerView([result], result.reviewed),
    exam: examView([result], loop.papers),
    proof: passed ? (grade?.proof ?? null) : null,
    proofDetail: passed && grade ? textOfAll(grade.reasons, lang) : null,
    approval,
    attention,
    upkeep: upkeepIn(findings, lang),
  }
}

/** While another process holds the folder, the content is the last checkpoint's. */
const checkLoop = Effect.fnUntraced(function* (
  loop: Loop,
): Steps<Checked, Git | Redaction | Shell | Storage | Toolchain | Verification | Workspace | Scope.Scope> {
  const [storage, git] = [yield* Storage, yield* Git]
  // The loop's own agent runs this while the loop holds the folder, from a sandbox that cannot write the store.
  const ours = process.env.HERMES_LOOP_ID !== loop.id && (yield* storage.tryHold(folderOf(loop)))
  if (ours) yield* git.recover(loop)
  const tree = ours ? (yield* git.look(loop)).tree : loop.tree
  const candidate = yield* candidateOf(loop, yield* storage.ledger(loop.id), tree)
  const now = ours ? (yield* runInPlace(candidate)).now : yield* candidate.lab.here(candidate.sources)
  return checked(checksOf(candidate, now), NO_RESULT, loop)
}, Effect.scoped)

/** With no start there is no baseline, and nothing counts as changed. */
const checkProject = Effect.fnUntraced(function* (
  loop: Loop,
): Steps<Checked, Toolchain | Verification | Workspace | Scope.Scope> {
  const verification = yield* Verification
  const { lab, sources } = yield* candidateOf(loop, {}, loop.origin.tree)
  const finals = verification
    .claimSources(loop)
    .filter(({ command }) => command && loop.contract.final.includes(command))
  const { outcomes } = yield* lab.here([...sources, ...finals])
  const { outcomes: holdouts } = yield* lab.here(verification.holdouts(loop), { quiet: true })
  if (outcomes.length + holdouts.length === 0) return yield* nothingToCheck()
  const failed = holdouts.some(({ evidence }) => evidence.status !== "pass")
  const findings = failed ? [refusal("holdout-fails", {})] : []
  return checked(
    outcomes.map((one) => checkOf(one)),
    { ...NO_RESULT, findings },
    loop,
  )
}, Effect.scoped)

export const check = Effect.fnUntraced(function* (input: typeof CheckRequest.Encoded = {}): Steps<Checked, Services> {
  const { id, ...request } = yield* decodeInput(CheckRequest, input)
  const given = Object.keys(request).filter((key) => request[key as keyof typeof request] !== undefined)
  if (id !== undefined) return given[0] ? yield* notWithALoop(given[0]) : yield* checkLoop(yield* findLoop(id))

  const { base, approve, goal, ...terms } = request
  const misplaced = base === undefined && NEED_A_BASE.find((key) => request[key])
  if (misplaced) return yield* onlyWithABase(misplaced)
  const commit = base === undefined ? undefined : yield* forkPoint((yield* Storage).site.project, base)
  if (goal === undefined && (terms.exam || terms.examCmd)) return yield* new UsageError(examNeedsGoal())
  const loop = yield* draft({ ...terms, goal: goal ?? goalWords(terms.lang ?? "en").noGoal })
  const [found] = loop.contract.detected ? loop.contract.verify : []
  const said = found && (commit ? messages(loop.contract.lang).detected(found.command) : `$ ${found.command}`)
  if (said) yield* (yield* Registry).tell(loop, "info", said)
  if (commit === undefined) return yield* checkProject(loop)

  const {
    checks,
    result,
    loop: judged,
  } = yield* judgeBranch(loop, commit, { approved: approve, hasGoal: goal !== undefined })
  const isEmpty = checks.length + loop.contract.holdout.length + refusalsOf(result).length === 0 && !result.approval
  return isEmpty ? yield* nothingToCheck() : checked(checks, result, judged)
})
