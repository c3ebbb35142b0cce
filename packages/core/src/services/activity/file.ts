/** A loop's latest acts, a JSON line each, where any process can follow them. They are no part of its history. */
import { closeSync, fstatSync, openSync, readSync } from "node:fs"
import { join } from "node:path"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"
import { Activity, Phase } from "../../plugin/activity.ts"
import { CheckView } from "../../plugin/view.ts"
import type { Storage } from "../Storage.ts"

const stamp = { loopId: Schema.String, at: Schema.String }

const Act = Schema.Struct({
  /** The iteration that it belongs to. */
  n: Schema.Int,
  /** What the loop is doing, as of this act. */
  activity: Activity,
  event: Schema.Union([
    Schema.Struct({ ...stamp, type: Schema.Literal("iteration-started"), n: Schema.Int, maxIter: Schema.Int }),
    Schema.Struct({ ...stamp, type: Schema.Literal("activity"), text: Schema.String }),
    Schema.Struct({ ...stamp, type: Schema.Literal("output"), text: Schema.String }),
    Schema.Struct({ ...stamp, type: Schema.Literal("stage"), n: Schema.Int, phase: Phase, text: Schema.String }),
    Schema.Struct({ ...stamp, type: Schema.Literal("check-started"), name: Schema.String }),
    Schema.Struct({ ...stamp, type: Schema.Literal("check-finished"), check: CheckView }),
    Schema.Struct({ ...stamp, type: Schema.Literal("waiting"), until: Schema.String, text: Schema.String }),
  ]),
})
export type Act = typeof Act.Type

/** Past this size the file is cut to its end, so a follower that is far behind misses acts. */
export const MOST_BYTES = 512 * 1024
const END_BYTES = 64 * 1024

export const activityFileOf = (storage: Storage["Service"], id: string): string => join(storage.folder(id), "activity")

/** The whole lines in the end of the file. */
export const lastLines = (file: string): string[] => {
  let descriptor: number | undefined
  try {
    descriptor = openSync(file, "r")
    const { size } = fstatSync(descriptor)
    const bytes = Buffer.alloc(Math.min(size, END_BYTES))
    readSync(descriptor, bytes, 0, bytes.length, size - bytes.length)
    return bytes
      .toString()
      .split("\n")
      .slice(Number(size > END_BYTES), -1)
  } catch {
    // The loop has done nothing yet, or `clean` has been here.
    return []
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}

/** A line that a crash has torn is skipped. */
const actsIn = (lines: readonly string[]): Act[] => {
  const decode = Schema.decodeUnknownOption(Schema.fromJsonString(Act))
  return lines.flatMap((line) => Option.toArray(decode(line)))
}

export const latestActs = (file: string, count: number): Act[] => actsIn(lastLines(file).slice(-count))

/** Gives a function that returns, each time, the acts since the time before. It begins with the latest one. */
export const actReader = (file: string): (() => Act[]) => {
  let lastRead = lastLines(file).at(-2) ?? ""
  return () => {
    const lines = lastLines(file)
    const unread = lines.slice(lines.lastIndexOf(lastRead) + 1)
    lastRead = unread.at(-1) ?? lastRead
    return actsIn(unread)
  }
}
