/** `discard`: removes the worktrees and branches of a loop or a plan. All their work stays under refs. */

import { existsSync } from "node:fs"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { LoopError } from "../domain/errors.ts"
import { branchOf, folderOf, type Loop } from "../domain/loop.ts"
import { shellQuote, someOf } from "../domain/text.ts"
import { changeState, type Recording } from "../iteration/record.ts"
import { tellRemarks } from "../iteration/remarks.ts"
import { refuseHeadlessAgent } from "../loop/headless.ts"
import { hold } from "../loop/hold.ts"
import { removeWorktree } from "../loop/worktree.ts"
import type { Ref } from "../plan/find.ts"
import { holdPlan } from "../plan/open.ts"
import { changePlanState } from "../plan/page.ts"
import { findSubject } from "../plan/subject.ts"
import type { Registry } from "../plugin/Registry.ts"
import { DISCARDED } from "../services/branch-state.ts"
import { deleteBranch, isWithin, keptAs, keptRef, restoreFiles, switchTo, tipOf } from "../services/branches.ts"
import { describe } from "../services/describe.ts"
import { Git } from "../services/Git.ts"
import type { Steps } from "../services/program.ts"
import { currentBranch } from "../services/project.ts"
import type { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import { Workspace } from "../services/Workspace.ts"
import { holdsOnlyCopy, nothingOutsideGit, nowhereToGoBack, partOfPlan, stillRunning } from "../words/errors/discard.ts"
import type { Discarded } from "./results.ts"
import { stop } from "./stop.ts"

const refuseUnfit = Effect.fnUntraced(function* (loop: Loop, asked: string): Steps<void, Redaction | Storage> {
  const storage = yield* Storage
  const { id, origin, contract } = loop
  const { state } = yield* describe(loop)
  const plan = contract.plan && contract.plan !== asked ? yield* storage.plans.load(contract.plan) : undefined
  if (state === "running" || state === "waiting") return yield* new LoopError(stillRunning(id))
  if (plan?.kind === "file" && !plan.discarded) return yield* new LoopError(partOfPlan(id, plan.id))
  if (!origin.git) return yield* new LoopError(nothingOutsideGit(id))
})

/** Files that were uncommitted at the start, and that the agent went on with. Leaving the branch takes them away. */
const personsFilesIn = Effect.fnUntraced(function* (loop: Loop, tip: string): Steps<string[], Workspace> {
  const { dirty, commit, tree } = loop.origin
  if (!dirty || !commit) return []
  const workspace = yield* Workspace
  const uncommitted = yield* workspace.changes(loop, commit, tree)
  const committed = new Set((yield* workspace.changes(loop, commit, tip)).map(({ path }) => path))
  return uncommitted.filter(({ path, kind }) => kind !== "deleted" && committed.has(path)).map(({ path }) => path)
})

/** Takes the checkout back to where `first` began, and puts back those of `paths` that the base has not changed since. */
const leaveBranch = Effect.fnUntraced(function* (
  first: Loop,
  current: Loop,
  paths: readonly string[],
): Steps<string[], Workspace> {
  const workspace = yield* Workspace
  const { project, origin } = first
  const tip = origin.branch && (yield* tipOf(project, origin.branch))
  const start = tip && origin.branch ? { branch: origin.branch } : origin.commit && { commit: origin.commit }
  if (!start) return yield* new LoopError(nowhereToGoBack(project, branchOf(current)))
  const onBase = tip && origin.commit ? yield* workspace.changes(first, origin.commit, tip) : []
  const restored = [...new Set(paths).difference(new Set(onBase.map(({ path }) => path)))]
  yield* switchTo(project, start)
  if (restored.length > 0) yield* restoreFiles(project, origin.tree, restored)
  return restored
})

/**
 * Gives the person their checkout back from the loops that shared it, and names the work of theirs that is not in it.
 * That is named also when the branch was left earlier, by hand or by a `discard` that was killed.
 */
const giveCheckoutBack = Effect.fnUntraced(function* (
  loops: readonly Loop[],
  current: Loop | undefined,
): Steps<Discarded["kept"], Git | Registry | Workspace> {
  const git = yield* Git
  const [first] = loops
  const tip = first && (yield* tipOf(first.project, branchOf(current ?? loops.at(-1) ?? first)))
  if (!first || (!current && (!tip || (yield* isWithin(first.project, tip, "HEAD"))))) return []
  const fromStart = tip ? yield* personsFilesIn(first, tip) : []
  const copies = new Map(fromStart.map((path) => [path, keptRef(first.id, "start")]))
  const saved = (yield* Effect.forEach(loops, git.saved)).flatMap((files) => Object.entries(files))
  for (const path of current ? yield* leaveBranch(first, current, fromStart) : []) copies.delete(path)
  for (const [path, ref] of saved) copies.set(path, ref)

  const missing = [...Map.groupBy(copies, ([, ref]) => ref)].map(([ref, files]) => ({
    kind: "leftWithBranch" as const,
    about: files.map(([path]) => path),
    ref,
  }))
  yield* tellRemarks(first, missing)
  return missing.map(({ ref, about }) => ({
    ref,
    restore: `git restore --overlay --source=${ref} -- ${about.map(shellQuote).join(" ")}`,
  }))
}, Effect.uninterruptible)

export const discard = Effect.fnUntraced(function* (ref: Ref): Steps<Discarded, Recording | Workspace | Scope.Scope> {
  yield* refuseHeadlessAgent()
  const storage = yield* Storage
  const git = yield* Git
  const { id, project, plan, loops: found } = yield* findSubject(ref)
  if (plan) yield* holdPlan(plan)
  for (const loop of found.values()) yield* refuseUnfit(loop, id)
  // Stopping commits what an unfinished loop has half done.
  for (const loop of found.values()) if (!loop.ending) yield* stop(loop)
  const loops = yield* Effect.forEach(found.values(), storage.refresh)

  const removed: string[] = []
  const personsWork: Discarded["kept"][number][] = []
  const refs: { ref: string; branch: string }[] = []
  for (const [folder, sharing] of Map.groupBy(loops, folderOf)) {
    if (!existsSync(folder)) continue
    const checkedOut = yield* currentBranch(folder)
    const current = sharing.find((loop) => branchOf(loop) === checkedOut)
    const loop = current ?? sharing.at(-1)
    if (!loop?.worktree) {
      if (current) yield* hold(folder)
      personsWork.push(...(yield* giveCheckoutBack(sharing, current)))
      continue
    }
    const removal = yield* Effect.scoped(Effect.andThen(hold(folder), removeWorktree(loop, "keep")))
    if ("loss" in removal) return yield* new LoopError(holdsOnlyCopy(folder, someOf(removal.loss.files, 10)))
    removed.push(folder)
    if (removal.ref) refs.push({ ref: removal.ref, branch: `${branchOf(loop)}-uncommitted` })
  }
  for (const loop of loops) {
    const branch = branchOf(loop)
    const tip = yield* tipOf(project, branchOf(loop))
    if (tip) {
      yield* git.keepBranch(loop, DISCARDED)
      yield* deleteBranch(project, branch)
      removed.push(branch)
    }
    const { ref: kept, commit } = yield* keptAs(project, loop.id, DISCARDED)
    if (commit) refs.push({ ref: kept, branch })
    yield* changeState(loop, loop.discarded ? [] : [{ type: "discarded" }])
  }
  if (plan && !plan.discarded) yield* changePlanState(plan, { type: "discarded" })
  const branches = refs.map(({ ref, branch }) => ({ ref, restore: `git branch ${branch} ${ref}` }))
  return { id, removed, kept: [...branches, ...personsWork] }
}, Effect.scoped)
