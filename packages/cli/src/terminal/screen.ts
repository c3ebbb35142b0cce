/** The CLI's own observer: progress on stderr or events on stdout, the loop's log, and the protocol lines. */
import { appendFileSync } from "node:fs"
import { join } from "node:path"
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"
import type { LoopEvent, Plugin } from "@hermes-loop/core/plugin/plugin.ts"
import type { LoopView } from "@hermes-loop/core/plugin/view.ts"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { wordsFor } from "../words/terminal.ts"
import { ending } from "./ending.ts"
import { LiveLines } from "./live.ts"
import { isTerminal, painterFor, print, printJson, unpainted, write } from "./output.ts"
import { progressLines } from "./progress.ts"

/** A `quiet` command prints its results itself, and a `detached` driver has only its log. */
export type Mode = "progress" | "events" | "quiet" | "detached"

export interface Screen {
  readonly plugin: Plugin
  /** Shows and logs an event of the CLI's own. */
  readonly notice: (loopId: string, text: string) => void
  /** Adds lines to the log of a loop or a plan. */
  readonly log: (id: string, lines: readonly string[]) => void
  readonly watch: (loop: LoopView) => void
  /** The HTML report of a stop that this process made: null if writing it failed. */
  readonly report: () => string | null | undefined
  /** Takes the live lines away, before something else is printed. */
  readonly clear: () => void
}

export const protocolLines = (loop: LoopView, report: string | null): string[] =>
  loop.finishReason === null
    ? ["DECISION:continue"]
    : [
        ...(loop.proof || loop.approval?.state === "pending" ? [`REVIEW:${loop.reviewer.result}`] : []),
        ...(loop.approval?.state === "pending" ? ["APPROVAL:pending"] : []),
        ...(loop.proof || loop.approval ? [`ATTENTION:${loop.attention.length}`] : []),
        ...(loop.proof ? [`PROOF:${loop.proof}`] : []),
        ...(report ? [`REPORT_HTML:${report}`] : []),
        `DECISION:stop:${loop.finishReason}`,
      ]

export const announce = (loop: LoopView): void => print(`LOOP_ID:${loop.id}\nGOAL_MD:${loop.goalFile}`)

export const openScreen = (mode: Mode, store: string, lang: Lang): Effect.Effect<Screen, never, Scope.Scope> => {
  const words = wordsFor(lang)
  const paint = painterFor(2)
  const live = mode !== "detached" && isTerminal(2) ? new LiveLines(words, paint) : undefined
  let report: string | null | undefined

  const log = (id: string, lines: readonly string[]): void => {
    try {
      if (lines.length > 0) appendFileSync(join(store, id, "log"), `${lines.join("\n")}\n`)
    } catch {
      // A check outside any loop has no log, and a full disk is reported by the store.
    }
  }

  const onEvent = (event: LoopEvent): void => {
    const time = new Date(event.at).toTimeString().slice(0, 8)
    log(
      event.loopId,
      progressLines(event, words, unpainted).map((line) => `${time} ${line}`),
    )
    if (event.type === "finished") {
      report = event.report
      log(event.loopId, [...ending(event.loop, unpainted), ...protocolLines(event.loop, report)])
    }
    live?.take(event)
    const fleeting =
      ((event.type === "activity" || event.type === "stage") && live) || (mode === "quiet" && event.type !== "notice")
    const lines = mode === "detached" || fleeting ? [] : progressLines(event, words, paint)
    if (lines.length > 0 || mode === "events") live?.erase()
    if (mode === "events") printJson(event)
    if (lines.length > 0) write(2, `${lines.join("\n")}\n`)
  }

  const screen: Screen = {
    plugin: { name: "terminal", onEvent },
    notice: (loopId, text) => onEvent({ type: "notice", level: "info", text, loopId, at: new Date().toISOString() }),
    log,
    watch: (loop) => live?.continueFrom(loop),
    report: () => report,
    clear: () => live?.erase(),
  }
  return Effect.as(
    Effect.addFinalizer(() => Effect.sync(() => live?.close())),
    screen,
  )
}
