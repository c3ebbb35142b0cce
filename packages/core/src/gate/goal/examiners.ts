/** What a loop's life needs of the exam. A loop that has none loads no more than this. */
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { fileError } from "../../domain/errors.ts"
import type { Ledger } from "../../domain/events.ts"
import { EXAM_PATCH, hiddenTestsOf } from "../../domain/exam.ts"
import type { Loop } from "../../domain/loop.ts"
import { examinerOf } from "../../domain/reviewer.ts"
import type { Examiner } from "../../plugin/examiner.ts"
import { Registry } from "../../plugin/Registry.ts"
import type { Steps } from "../../services/program.ts"
import { Storage } from "../../services/Storage.ts"
import { Toolchain } from "../../services/Toolchain.ts"
import type { Verification } from "../../services/Verification.ts"
import type { Workspace } from "../../services/Workspace.ts"
import type { ConsultNeeds } from "./consult.ts"

const loadWriting = Effect.promise(() => import("./write.ts"))

/** Those that have yet to write. One that failed and left nothing is among them only with `retry`. */
const examinersDue = Effect.fnUntraced(function* (loop: Loop, retry: boolean): Steps<Examiner[], Registry | Toolchain> {
  const toolchain = yield* Toolchain
  const registry = yield* Registry
  const writer = examinerOf(loop.contract)
  const done = loop.papers.filter(({ failure }) => !(retry && failure)).map(({ examiner }) => examiner)
  return [...(writer ? [toolchain.examiner(writer)] : []), ...registry.examiners].filter(
    ({ name }) => !done.includes(name),
  )
})

export const refuseUnfitExam = Effect.fnUntraced(function* (
  loop: Loop,
  ledger: Ledger,
): Steps<void, Registry | Toolchain | Verification | Workspace> {
  if ((yield* examinersDue(loop, true)).length > 0) yield* (yield* loadWriting).refuseUnrunnableExam(loop, ledger)
})

/** Gives the loop with its exam. Nothing that is stored is written again. */
export const withExam = Effect.fnUntraced(function* (
  loop: Loop,
  { retry = false, ledger }: { readonly retry?: boolean; readonly ledger?: Ledger } = {},
): Steps<Loop, ConsultNeeds | Registry> {
  const due = yield* examinersDue(loop, retry)
  if (due.length === 0) return loop
  const storage = yield* Storage
  return yield* (yield* loadWriting).writePapers(loop, ledger ?? (yield* storage.ledger(loop.id)), due)
})

const newFilePatch = ([path, text]: readonly [string, string]): string => {
  const lines = text.replace(/\n$/, "").split("\n")
  const name = /[\t\n"\\]/.test(path) ? JSON.stringify(`b/${path}`) : `b/${path}`
  return `--- /dev/null\n+++ ${name}\t\n@@ -0,0 +1,${lines.length} @@\n${lines.map((line) => `+${line}\n`).join("")}`
}

/** Once a loop has stopped, the person may take its exam into the project. */
export const leaveExam = Effect.fnUntraced(function* (loop: Loop): Steps<void, Storage> {
  const storage = yield* Storage
  const files = new Map(hiddenTestsOf(loop, loop.iterations).flatMap((hidden) => Object.entries(hidden.files)))
  if (files.size === 0) return
  const patch = [...files].map(newFilePatch).join("")
  yield* Effect.try({ try: () => writeFileSync(join(storage.folder(loop.id), EXAM_PATCH), patch), catch: fileError })
})
