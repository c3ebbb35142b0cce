/** What an agent may do, and which of the loop's files it is given, in each role. */
import { DEFAULT_DRIVER } from "../../domain/contract.ts"
import { goalFileOf, type Loop, notesFileOf } from "../../domain/loop.ts"
import { commandLine, unique } from "../../domain/text.ts"
import type { AgentContext } from "../../plugin/agent.ts"
import type { ToolchainService } from "../../plugin/toolchain.ts"
import { grantsFor } from "./grants.ts"

export interface Role extends Pick<AgentContext, "permissions" | "allow" | "goalFile" | "notesFile"> {
  /** A function, since finding them reads the project and not every agent asks. */
  readonly grants: () => readonly string[]
  readonly env: Readonly<Record<string, string>>
  /** The folders beside its own that it may write, in place of those from `--writable`. */
  readonly writable?: readonly string[]
}

/** A command that has the lab run new tests, and the folder through which it asks. */
export interface Trial {
  readonly command: string
  readonly folder: string
}

const checksOf = (loop: Loop): string[] => loop.sources.flatMap(({ command }) => command ?? [])

/** Does an iteration's work. */
const worker = (loop: Loop, toolchain: ToolchainService): Role => {
  const { permissions, allow } = loop.driver ?? DEFAULT_DRIVER
  const prepared = loop.contract.prepare ? [commandLine("check", loop.id)] : []
  return {
    permissions,
    grants: () => (permissions === "developer" ? grantsFor(loop, toolchain) : []),
    allow: unique([
      ...checksOf(loop),
      ...loop.contract.final,
      ...(loop.contract.measure ? [loop.contract.measure] : []),
      ...prepared,
      ...allow,
    ]),
    goalFile: goalFileOf(loop),
    notesFile: notesFileOf(loop),
    env: {
      HERMES_LOOP_ID: loop.id,
      HERMES_GOAL_MD: goalFileOf(loop),
      HERMES_NOTES_MD: notesFileOf(loop),
      HERMES_ITERATION: String(loop.iterations.length + 1),
    },
  }
}

/** Only reads and answers. */
const reviewer = (): Role => ({
  permissions: "read-only",
  grants: () => [],
  allow: [],
  goalFile: "",
  notesFile: "",
  env: {},
})

/** Reads a scratch checkout, and writes a plan there. */
const planner = (loop: Loop): Role => ({
  ...reviewer(),
  permissions: "narrow",
  env: { HERMES_LOOP_ID: loop.id, HERMES_ITERATION: String(loop.iterations.length + 1) },
})

/** Writes tests in a scratch checkout. They are experiments, so it may not run the checks itself. */
const tester = (loop: Loop, _: ToolchainService, trial?: Trial): Role => ({
  ...planner(loop),
  allow: trial ? [trial.command] : [],
  writable: trial ? [trial.folder] : [],
})

export const ROLES = { worker, reviewer, tester, planner }

export type RoleName = keyof typeof ROLES
