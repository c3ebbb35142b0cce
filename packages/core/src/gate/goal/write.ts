/** Has a loop's exam written: once, from the goal alone, in a throwaway checkout of the starting code. */
import * as Effect from "effect/Effect"
import * as Schema from "effect/Schema"
import type * as Scope from "effect/Scope"
import { UsageError } from "../../domain/errors.ts"
import type { Ledger } from "../../domain/events.ts"
import type { Paper } from "../../domain/exam.ts"
import type { Loop } from "../../domain/loop.ts"
import { examinerOf } from "../../domain/reviewer.ts"
import { clip, oneLine, someOf } from "../../domain/text.ts"
import { callFor } from "../../plugin/call.ts"
import type { Examiner } from "../../plugin/examiner.ts"
import { Registry } from "../../plugin/Registry.ts"
import type { Evidence, Source } from "../../plugin/source.ts"
import type { Steps } from "../../services/program.ts"
import type { Toolchain } from "../../services/Toolchain.ts"
import type { Verification } from "../../services/Verification.ts"
import type { CheckRun } from "../../services/verification/round.ts"
import type { Workspace } from "../../services/Workspace.ts"
import { examNeedsOutside, examNeedsSandbox, goalWords } from "../../words/goal.ts"
import { candidateOf, compared, runsTests } from "../candidate.ts"
import { isAllDisposable } from "../lab/disposable.ts"
import { type ConsultNeeds, canExperiment, consult, remember } from "./consult.ts"
import { draftOf } from "./draft.ts"
import type { Examinee } from "./run.ts"
import { lendDesk, type Taken } from "./test-files.ts"

const MOST = { notes: 20, noteBytes: 500 } as const

/** Before an examiner is paid: its tests can only run where the project's own pass in the sandbox. */
export const refuseUnrunnableExam = Effect.fnUntraced(function* (
  loop: Loop,
  ledger: Ledger,
): Steps<void, Toolchain | Verification | Workspace | Scope.Scope> {
  if (isAllDisposable(loop)) return
  if (!(yield* canExperiment(loop))) return yield* new UsageError(examNeedsSandbox())
  const { lab, sources } = yield* candidateOf(loop, ledger, loop.origin.tree)
  const checks = sources.filter((source) => runsTests(source, ledger))
  const passing = checks
    .flatMap(({ name }): readonly { readonly status: string }[] => ledger[name]?.tests ?? [ledger[name] ?? []].flat())
    .filter(({ status }) => status === "pass")
  const outside = passing.length > 0 ? (yield* lab.needServers(checks)).tests : []
  if (outside.length > passing.length / 2) return yield* new UsageError(examNeedsOutside(someOf(outside, 3)))
}, Effect.scoped)

const Examined = Schema.UndefinedOr(
  Schema.Struct({ notes: Schema.optional(Schema.Array(Schema.String)), failure: Schema.optional(Schema.String) }),
)

const asSource = ({ name, write }: Examiner): Source => ({
  name,
  when: "claim",
  reviews: true,
  check: (ctx) =>
    Effect.match(
      callFor(Examined, () => write(ctx)),
      {
        onFailure: (summary): Evidence => ({ status: "error", summary }),
        onSuccess: (said): Evidence => ({
          status: said?.failure ? "error" : "pass",
          summary: said?.failure ?? "",
          findings: said?.notes?.map((message) => ({ message })),
        }),
      },
    ),
})

const paperOf = (loop: Loop, { name }: Examiner, evidence: Evidence, { files, leftOut }: Taken): Paper => {
  const say = goalWords(loop.contract.lang)
  const brief = (text: string): string => clip(oneLine(text), MOST.noteBytes)
  const notes = (evidence.findings ?? []).slice(0, MOST.notes).map(({ message }) => brief(message))
  if (leftOut.length > 0) notes.push(say.leftOut(someOf(leftOut)))
  const failure = evidence.status === "error" ? brief(evidence.summary) : null
  if (!failure || Object.keys(files).length === 0) return { examiner: name, files, notes, failure }
  // What it wrote before it failed has been paid for, and is kept.
  return { examiner: name, files, notes: [...notes, say.cutShort(failure)], failure: null }
}

const announce = Effect.fnUntraced(function* (loop: Loop, { files, notes, failure }: Paper): Steps<void, Registry> {
  const registry = yield* Registry
  const say = goalWords(loop.contract.lang)
  const count = Object.keys(files).length
  if (count === 0) yield* registry.tell(loop, "warning", say.wroteNothing(failure ?? ""))
  else yield* registry.tell(loop, "info", say.written(count))
  for (const note of notes) yield* registry.tell(loop, "info", say.note(note))
})

/** Gives the loop with the examiner's paper. Once it has answered, a stop waits until that is stored. */
const examine = Effect.fnUntraced(
  function* (loop: Loop, ledger: Ledger, examiner: Examiner): Steps<Loop, ConsultNeeds | Registry | Scope.Scope> {
    // It is told nothing of the agent's: not its conditions, its iterations or its notes.
    const conditions = loop.conditions.filter(({ author }) => author === "person")
    const candidate = yield* compared(yield* candidateOf({ ...loop, conditions }, ledger, loop.origin.tree))
    // How long they took at the start is not stored, so a trial gets all the time that a check may have.
    const seconds = loop.contract.checkTimeout
    const outcomes = candidate.sources.flatMap((source): CheckRun[] => {
      const evidence = ledger[source.name]
      return evidence && runsTests(source, ledger) ? [{ source, evidence, trouble: null, seconds }] : []
    })
    // Otherwise the lab would blame the sandbox for the tests that fail at the start.
    for (const outcome of outcomes) candidate.lab.log.now.set(outcome.source.name, outcome)
    const start: Examinee = { candidate, now: { outcomes, inWorkingFolder: true, startedAt: Date.now() } }
    const draft = yield* draftOf(loop, examiner.name)
    const desk = yield* lendDesk(candidate, { addedTests: draft.begun })
    const isAgent = examiner.name === "exam" && "agent" in (examinerOf(loop.contract) ?? {})
    const asking = consult(start, asSource(examiner), { desk, begun: [...draft.begun.keys()], isAgent })
    const { evidence } = yield* draft.keptDuring(desk, Effect.interruptible(asking))

    const paper = paperOf(loop, examiner, evidence, yield* desk.written)
    const examined = yield* remember(loop, { type: "examined", paper })
    yield* draft.remove
    yield* announce(examined, paper)
    return examined
  },
  Effect.scoped,
  Effect.uninterruptible,
)

export const writePapers = Effect.fnUntraced(function* (
  known: Loop,
  ledger: Ledger,
  examiners: readonly Examiner[],
): Steps<Loop, ConsultNeeds | Registry> {
  const registry = yield* Registry
  const text = goalWords(known.contract.lang).writing
  let loop = known
  for (const examiner of examiners) {
    yield* registry.emit(loop, { type: "stage", n: loop.iterations.length + 1, phase: "exam", text })
    loop = yield* examine(loop, ledger, examiner)
  }
  return loop
})
