import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Request } from "../domain/requests.ts"
import { withExam } from "../gate/goal/examiners.ts"
import { tellRemarks } from "../iteration/remarks.ts"
import { startFor } from "../loop/goal.ts"
import { refuseHeadlessAgent } from "../loop/headless.ts"
import { start } from "../loop/start.ts"
import type { LoopView } from "../plugin/view.ts"
import { describe } from "../services/describe.ts"
import { Git } from "../services/Git.ts"
import type { Services, Steps } from "../services/program.ts"

/** Fixes the contract, takes the baseline, writes GOAL.md and has any exam written. */
export const init = Effect.fnUntraced(function* (
  request: typeof Request.Encoded,
): Steps<LoopView, Services | Scope.Scope> {
  yield* refuseHeadlessAgent()
  const git = yield* Git
  const loop = yield* start(yield* startFor(request))
  // An agent that calls `init` gets no prompt, so it is told here.
  yield* tellRemarks(loop, [{ kind: "personsWork", about: yield* git.personsFiles(loop) }])
  return yield* describe(yield* withExam(loop))
}, Effect.scoped)
