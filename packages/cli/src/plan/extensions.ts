/** The config and plugins of a plan. Its agents may have changed their code, so what it began with is pinned. */
import { decodeInput } from "@hermes-loop/core/domain/decode.ts"
import { LoopError } from "@hermes-loop/core/domain/errors.ts"
import { extended } from "@hermes-loop/core/domain/terms.ts"
import type { Plan } from "@hermes-loop/core/plan/state/plan.ts"
import { PlanSettings } from "@hermes-loop/core/plan/state/request.ts"
import { brokenPins } from "@hermes-loop/core/plugin/pins.ts"
import { Storage } from "@hermes-loop/core/services/Storage.ts"
import * as Effect from "effect/Effect"
import type { Call } from "../command.ts"
import { type Extensions, loadExtensions, type Workbench, withoutExtensions, workbench } from "../layers.ts"
import type { InProject } from "../project.ts"
import { termsOf } from "../request.ts"
import { useLanguage } from "../terminal/language.ts"
import type { Mode } from "../terminal/screen.ts"

export const extensionsFor = Effect.fnUntraced(function* (
  { flags, root }: Call,
  plan: Plan | undefined,
): InProject<{ extensions: Extensions; specs: string[] }> {
  const project = plan?.project ?? (yield* Storage).site.project
  const { pinned = {}, plugins = [] } = yield* decodeInput(PlanSettings, plan?.settings ?? {})
  const [changed] = flags.reloadConfig ? [] : brokenPins(pinned, project)
  if (changed)
    return yield* new LoopError({
      message: `${changed} has changed since the plan began.`,
      remedy: "Restore it, or accept it with --reload-config.",
      ko: {
        message: `계획이 시작된 뒤 ${changed}이(가) 바뀌었습니다.`,
        remedy: "되돌리거나 --reload-config로 받아들이세요.",
      },
    })
  const specs = extended(plugins, termsOf(flags, project).plugins)
  return { extensions: yield* loadExtensions(root, project, specs), specs }
})

/** A plugin that has changed, or no longer loads, must not keep a plan from being stopped. Its checks then fail. */
export function* workbenchOf(call: Call, plan: Plan, mode: Mode = "quiet"): InProject<Workbench> {
  useLanguage(plan.lang)
  const { extensions } = yield* Effect.orElseSucceed(extensionsFor(call, plan), () => ({
    extensions: withoutExtensions({}),
  }))
  return yield* workbench({ extensions, lang: plan.lang, mode })
}
