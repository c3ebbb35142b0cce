import { mkdtempSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { fileError } from "@hermes-loop/core/domain/errors.ts"
import { languageOf } from "@hermes-loop/core/domain/messages.ts"
import { chooseDriver } from "@hermes-loop/core/loop/driver.ts"
import { start } from "@hermes-loop/core/loop/start.ts"
import { git } from "@hermes-loop/core/services/git/run.ts"
import * as Effect from "effect/Effect"
import type { Command, CommandError } from "../command.ts"
import { SHOP, STORY, scriptedAgent } from "../demo/shop.ts"
import { withoutExtensions, workbench } from "../layers.ts"
import { inProject } from "../project.ts"
import { hanging, painterFor, write } from "../terminal/output.ts"
import { modeFor } from "./detach.ts"
import { driveHere } from "./drive.ts"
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
  const config = ["user.name=hermes-loop", "user.email=hermes-loop@localhost"]
  for (const args of [
    ["init", "-q", "-b", "main"],
    ["add", "-A"],
    ["commit", "-qm", "Add the cart"],
  ])
    yield* git(args, { cwd, config })
  return cwd
})

const play: Command = inProject(function* ({ flags }) {
  const lang = flags.lang ?? languageOf("", process.env)
  const { intro, goal, condition } = STORY[lang]
  write(2, `${painterFor(2)("dim", `${intro}\n${hanging(flags.projectDir ?? "")}`)}\n${painterFor(2)("bold", goal)}\n`)
  const extensions = { ...withoutExtensions({}), plugins: [{ name: "demo", agents: [scriptedAgent(lang)] }] }
  const bench = yield* workbench({ extensions, lang, mode: modeFor(flags) })
  const loop = yield* bench.provide(start({ goal, lang, conditions: [condition], verify: ["bun test"] }))
  const code = yield* driveHere(loop, yield* bench.provide(chooseDriver(null, { agent: "scripted" })), bench, flags)
  const report = bench.screen.report()
  if (flags.open && report) openInBrowser(report)
  return code
})

export const demo: Command = (call) =>
  Effect.flatMap(makeShop(), (projectDir) => play({ ...call, flags: { ...call.flags, projectDir } }))
