/** The help and the reference, by topic. Each command and each flag is in exactly one, which a test holds. */
import type { FlagName } from "./flags.ts"

export interface Topic {
  readonly commands: readonly string[]
  readonly flags: readonly FlagName[]
}

export const TOPICS = {
  basics: {
    commands: ["run", "status", "resume", "stop", "report", "demo", "doctor"],
    flags: ["verify", "agent", "worktree", "detach", "maxTime", "maxCost"],
  },
  goals: {
    commands: ["plan", "draft"],
    flags: ["goal", "goalFile", "title", "condition", "dropCondition", "jobs", "dryRun"],
  },
  checks: {
    commands: ["check"],
    flags: [
      "lint",
      "coverage",
      "measure",
      "target",
      "final",
      "holdout",
      "prepare",
      "disposable",
      "noDetect",
      "allowFailing",
      "requireProof",
      "protect",
      "allowTestChanges",
      "base",
      "approve",
    ],
  },
  review: { commands: [], flags: ["review", "reviewModel", "reviewCmd", "exam", "examModel", "examCmd"] },
  agents: { commands: [], flags: ["model", "agentCmd", "acp", "fallback", "permissions", "allow", "writable"] },
  limits: {
    commands: [],
    flags: ["maxIter", "maxTokens", "noProgressLimit", "iterTimeout", "idleTimeout", "checkTimeout"],
  },
  git: { commands: [], flags: ["setup", "from", "merge", "rollback"] },
  watching: {
    commands: ["serve", "logs", "wait", "steer"],
    flags: ["notify", "note", "afterIteration", "follow", "all", "port"],
  },
  results: {
    commands: ["approve", "propose", "discard", "clean"],
    flags: ["digest", "branch", "format", "output", "open"],
  },
  sessions: {
    commands: ["skill", "init", "step"],
    flags: ["action", "verdict", "signal", "testChanges", "dispute", "summary", "global", "force"],
  },
  general: {
    commands: ["plugins", "completions"],
    flags: ["plugin", "reloadConfig", "lang", "projectDir", "json", "help"],
  },
} as const satisfies Readonly<Record<string, Topic>>

export type TopicName = keyof typeof TOPICS

export const TOPIC_NAMES = Object.keys(TOPICS) as TopicName[]

/** What may follow `help`, besides a command. */
export const HELP_PAGES: readonly string[] = [...TOPIC_NAMES, "all"]
