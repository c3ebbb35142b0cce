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
import { Toolchain } from "../../services/Toolchain.ts"
import type { Verification } from "../../services/Verification.ts"
import { Workspace } from "../../services/Workspace.ts"
import { examNeedsOutside, examNeedsSandbox, goalWords } from "../../words/goal.ts"
import { candidateOf, runsTests } from "../candidate.ts"
import { isAllDisposable } from "../lab/disposable.ts"
import { type ConsultNeeds, canExperiment, consult, remember } from "./consult.ts"
import { takeTests } from "./test-files.ts"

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

const paperOf = Effect.fnUntraced(function* (
  loop: Loop,
  ledger: Ledger,
  examiner: Examiner,
): Steps<Paper, ConsultNeeds | Toolchain | Workspace | Scope.Scope> {
  const workspace = yield* Workspace
  const { tree } = loop.origin
  // It is told nothing of the agent's: not its conditions, its iterations or its notes.
  const conditions = loop.conditions.filter(({ author }) => author === "person")
  const start = yield* candidateOf({ ...loop, conditions }, ledger, tree)
  const place = yield* start.lab.lend({})
  const before = new Set(yield* workspace.newFiles(loop, tree, place.cwd))
  const checks = start.sources
    .filter((source) => runsTests(source, ledger))
    .map(({ name, command }) => ({ name, command, passes: ledger[name]?.status === "pass" }))
  const isAgent = examiner.name === "exam" && "agent" in (examinerOf(loop.contract) ?? {})
  const { evidence } = yield* consult(start, asSource(examiner), { place, checks, isAgent })

  const written = (yield* workspace.newFiles(loop, tree, place.cwd)).filter((path) => !before.has(path))
  const { files, leftOut } = takeTests(place.cwd, written, yield* Toolchain)
  const notes = (evidence.findings ?? [])
    .slice(0, MOST.notes)
    .map(({ message }) => clip(oneLine(message), MOST.noteBytes))
  const say = goalWords(loop.contract.lang)
  if (leftOut.length > 0) notes.push(say.leftOut(someOf(leftOut)))
  const failure = evidence.status === "error" ? clip(oneLine(evidence.summary), MOST.noteBytes) : null
  // What it wrote before it failed has been paid for, and is kept.
  if (failure && Object.keys(files).length > 0) notes.push(say.cutShort(failure))
  return { examiner: examiner.name, files, notes, failure: Object.keys(files).length > 0 ? null : failure }
}, Effect.scoped)

export const writePapers = Effect.fnUntraced(function* (
  known: Loop,
  ledger: Ledger,
  examiners: readonly Examiner[],
): Steps<Loop, ConsultNeeds | Registry | Toolchain | Workspace> {
  const registry = yield* Registry
  const say = goalWords(known.contract.lang)
  let loop = known
  for (const examiner of examiners) {
    yield* registry.emit(loop, { type: "stage", n: loop.iterations.length + 1, phase: "exam", text: say.writing })
    const paper = yield* paperOf(loop, ledger, examiner)
    loop = yield* remember(loop, { type: "examined", paper })
    const count = Object.keys(paper.files).length
    if (count === 0) yield* registry.tell(loop, "warning", say.wroteNothing(paper.failure ?? ""))
    else yield* registry.tell(loop, "info", say.written(count))
    for (const note of paper.notes) yield* registry.tell(loop, "info", say.note(note))
  }
  return loop
})
