import { mkdtempSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { fileError, UsageError } from "@hermes-loop/core/operations/errors.ts"
import { createRepository } from "@hermes-loop/core/operations/project.ts"
import { prepareRun } from "@hermes-loop/core/operations/run.ts"
import { languageOf } from "@hermes-loop/core/operations/text.ts"
import * as Effect from "effect/Effect"
import type { Command, CommandError } from "../command.ts"
import { SHOP, scriptedAgent, scriptedReviewer } from "../demo/shop.ts"
import { drive } from "../driving/drive.ts"
import { modeFor } from "../driving/mode.ts"
import { withoutExtensions, workbench } from "../layers.ts"
import { inProject } from "../project.ts"
import { hanging, painterFor, write } from "../terminal/output.ts"
import { STORY } from "../words/demo.ts"
import { demoTakesNoProject } from "../words/errors/usage.ts"
import { openInBrowser } from "./report.ts"

const makeShop = Effect.fnUntraced(function* (): Effect.fn.Return<string, CommandError> {
  const cwd = yield* Effect.tryPromise({
    try: async () => {
      const folder = mkdtempSync(join(tmpdir(), "hermes-loop-demo-"))
      for (const [path, text] of Object.entries(SHOP)) await Bun.write(join(folder, path), text)
      return folder
    },
    catch: fileError,
  })
  yield* createRepository(cwd, "hermes-loop", "Add the cart")
  return cwd
})

const play: Command = inProject(function* (call) {
  const { flags } = call
  const lang = flags.lang ?? languageOf("", process.env)
  const { intro, goal, condition } = STORY[lang]
  write(2, `${painterFor(2)("dim", `${intro}\n${hanging(flags.projectDir ?? "")}`)}\n${painterFor(2)("bold", goal)}\n`)
  const extensions = {
    ...withoutExtensions({}),
    plugins: [{ name: "demo", agents: [scriptedAgent(lang), scriptedReviewer(lang)] }],
  }
  const bench = yield* workbench({ extensions, lang, mode: modeFor(flags) })
  const request = { goal, lang, conditions: [condition], verify: ["bun test"], review: "scripted-reviewer" }
  const code = yield* drive(call, bench, prepareRun(request, { agent: "scripted" }))
  const report = bench.screen.report()
  if (flags.open && report) openInBrowser(report)
  return code
})

export const demo: Command = (call) =>
  call.flags.projectDir !== undefined
    ? new UsageError(demoTakesNoProject())
    : Effect.flatMap(makeShop(), (projectDir) => play({ ...call, flags: { ...call.flags, projectDir } }))
