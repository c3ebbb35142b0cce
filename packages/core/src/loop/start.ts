/** A new loop: takes the baseline of its draft, stores it and writes GOAL.md. */

import { rmSync } from "node:fs"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Contract } from "../domain/contract.ts"
import { UsageError } from "../domain/errors.ts"
import { folderOf, type Loop, newLoop } from "../domain/loop.ts"
import type { Agreement } from "../domain/terms.ts"
import { plain, someOf } from "../domain/text.ts"
import { refuseUnfitExam } from "../gate/goal/examiners.ts"
import { changeState, type Recording } from "../iteration/record.ts"
import { Registry } from "../plugin/Registry.ts"
import { describe } from "../services/describe.ts"
import type { Git } from "../services/Git.ts"
import { GoalFile } from "../services/GoalFile.ts"
import type { Services, Steps } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import type { Shell } from "../services/Shell.ts"
import { Storage } from "../services/Storage.ts"
import type { Toolchain } from "../services/Toolchain.ts"
import type { Verification } from "../services/Verification.ts"
import type { CheckRun } from "../services/verification/round.ts"
import { portsOfOtherFolders } from "../services/verification/servers.ts"
import type { Workspace } from "../services/Workspace.ts"
import { onlyWithWorktree } from "../words/errors/start.ts"
import { messages } from "../words/messages.ts"
import { baselineOf, refuseUnstartable, takeBaseline } from "./baseline.ts"
import { draft, type Start } from "./draft.ts"
import { loopNamed } from "./find.ts"
import { endOthers, hold, take } from "./hold.ts"
import { tryMeasure } from "./measure.ts"
import { baselineNotes } from "./opening.ts"
import { inNewWorktree } from "./worktree.ts"

export const warnOfSecrets = Effect.fnUntraced(function* (
  loop: Loop,
  commands: readonly (string | null | undefined)[],
): Steps<void, Redaction | Registry> {
  const registry = yield* Registry
  const { mask } = yield* Redaction
  if (!commands.some((command) => command && mask(command) !== plain(command))) return
  yield* registry.tell(loop, "warning", messages(loop.contract.lang).storedAsTyped)
})

export const commandsIn = ({ contract, conditions }: Agreement): (string | null | undefined)[] => [
  ...contract.verify.map(({ command }) => command),
  ...conditions.map(({ check }) => check?.command),
  ...contract.holdout,
  ...contract.final,
  contract.reviewCmd,
  contract.examCmd,
  contract.lint,
  contract.measure,
  contract.prepare,
]

/** Old failures are tolerated only beside tests that pass. A suite that does not even load must be made to. */
const withDetected = ({ contract }: Loop, outcomes: readonly CheckRun[]): Contract => {
  const [found] = contract.detected ? contract.verify : []
  const evidence = outcomes.find(({ source }) => source.name === found?.name)?.evidence
  if (!evidence) return contract
  const { status, tests } = evidence
  const works = status === "pass" || tests?.length === 0 || Boolean(tests?.some((test) => test.status === "pass"))
  return { ...contract, detected: works }
}

const tellOfChecks = Effect.fnUntraced(function* (drafted: Loop, loop: Loop): Steps<void, Registry> {
  const registry = yield* Registry
  const { detected, allowFailing, lang } = loop.contract
  const say = messages(lang)
  const [found] = drafted.contract.detected ? drafted.contract.verify : []
  if (found)
    yield* registry.tell(loop, "info", (detected || allowFailing ? say.detected : say.detectedStrict)(found.command))
  for (const note of baselineNotes(loop)) yield* registry.tell(loop, "info", note)
})

const announce = Effect.fnUntraced(function* (loop: Loop): Steps<void, Redaction | Registry | Storage> {
  const registry = yield* Registry
  const say = messages(loop.contract.lang)
  if (loop.sources.length === 0 && !loop.contract.measure) yield* registry.tell(loop, "warning", say.noChecks)
  const servers = portsOfOtherFolders(loop).map((port) => `localhost:${port}`)
  if (servers.length > 0) yield* registry.tell(loop, "info", say.otherServers(someOf(servers)))
  if (!loop.origin.git) yield* registry.tell(loop, "warning", say.outsideGit)
  if (loop.origin.branch?.startsWith("loop/") && !loop.contract.plan)
    yield* registry.tell(loop, "warning", say.fromLoopBranch(loop.origin.branch))
  yield* warnOfSecrets(loop, commandsIn(loop))
  yield* registry.emit(loop, { type: "started", loop: yield* describe(loop) })
})

const begin = Effect.fnUntraced(function* (
  drafted: Loop,
): Steps<Loop, Recording | Toolchain | Verification | Workspace | Scope.Scope> {
  const storage = yield* Storage
  yield* hold(folderOf(drafted))
  const measured = yield* takeBaseline(drafted)
  const { outcomes } = measured
  yield* refuseUnstartable(measured.loop, outcomes)
  const contract = withDetected(measured.loop, outcomes)
  yield* tryMeasure(measured.loop)
  const passes = (name: string | undefined): boolean =>
    outcomes.some(({ source, evidence }) => source.name === name && evidence.status === "pass")
  const conditions = drafted.conditions.map((condition) => ({ ...condition, done: passes(condition.check?.name) }))
  const project = drafted.project === storage.site.main ? null : drafted.project
  const { event, ledger } = baselineOf(measured.loop, outcomes)
  yield* refuseUnfitExam({ ...measured.loop, contract, sources: event.sources }, ledger)
  const blank = newLoop(drafted.id, new Date().toISOString(), drafted.project, contract, conditions)
  return yield* changeState(blank, [{ type: "started", project, contract, conditions }, event], ledger)
})

/** `--from` takes a loop's ID too. */
const startingRef = Effect.fnUntraced(function* (from: string | undefined): Steps<string | undefined, Storage> {
  const id = from && (yield* loopNamed(from))
  return id ? `loop/${id}` : from
})

/** The new loop's folder stays held for the scope. */
export const start = Effect.fnUntraced(function* (request: Start): Steps<Loop, Services | Scope.Scope> {
  const goalFile = yield* GoalFile
  const storage = yield* Storage
  if (!request.worktree && !request.inWorktree && (request.setup || request.from))
    return yield* new UsageError(onlyWithWorktree(request.setup ? "--setup" : "--from"))
  const drafted = yield* draft(request)
  const loop = yield* Effect.onError(
    request.worktree && !request.inWorktree
      ? inNewWorktree(drafted, request.setup ?? null, begin, yield* startingRef(request.from))
      : begin(drafted),
    () => Effect.sync(() => rmSync(storage.folder(drafted.id), { recursive: true, force: true })),
  )
  yield* endOthers(loop)
  yield* goalFile.write(loop)
  // `run` says this in its opening block.
  if (!request.driver || request.plan) yield* tellOfChecks(drafted, loop)
  yield* announce(loop)
  return loop
})

/** Moves a loop that has not begun into a worktree, and takes its baseline again there. */
export const moveToWorktree = Effect.fnUntraced(function* (
  known: Loop,
  setup: string | null,
): Steps<Loop, Git | Redaction | Registry | Shell | Storage | Toolchain | Verification | Workspace | Scope.Scope> {
  const storage = yield* Storage
  const loop = yield* take(known)
  const { event, ledger } = yield* inNewWorktree(loop, setup, (moved) =>
    Effect.flatMap(takeBaseline(moved), ({ loop: measured, outcomes }) =>
      Effect.as(refuseUnstartable(moved, outcomes), baselineOf(measured, outcomes)),
    ),
  )
  return yield* storage.append(loop, [event], ledger)
}, Effect.scoped)
