/** What each back end implements. */
import { join } from "node:path"
import type { Attempts, BackEnd } from "./policy.ts"
import type { Rules } from "./rules.ts"

export interface Folders {
  /** The sandbox's own. It is removed with the session. */
  readonly state: string
  /** The same, in memory where the machine has room. */
  readonly memory: () => string
  /** Lasts as long as this process. */
  readonly shared: () => string
}

/** One sandbox that has been set up. */
export interface Enclosure {
  /** The command line that runs `argv` inside. */
  readonly enter: (argv: readonly string[]) => readonly string[]
  /** Whether writes to this path are thrown away rather than refused. */
  readonly throwsAway?: (path: string) => boolean
  readonly isBroken?: () => boolean
  readonly attempts?: () => Attempts
  readonly close?: () => Promise<void>
}

export interface Driver {
  readonly describe: () => Promise<BackEnd>
  readonly open: (rules: Rules, folders: Folders) => Promise<Enclosure>
}

/** The command line of one of our own small programs. No .env or bunfig.toml of the project may reach it. */
export const program = (name: "hold" | "forward" | "landlock" | "trespass", job: unknown): string[] => [
  process.execPath,
  "--no-env-file",
  "--config=/dev/null",
  "--no-install",
  join(import.meta.dir, "programs", `${name}.ts`),
  JSON.stringify(job),
]
