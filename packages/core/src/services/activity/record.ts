/** The observer that passes a loop's events on to other processes. They were masked where they arose. */
import { appendFileSync, renameSync, statSync, writeFileSync } from "node:fs"
import { clip, oneLine } from "../../domain/text.ts"
import type { Activity, Phase } from "../../plugin/activity.ts"
import type { LoopEvent, Plugin } from "../../plugin/plugin.ts"
import type { CheckView } from "../../plugin/view.ts"
import type { Storage } from "../Storage.ts"
import { type Act, activityFileOf, lastLines, MOST_BYTES } from "./file.ts"

const TEXT_BYTES = 300

/** The whole of a check is stored with its iteration. */
const brief = ({ output: _, findings: __, ...check }: CheckView): CheckView => ({
  ...check,
  summary: clip(check.summary, TEXT_BYTES),
  failing: [],
})

const textOf = (event: Act["event"], before: string): string => {
  switch (event.type) {
    case "iteration-started":
      return ""
    case "check-started":
      return before
    case "check-finished":
      return `${event.check.name}: ${event.check.summary}`
    case "output":
      return event.text.slice(event.text.lastIndexOf("\n") + 1)
    default:
      return event.text
  }
}

const phaseAfter = (event: Act["event"], before: Act | undefined): Phase | undefined => {
  if (event.type === "iteration-started") return "agent"
  if (event.type === "stage") return event.phase
  return before?.activity.phase
}

const FOLLOWED = new Set<string>([
  "iteration-started",
  "activity",
  "output",
  "stage",
  "check-started",
  "check-finished",
  "waiting",
] satisfies Act["event"]["type"][])

const isFollowed = (event: LoopEvent): event is Act["event"] => FOLLOWED.has(event.type)

/** Undefined outside an iteration, as when the agent or the person runs `check` beside the driver. */
const actAfter = (before: Act | undefined, event: Act["event"]): Act | undefined => {
  const phase = phaseAfter(event, before)
  const n = "n" in event ? event.n : before?.n
  if (phase === undefined || n === undefined) return undefined
  const goesOn = before?.n === n && before.activity.phase === phase && event.type !== "iteration-started"
  const activity: Activity = {
    phase,
    since: goesOn ? before.activity.since : event.at,
    text: clip(oneLine(textOf(event, before?.activity.text ?? "")), TEXT_BYTES),
  }
  return { n, activity, event: event.type === "check-finished" ? { ...event, check: brief(event.check) } : event }
}

const append = (file: string, act: Act): void => {
  try {
    appendFileSync(file, `${JSON.stringify(act)}\n`)
    if (statSync(file).size <= MOST_BYTES) return
    writeFileSync(`${file}.new`, `${lastLines(file).join("\n")}\n`)
    renameSync(`${file}.new`, file)
  } catch {
    // A full disk is reported by the store.
  }
}

export const activityRecorder = (storage: Storage["Service"]): Plugin => {
  const latest = new Map<string, Act>()
  return {
    name: "activity",
    onEvent: (event) => {
      if (event.type === "finished" || event.type === "iteration-finished") latest.delete(event.loopId)
      const act = isFollowed(event) && actAfter(latest.get(event.loopId), event)
      if (!act) return
      latest.set(event.loopId, act)
      append(activityFileOf(storage, event.loopId), act)
    },
  }
}
