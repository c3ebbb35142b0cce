/** `draft`: an agent turns an idea into a plan. Of all that it writes, only that file is kept. */
import { existsSync, mkdirSync, writeFileSync } from "node:fs"
import { dirname, resolve } from "node:path"
import * as Effect from "effect/Effect"
import { decodeInput } from "../domain/decode.ts"
import { fileError, LoopError } from "../domain/errors.ts"
import { draft as draftLoop } from "../loop/draft.ts"
import { chooseDriver } from "../loop/driver.ts"
import { refuseHeadlessAgent } from "../loop/headless.ts"
import { driverSettingsIn } from "../loop/ready.ts"
import { askForPlan } from "../plan/draft.ts"
import type { Drafted } from "../plan/results.ts"
import { DraftOptions } from "../plan/state/request.ts"
import type { Services, Steps } from "../services/program.ts"
import { outputExists } from "../words/errors/draft.ts"

export const draft = Effect.fnUntraced(function* (
  idea: string,
  options: typeof DraftOptions.Encoded = {},
): Steps<Drafted, Services> {
  yield* refuseHeadlessAgent()
  const { output = "plan.md", lang, verify, ...settings } = yield* decodeInput(DraftOptions, options)
  const path = output === "-" ? null : resolve(output)
  if (path && existsSync(path)) return yield* new LoopError(outputExists(output))
  const { driver, agent } = yield* chooseDriver(null, driverSettingsIn(settings))
  const loop = yield* draftLoop({ goal: idea, lang, verify })
  if (path) yield* Effect.try({ try: () => mkdirSync(dirname(path), { recursive: true }), catch: fileError })
  const { text, split } = yield* askForPlan({ ...loop, driver }, agent)
  if (path) yield* Effect.try({ try: () => writeFileSync(path, text, { flag: "wx" }), catch: fileError })
  return { ...split, path, text }
})
