import type { Driver } from "@hermes-loop/core/domain/contract.ts"
import type { Loop } from "@hermes-loop/core/domain/loop.ts"
import { commandLine } from "@hermes-loop/core/domain/text.ts"
import { drive } from "@hermes-loop/core/loop/drive.ts"
import { describe } from "@hermes-loop/core/services/describe.ts"
import * as Effect from "effect/Effect"
import type { Agent, LoopView } from "hermes-loop"
import type { Flags } from "../args/flags.ts"
import type { Workbench } from "../layers.ts"
import type { InProject } from "../project.ts"
import { painterFor, print, printJson, write } from "../terminal/output.ts"
import { protocolLines } from "../terminal/screen.ts"
import { ending } from "../terminal/summary.ts"
import { wordsFor } from "../terminal/words.ts"
import { DETACHED } from "./detach.ts"
import { outcomeOf } from "./outcome.ts"

const EXIT_CODES: Record<NonNullable<LoopView["finishReason"]>, number> = {
  "goal-met": 0,
  error: 1,
  "max-iter": 3,
  "no-progress": 3,
  budget: 3,
  blocked: 4,
  "user-stop": 5,
}

/** Each holds the machine awake while `cat` reads our pipe, which is until this process ends. */
const KEEP_AWAKE = [
  ["caffeinate", "-i", "cat"],
  ["systemd-inhibit", "--what=idle:sleep", "--who=hermes-loop", "--why=A loop is running", "cat"],
]

let awake: Bun.Subprocess | undefined

const keepAwake = (): void => {
  const argv = KEEP_AWAKE.find(([program = ""]) => Bun.which(program))
  awake ??= argv && Bun.spawn(argv, { cwd: "/", stdio: ["pipe", "ignore", "ignore"], detached: true })
  awake?.unref()
}

/** Drives the loop in this process and prints how it ended. With no driver, only prints. */
export function* driveHere(
  held: Loop,
  chosen: { driver: Driver; agent: Agent } | undefined,
  bench: Workbench,
  flags: Flags,
): InProject<number> {
  const words = wordsFor(held.contract.lang)
  let loop = held
  if (chosen && !held.ending) {
    keepAwake()
    bench.screen.watch(yield* describe(held))
    bench.screen.notice(held.id, words.agent([chosen.agent.name, chosen.driver.model].filter(Boolean).join(", ")))
    const interrupted = Effect.sync(() =>
      bench.screen.notice(held.id, words.interrupted(commandLine("resume", held.id))),
    )
    loop = yield* Effect.onInterrupt(bench.provide(drive(held, chosen.driver, chosen.agent)), () => interrupted)
  }
  const { view, report } = yield* outcomeOf(loop, bench)
  if (!DETACHED) write(2, `\n${ending(view, painterFor(2)).join("\n")}\n`)
  if (!flags.json) print(protocolLines(view, report).join("\n"))
  else if (held.ending) printJson({ type: "finished", loop: view, report, loopId: view.id, at: view.updatedAt })
  return EXIT_CODES[view.finishReason ?? "error"]
}
