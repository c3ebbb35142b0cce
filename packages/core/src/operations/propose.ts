/** `propose`: puts finished work on the base's present tip, as one commit a loop. It never merges or pushes. */

import { homedir, tmpdir } from "node:os"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { holds } from "../domain/check.ts"
import { decodeInput } from "../domain/decode.ts"
import { closingsLeft, disarmed } from "../domain/directives.ts"
import { LoopError } from "../domain/errors.ts"
import { describeFailures } from "../domain/failures.ts"
import type { Loop } from "../domain/loop.ts"
import { shellQuote, someOf } from "../domain/text.ts"
import { refuseHeadlessAgent } from "../loop/headless.ts"
import type { Ref } from "../plan/find.ts"
import { ProposeOptions } from "../plan/state/request.ts"
import { finalNotRun, isUnchangedOnWord, loopOf } from "../plan/state/standing.ts"
import { findSubject } from "../plan/subject.ts"
import { Registry } from "../plugin/Registry.ts"
import { bodyOf, withoutPaths } from "../propose/body.ts"
import { candidateFor, type Ran, runChecks } from "../propose/checks.ts"
import { baseOf, branchFor, finishedLoops, PROPOSED, type Proposing } from "../propose/fit.ts"
import { habitOf, messageFor, subjectOf, TYPE, titleOver } from "../propose/message.ts"
import { refuse } from "../propose/refusal.ts"
import { stepsOf } from "../propose/steps.ts"
import { proseOf } from "../propose/summary.ts"
import { keep, remoteFor } from "../services/branches.ts"
import { conventionsOf } from "../services/conventions.ts"
import { describe } from "../services/describe.ts"
import { beginAt, beginBranch, bringHome, commitWithHooks, openDraft, publish } from "../services/draft-branch.ts"
import { GoalFile } from "../services/GoalFile.ts"
import type { Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import type { Shell } from "../services/Shell.ts"
import type { Storage } from "../services/Storage.ts"
import type { Toolchain } from "../services/Toolchain.ts"
import type { Verification } from "../services/Verification.ts"
import type { Workspace } from "../services/Workspace.ts"
import { nothingToPropose } from "../words/errors/propose.ts"
import { proposalWords } from "../words/proposal.ts"
import type { Proposal, RefusedProposal } from "./results.ts"

const personsWords = ({ contract, conditions }: Loop): string[] => [
  contract.goal,
  contract.title,
  ...conditions.filter(({ author }) => author === "person").map(({ text }) => text),
]

/** The lines that push the branch and open the pull request. */
const nextCommands = Effect.fnUntraced(function* (
  { project, loops, base }: Proposing,
  branch: { readonly name: string; readonly replaces: boolean },
  title: string,
  body: string,
): Steps<Pick<Proposal, "push" | "open">, never> {
  const { remote, base: target } = yield* remoteFor(project, base.name)
  const push = ["git", "push", "-u", ...(branch.replaces ? ["--force-with-lease"] : []), remote, branch.name]
  const into = loops[0].origin.branch ? ["--base", target] : []
  const open = ["gh", "pr", "create", ...into, "--head", branch.name, "--title", title, "--body-file", body]
  return { push: push.map(shellQuote).join(" "), open: open.map(shellQuote).join(" ") }
})

export const propose = Effect.fnUntraced(function* (
  ref: Ref,
  options: typeof ProposeOptions.Encoded = {},
): Steps<
  Proposal | RefusedProposal,
  GoalFile | Redaction | Registry | Shell | Storage | Toolchain | Verification | Workspace | Scope.Scope
> {
  yield* refuseHeadlessAgent()
  const goalFile = yield* GoalFile
  const registry = yield* Registry
  const { mask } = yield* Redaction
  const asked = yield* decodeInput(ProposeOptions, options)
  const subject = yield* findSubject(ref)
  const { id, project, plan } = subject
  const loops = yield* finishedLoops(subject)
  const [first] = loops
  const last = loops.at(-1) ?? first
  const base = yield* baseOf(first)
  const proposing: Proposing = { ...subject, loops, base }
  const lang = plan?.lang ?? first.contract.lang
  const say = proposalWords(lang)

  const { lab } = yield* candidateFor(last, last.tree)
  const checkout = yield* lab.lend({ ignored: "new", tree: base.tip })
  const roots = [project, ...loops.flatMap(({ worktree }) => worktree ?? []), checkout.cwd]
  /** Without secrets, and without the paths of this machine. */
  const shareable = (text: string): string => withoutPaths(mask(text), roots, [homedir(), tmpdir()])

  // Merge each loop's work onto the base.
  const draft = yield* openDraft(project, checkout)
  yield* beginAt(draft, base.tip, first.origin.commit)
  const { steps, conflict } = yield* stepsOf(draft, loops)
  if (conflict) {
    const { loop } = conflict
    const paths = someOf(conflict.paths, 10)
    const text =
      plan?.kind === "folder" ? say.conflictAmongGoals(loop.id, paths) : say.conflict(loop.id, base.name, paths)
    return yield* refuse(proposing, "conflict", loop, shareable(text))
  }
  if (!steps[0]) return yield* new LoopError(nothingToPropose(id, base.name))

  // Name it as the project names its commits. A folder's name says nothing of the work.
  const { subjects: recent } = yield* conventionsOf(project, base.tip)
  const habit = habitOf(recent)
  const planTitle = plan?.kind === "file" || plan?.settings.title ? plan.title : undefined
  const goals = [plan?.text, planTitle, ...loops.flatMap(personsWords)].join("\n")
  // A scope such as `fix(@shop/cart):` is no mention.
  const allowed = [goals, ...recent.map((one) => TYPE.exec(one)?.[0])].join("\n")
  const forGit = (text: string): string => disarmed(shareable(text), allowed)
  const subjects = steps.map((step) => subjectOf(step, habit))
  const [only] = subjects.length === 1 && !plan?.settings.title ? subjects : []
  const title = forGit(only ?? titleOver(subjects, planTitle, habit))
  const branch = yield* branchFor(subject, asked.branch, title, base.name)

  // Commit it, one commit a loop.
  yield* beginBranch(draft, branch.name, base.tip)
  const commits = []
  for (const step of steps) {
    const headline = shareable(subjectOf(step, habit))
    const prose = proseOf(step)
    const closings = closingsLeft(step.goal, `${headline}\n${prose}`).join("\n")
    const message = forGit(messageFor(headline, shareable(`${prose}\n\n${closings}`.trim())))
    const objection = yield* commitWithHooks(draft, step, message, step.loop.contract.checkTimeout)
    if (objection !== undefined)
      return yield* refuse(proposing, "hook", step.loop, shareable(say.hookRefused(headline, objection)))
    commits.push({ ...step, subject: forGit(headline) })
  }

  // Check the content that was committed, and so what the hooks made of it.
  const result = yield* bringHome(draft)
  const checks: Ran[] = []
  for (const loop of plan?.kind === "folder" ? loops : [last]) {
    const own = yield* runChecks(yield* candidateFor(loop, result.tree), loop === last)
    const failing = own.filter((check) => !holds(check))
    if (failing.length > 0)
      return yield* refuse(
        proposing,
        "check",
        loop,
        shareable(say.checksFail(base.name, describeFailures(failing, 3000))),
      )
    checks.push(...own)
  }

  const goal = planTitle ?? (plan ? steps.map((step) => step.title).join("\n") : first.contract.goal)
  const views = yield* Effect.forEach(steps, (step) => describe(step.loop))
  const unchanged = plan?.tasks.flatMap((task) =>
    isUnchangedOnWord(task, loopOf(plan, subject.loops, task)) ? task.title : [],
  )
  const leftOver = plan && { ...plan, unread: [...plan.unread, ...finalNotRun(plan, subject.loops)] }
  const evidence = { lang, base: base.name, checks, loops: views, unchanged, plan: leftOver }
  const text = bodyOf({ ...evidence, asked: goal, goals, commits }, shareable)
  const body = yield* goalFile.writeBeside(subject, "pull-request.md", text)
  yield* publish(draft, branch.name, result.commit, branch.replaces)
  yield* keep(project, id, PROPOSED, result.commit)
  const untyped = habit.typed && commits.find((commit) => !/^\S+: /.test(commit.subject))
  if (untyped) yield* registry.tell(last, "warning", say.noType(untyped.subject))
  return {
    id,
    refused: null,
    branch: branch.name,
    base: base.name,
    title,
    commits: commits.map((commit) => commit.subject),
    body,
    ...(yield* nextCommands(proposing, branch, title, body)),
  }
}, Effect.scoped)
