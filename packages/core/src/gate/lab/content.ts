/** What a request's checkout holds, and which checks run in it. */
import * as Effect from "effect/Effect"
import type { Failure } from "../../domain/errors.ts"
import { unique } from "../../domain/text.ts"
import type { Source } from "../../plugin/source.ts"
import type { HarnessChange, ToolchainService, Unlinted } from "../../plugin/toolchain.ts"
import type { ScratchPlan } from "../../services/Workspace.ts"
import type { Subject } from "../candidate.ts"
import { type Change, guardedChanges, overlay } from "../harness.ts"
import type { Request } from "./request.ts"

const changesTaken = (change: Change, { code = "new", tests = code }: Request): readonly HarnessChange[] => {
  if (typeof tests === "object") return tests
  if (tests === code) return []
  return (code === "new" ? guardedChanges(change) : change.comparison.harness()).filter(({ unsure }) => !unsure)
}

/** The files that a request takes from the other side: each as an entry of git's, or as text. */
export const filesTaken = (change: Change, request: Request): ScratchPlan["overlay"] =>
  overlay(change, changesTaken(change, request), request.code === "start" ? "after" : "before")

/** All but the edits, which are made for one run and then taken back. */
export const contentOf = Effect.fnUntraced(function* (
  subject: Subject & Change,
  request: Request,
  bare?: Unlinted,
): Effect.fn.Return<ScratchPlan, Failure> {
  const { loop, comparison, allowed } = subject
  const taken = filesTaken(subject, request)
  // Without git nothing tells content from other files. A changed script keeps its lint step, lest its change be lost.
  return {
    tree: request.code === "start" ? loop.origin.tree : subject.tree,
    overlay: [
      ...taken.toSorted(([a], [b]) => (a < b ? -1 : 1)),
      ...(bare?.files.filter(([path]) => !comparison.changeTo(path)) ?? []),
      ...(request.addedTests ?? []),
    ],
    ignored: yield* subject.ignored,
    asTheyAre: (path) => request.ignored === "new" || !loop.origin.git || allowed(path),
  }
})

export const sourcesOf = (
  subject: Subject,
  { command, sources, select }: Request,
  toolchain: ToolchainService,
): readonly Source[] => {
  if (command !== undefined) return toolchain.sources({ verify: [{ name: "command", command }] }).sources ?? []
  if (sources) return sources
  return select ? unique(select.map(({ source }) => source)) : subject.sources.filter(({ advisory }) => !advisory)
}
