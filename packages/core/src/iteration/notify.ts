import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { clip, oneLine } from "../domain/text.ts"
import { Registry } from "../plugin/Registry.ts"
import type { LoopView } from "../plugin/view.ts"
import type { Steps } from "../services/program.ts"
import { Shell } from "../services/Shell.ts"
import { observerWords } from "../words/observers.ts"

/** `--notify`. It cannot change the outcome, so a failure is a warning. */
export const notify = Effect.fnUntraced(function* (
  command: string,
  view: Pick<LoopView, "id" | "lang" | "title" | "finishReason" | "finishDetail" | "proof" | "branch" | "project"> &
    Partial<Pick<LoopView, "approval" | "attention">>,
  report: string | null,
): Steps<void, Registry | Shell | Scope.Scope> {
  const registry = yield* Registry
  const shell = yield* Shell
  const { exec } = yield* shell.session({ cwd: view.project })
  const say = observerWords(view.lang)
  const env = {
    HERMES_LOOP_ID: view.id,
    HERMES_TITLE: view.title,
    HERMES_REASON: view.finishReason ?? "",
    HERMES_DETAIL: clip(view.finishDetail ?? "", 4000),
    HERMES_PROOF: view.proof ?? "",
    HERMES_APPROVAL: view.approval?.state ?? "",
    HERMES_ATTENTION: String(view.attention?.length ?? 0),
    HERMES_BRANCH: view.branch ?? "",
    HERMES_REPORT_HTML: report ?? "",
  }
  const { exitCode, stderr } = yield* Effect.promise(() => exec(command, { env, stdin: JSON.stringify(view) })).pipe(
    Effect.timeoutOrElse({
      duration: "1 minute",
      orElse: () => Effect.succeed({ exitCode: 124, stderr: say.notifyTooSlow }),
    }),
  )
  if (exitCode !== 0) yield* registry.tell(view, "warning", say.notifyFailed(exitCode, oneLine(stderr).slice(-300)))
}, Effect.scoped)
