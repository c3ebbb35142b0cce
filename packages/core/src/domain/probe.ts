/** A probe as it is stored: what was broken is data, and is put into words when it is shown. */
import * as Schema from "effect/Schema"
import { Probe } from "../plugin/probe.ts"

const Text = Schema.String

export const Breakage = Schema.Union([
  Schema.Struct({ kind: Schema.Literal("returns"), value: Text }),
  Schema.Struct({ kind: Schema.Literals(["negate", "drop"]), code: Text }),
  Schema.Struct({ kind: Schema.Literal("swap"), code: Text, replacement: Text }),
  /** `undone` is the run on the starting code. */
  Schema.Struct({ kind: Schema.Literals(["emptied", "undone"]) }),
])
export type Breakage = typeof Breakage.Type

/** Store format 2 kept the change as a sentence. */
export const StoredProbe = Schema.Struct({ ...Probe.fields, change: Schema.Union([Breakage, Text]) })
export type StoredProbe = typeof StoredProbe.Type
