import type { Flags } from "../args/flags.ts"
import type { Mode } from "../terminal/screen.ts"

/** Whether this process is a background driver. Its own children are not. */
export const DETACHED: boolean = process.env.HERMES_LOOP_DETACHED !== undefined
delete process.env.HERMES_LOOP_DETACHED

export const modeFor = ({ json, detach }: Flags): Mode =>
  DETACHED ? "detached" : json && !detach ? "events" : "progress"
