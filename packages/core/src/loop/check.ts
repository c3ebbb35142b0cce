/** `check`: runs the checks and uses no iteration. It stores and commits nothing. */
import { rmSync } from "node:fs"
import * as Effect from "effect/Effect"
import { type Check, condense } from "../domain/check.ts"
import { folderOf, type Loop } from "../domain/loop.ts"
import { Git } from "../services/Git.ts"
import { rememberOutside } from "../services/git/outside.ts"
import { trimmed } from "../services/git/repo.ts"
import { Redaction } from "../services/Redaction.ts"
import { Storage } from "../services/Storage.ts"
import { Verification } from "../services/Verification.ts"
import { examine } from "./gate/exam.ts"
import { gate, type Judgement } from "./gate/gate.ts"
import { measurementOf, track } from "./measure.ts"
import type { Program } from "./program.ts"
import { checksOf, runInPlace } from "./verify.ts"

export interface Checked {
  readonly checks: readonly Check[]
  /** With a base to compare with. */
  readonly judgement?: Judgement
}

/** A loop's checks against its baseline. While another process holds the folder, the content is its last checkpoint's. */
export const checkLoop = Effect.fnUntraced(function* (loop: Loop) {
  const [storage, git] = [yield* Storage, yield* Git]
  const ours = yield* storage.tryHold(folderOf(loop))
  if (ours) yield* git.recover(loop)
  const exam = yield* examine(loop, yield* storage.ledger(loop.id), ours ? (yield* git.look(loop)).tree : loop.tree)
  const now = ours ? (yield* runInPlace(exam)).now : yield* exam.run(exam.sources)
  return { checks: checksOf(exam, now) } satisfies Checked
}, Effect.scoped)

/** With no loop there is no baseline, and nothing counts as changed. */
export const checkProject = Effect.fnUntraced(function* (loop: Loop): Program<Checked> {
  const verification = yield* Verification
  const outcomes = yield* verification.run(loop, {
    sources: yield* verification.sources(loop),
    ledger: {},
    tree: loop.tree,
    changedFiles: [],
  })
  return { checks: outcomes.map(({ source, evidence }) => condense(source.name, evidence)) } satisfies Checked
})

/** Judges the working folder by the gate, as if a loop had started at `commit`. */
export const checkAgainst = Effect.fnUntraced(function* (drafted: Loop, commit: string) {
  const [git, storage, { mask }] = yield* Effect.all([Git, Storage, Redaction])
  yield* Effect.addFinalizer(() =>
    Effect.sync(() => rmSync(storage.folder(drafted.id), { recursive: true, force: true })),
  )
  const { loop: tracked } = yield* track(drafted)
  yield* rememberOutside(git.repo(tracked), mask)
  const tree = yield* trimmed(git.repo(tracked).run(["rev-parse", `${commit}^{tree}`]))
  const atBase: Loop = { ...tracked, origin: { ...tracked.origin, commit, tree } }
  const { event, ledger } = measurementOf(atBase, (yield* (yield* examine(atBase, {}, tree)).cleanRun).outcomes)

  const exam = yield* examine({ ...atBase, sources: event.sources, baseline: event.baseline }, ledger, tracked.tree)
  const { now } = yield* runInPlace(exam)
  return { checks: checksOf(exam, now), judgement: yield* gate({ exam, now, flaky: new Set() }, []) } satisfies Checked
}, Effect.scoped)
