/** `propose`: puts finished work on the base's present tip, as one commit a loop. It never merges or pushes. */

import { homedir, tmpdir } from "node:os"
import * as Effect from "effect/Effect"
import { lastCommit } from "../domain/branch.ts"
import { type Check, holds } from "../domain/check.ts"
import { decodeInput } from "../domain/decode.ts"
import { LoopError } from "../domain/errors.ts"
import { describeFailures } from "../domain/failures.ts"
import { branchOf, type Loop } from "../domain/loop.ts"
import { shellQuote, someOf } from "../domain/text.ts"
import { refuseHeadlessAgent } from "../loop/headless.ts"
import type { Ref } from "../plan/find.ts"
import type { Proposal, RefusedProposal } from "../plan/results.ts"
import { ProposeOptions } from "../plan/state/request.ts"
import { findSubject } from "../plan/subject.ts"
import { bodyOf, withoutPaths } from "../propose/body.ts"
import { AS_IT_IS, candidateFor, runChecks } from "../propose/checks.ts"
import { baseOf, branchFor, finishedLoops, PROPOSED } from "../propose/fit.ts"
import { handOver } from "../propose/hand-over.ts"
import { habitOf, messageFor, subjectOf } from "../propose/message.ts"
import { stepsOf } from "../propose/steps.ts"
import { isWithin, keep, recentSubjects, remoteFor } from "../services/branches.ts"
import { describe } from "../services/describe.ts"
import { beginAt, beginBranch, bringHome, commitWithHooks, openDraft, publish } from "../services/draft-branch.ts"
import { GoalFile } from "../services/GoalFile.ts"
import type { Program, ScopedProgram } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { nothingToPropose } from "../words/errors/propose.ts"
import { proposalWords } from "../words/proposal.ts"

export const propose = Effect.fnUntraced(function* (
  ref: Ref,
  options: typeof ProposeOptions.Encoded = {},
): ScopedProgram<Proposal | RefusedProposal> {
  yield* refuseHeadlessAgent()
  const [asked, subject, { mask }] = [
    yield* decodeInput(ProposeOptions, options),
    yield* findSubject(ref),
    yield* Redaction,
  ]
  const { id, project, plan } = subject
  const loops = yield* finishedLoops(subject)
  const [first, last = first] = [loops[0], loops.at(-1)]
  const [base, lang] = [yield* baseOf(first), plan?.lang ?? first.contract.lang]
  const say = proposalWords(lang)
  const roots = [project, ...loops.flatMap(({ worktree }) => worktree ?? [])]
  const local = (text: string): string => withoutPaths(mask(text), roots, [homedir(), tmpdir()])

  const refuse = Effect.fnUntraced(function* (
    refused: RefusedProposal["refused"],
    loop: Loop,
    trouble: string,
  ): Program<RefusedProposal> {
    // The goals of a folder do not build on each other. A conflict is with those before, and a check fails on them all.
    const others = loops.filter((other, at) => (refused === "check" ? other !== loop : at < loops.indexOf(loop)))
    const siblings = plan?.kind === "folder" && refused !== "hook" ? others.map(branchOf) : []
    const hasBase = refused === "hook" || (yield* isWithin(project, base.tip, lastCommit(loop) ?? base.tip))
    const detail = local(trouble)
    return {
      id,
      refused,
      detail,
      handOver: yield* handOver(loop, detail, [...(hasBase ? [] : [base.name]), ...siblings]),
    }
  })

  const checkout = yield* (yield* candidateFor(last, last.tree)).checkout({ ...AS_IT_IS, tree: base.tip })
  const draft = yield* openDraft(project, checkout)
  roots.push(checkout.cwd)
  yield* beginAt(draft, base.tip, first.origin.commit)
  const { steps, conflict } = yield* stepsOf(draft, loops)
  if (conflict) {
    const [{ loop }, paths] = [conflict, someOf(conflict.paths, 10)]
    const text =
      plan?.kind === "folder" ? say.conflictAmongGoals(loop.id, paths) : say.conflict(loop.id, base.name, paths)
    return yield* refuse("conflict", loop, text)
  }
  if (!steps[0]) return yield* new LoopError(nothingToPropose(id, base.name))

  const habit = habitOf(yield* recentSubjects(project, base.tip))
  // A folder's name says nothing of the work.
  const named = plan?.kind === "file" || plan?.settings.title ? plan.title : undefined
  const titles = steps.map((step) => step.title)
  const whole = { ...steps[0], title: named ?? someOf(titles, 2), paths: steps.flatMap(({ paths }) => paths) }
  const title = local(subjectOf(whole, habit))
  const branch = yield* branchFor(subject, asked.branch, title, base.name)
  yield* beginBranch(draft, branch.name, base.tip)
  const commits = []
  for (const step of steps) {
    const [commit, actions] = [local(subjectOf(step, habit)), step.actions.map(local)]
    const message = messageFor(commit, actions)
    const said = yield* commitWithHooks(draft, step, message, step.loop.contract.checkTimeout)
    if (said !== undefined) return yield* refuse("hook", step.loop, say.hookRefused(commit, said))
    commits.push({ subject: commit, actions, loop: yield* describe(step.loop) })
  }

  // On the content that was committed, and so on what the hooks made of it.
  const result = yield* bringHome(draft)
  const checks: Check[] = []
  for (const loop of plan?.kind === "folder" ? loops : [last]) {
    const own = yield* runChecks(yield* candidateFor(loop, result.tree), loop === last)
    const failing = own.filter((check) => !holds(check))
    if (failing.length > 0)
      return yield* refuse("check", loop, say.checksFail(base.name, describeFailures(failing, 3000)))
    checks.push(...own)
  }

  const goal = named ?? (plan ? titles.join("\n") : first.contract.goal)
  const text = bodyOf({ lang, asked: goal, base: base.name, checks, commits }, local)
  const body = yield* (yield* GoalFile).writeBeside(subject, "pull-request.md", text)
  yield* publish(draft, branch.name, result.commit, branch.replaces)
  yield* keep(project, id, PROPOSED, result.commit)
  const { remote, base: target } = yield* remoteFor(project, base.name)
  const push = ["git", "push", "-u", ...(branch.replaces ? ["--force-with-lease"] : []), remote, branch.name]
  const into = first.origin.branch ? ["--base", target] : []
  const open = ["gh", "pr", "create", ...into, "--head", branch.name, "--title", title, "--body-file", body]
  return {
    id,
    refused: null,
    branch: branch.name,
    base: base.name,
    title,
    commits: commits.map((commit) => commit.subject),
    body,
    push: push.map(shellQuote).join(" "),
    open: open.map(shellQuote).join(" "),
  }
}, Effect.scoped)
