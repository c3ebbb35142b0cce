/** `check`: runs the checks and uses no iteration. It stores and commits nothing. */
import { rmSync } from "node:fs"
import * as Effect from "effect/Effect"
import { type Check, condense } from "../domain/check.ts"
import type { GateResult } from "../domain/gate-result.ts"
import { folderOf, type Loop } from "../domain/loop.ts"
import { messages } from "../domain/messages.ts"
import { someOf } from "../domain/text.ts"
import { type Candidate, candidateOf, evidenceOf, type Run } from "../gate/candidate.ts"
import { gate } from "../gate/gate.ts"
import { checksOf, runInPlace } from "../iteration/evidence.ts"
import { baselineOf, track } from "../loop/baseline.ts"
import { Git } from "../services/Git.ts"
import { trimmed, withLookUps } from "../services/git/repo.ts"
import type { Program, ScopedProgram } from "../services/program.ts"
import { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import { Verification } from "../services/Verification.ts"
import { compare } from "../services/workspace/compare.ts"
import { rememberIgnored } from "../services/workspace/ignored.ts"

export interface Checked {
  readonly checks: readonly Check[]
  /** With a base to compare with. */
  readonly judgement?: GateResult
}

/** A loop's checks against its baseline. While another process holds the folder, the content is its last checkpoint's. */
export const checkLoop = Effect.fnUntraced(
  function* (loop: Loop): ScopedProgram<Checked> {
    const [storage, git] = [yield* Storage, yield* Git]
    const ours = yield* storage.tryHold(folderOf(loop))
    if (ours) yield* git.recover(loop)
    const candidate = yield* candidateOf(
      loop,
      yield* storage.ledger(loop.id),
      ours ? (yield* git.look(loop)).tree : loop.tree,
    )
    const now = ours ? (yield* runInPlace(candidate)).now : yield* candidate.run(candidate.sources)
    return { checks: checksOf(candidate, now) }
  },
  withLookUps,
  Effect.scoped,
)

/** With no loop there is no baseline, and nothing counts as changed. */
export const checkProject = Effect.fnUntraced(function* (loop: Loop): Program<Checked> {
  const verification = yield* Verification
  const outcomes = yield* verification.run(loop, {
    sources: yield* verification.sources(loop),
    ledger: {},
    tree: loop.tree,
    changedFiles: () => [],
  })
  return { checks: outcomes.map(({ source, evidence }) => condense(source.name, evidence)) }
})

/** Nobody saw which ignored files the base had. One that is younger, and that only the branch names, is the branch's. */
const rememberIgnoredAt = Effect.fnUntraced(function* (atBase: Loop, tree: string): Program<void> {
  const repo = (yield* Git).repo(atBase)
  const branch = compare(atBase, repo, {}, tree)
  const seconds = yield* trimmed(
    repo.run(["log", "-1", "--no-show-signature", "--format=%ct", `${atBase.origin.commit}`]),
  )
  const isNew = (path: string, changedAt: number): boolean =>
    changedAt >= Number(seconds) * 1000 && branch.newlyMentions(path.split("/").slice(-2).join("/"))
  yield* rememberIgnored(repo, (yield* Redaction).mask, isNew)
})

/** The suites that passed no test at the base, and whose failure there a scratch checkout is enough to explain. */
const unsoundAtBase = Effect.fnUntraced(function* (candidate: Candidate, now: Run): Program<string[]> {
  const doubtful = Object.entries(candidate.ledger)
    .filter(([, { status, tests }]) => status !== "pass" && !tests?.some((test) => test.status === "pass"))
    .map(([name]) => name)
    .filter((name) => evidenceOf(now, name).status === "pass")
  if (doubtful.length === 0) return []
  const control = yield* candidate.cleanRun
  return doubtful.filter((name) => evidenceOf(control, name).status !== "pass")
})

/** Judges the working folder by the gate, as if a loop had started at `commit`. */
export const checkAgainst = Effect.fnUntraced(
  function* (drafted: Loop, commit: string): ScopedProgram<Checked> {
    const [git, storage] = [yield* Git, yield* Storage]
    yield* Effect.addFinalizer(() =>
      Effect.sync(() => rmSync(storage.folder(drafted.id), { recursive: true, force: true })),
    )
    const { loop: tracked } = yield* track(drafted)
    const tree = yield* trimmed(git.repo(tracked).run(["rev-parse", `${commit}^{tree}`]))
    const atBase: Loop = { ...tracked, origin: { ...tracked.origin, commit, tree } }
    yield* rememberIgnoredAt(atBase, tracked.tree)
    const { event, ledger } = baselineOf(atBase, (yield* (yield* candidateOf(atBase, {}, tree)).cleanRun).outcomes)

    const candidate = yield* candidateOf(
      { ...atBase, sources: event.sources, baseline: event.baseline },
      ledger,
      tracked.tree,
    )
    const { now } = yield* runInPlace(candidate)
    const checks = checksOf(candidate, now)
    const judgement = yield* gate({ candidate, now, flaky: new Set(), testChanges: null, hasAgent: false }, [])
    const unsound = judgement.grade ? yield* unsoundAtBase(candidate, now) : []
    if (unsound.length === 0) return { checks, judgement }
    const detail = messages(drafted.contract.lang).unchecked.base(someOf(unsound))
    const refusals = drafted.contract.requireProof ? [{ text: detail }] : []
    const grade = refusals.length > 0 ? null : ({ proof: "unverified", detail } as const)
    return { checks, judgement: { ...judgement, grade, refusals, unchecked: [...judgement.unchecked, detail] } }
  },
  withLookUps,
  Effect.scoped,
)
