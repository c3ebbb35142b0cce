/** Every flag, once. Parsing, help, completions and the config's keys all come from this table. */
import { Verdict } from "@hermes-loop/core/plugin/schemas.ts"
import * as Schema from "effect/Schema"
import { Count, Dollars, Duration, Language, Percent, TimeCap, Tokens, Words } from "./values.ts"

export interface Flag<A = unknown> {
  readonly schema: Schema.Decoder<A>
  /** The value's name in the help. A switch has none. */
  readonly value?: string
  readonly help: string
  readonly repeats?: boolean
  readonly short?: string
}

const one = <A>(schema: Schema.Decoder<A>, value: string, help: string): Flag<A> => ({ schema, value, help })
const many = <A>(schema: Schema.Decoder<A>, value: string, help: string): Flag<readonly A[]> => ({
  schema: Schema.Array(schema),
  value,
  help,
  repeats: true,
})
const toggle = (help: string, short?: string): Flag<boolean> => ({ schema: Schema.Boolean, help, short })
const Text = Schema.String

export const CHECK_FLAGS = {
  verify: many(Text, "CMD", "A command that must pass. Without one, the project's test command is detected"),
  lint: one(Text, "CMD", "A linter or type checker that must be clean"),
  coverage: one(Percent, "MIN", "The least line coverage of the first verify command, in percent"),
  holdout: many(Text, "CMD", "A check that runs only at the gate, and that the agent never sees"),
  final: many(Text, "CMD", "A check that runs only at the gate, and whose failures the agent sees"),
  review: one(Text, "AGENT", "An agent that reads the result once the rest of the gate passes"),
  reviewModel: one(Text, "NAME", "The reviewer's model"),
  reviewCmd: one(Text, "CMD", "Any shell command as the reviewer"),
  protect: many(Text, "GLOB", "Paths that must not change"),
  allowTestChanges: many(Text, "GLOB", "Tests and test settings that may change"),
  requireProof: toggle("Accept only a result that a check proves: it fails on the starting code"),
  allowFailing: toggle("Let the tests that fail at the start go on failing"),
  noDetect: toggle("Do not look for the project's test command"),
  checkTimeout: one(Duration, "TIME", "The time that one check gets (default 10m)"),
  plugin: many(Text, "SPEC", "A plugin, as a file or an npm package"),
  lang: one(Language, "en|ko", "The loop's language (default: Korean for a Korean goal or locale)"),
}

export const CONTRACT_FLAGS = {
  title: one(Words, "TEXT", "A short name (default: the goal's first line)"),
  condition: many(Words, "TEXT", "A completion condition. With TEXT :: COMMAND, that command alone ticks it"),
  ...CHECK_FLAGS,
  maxIter: one(Count, "N", "The most iterations (default: 3 a condition, at least 5)"),
  noProgressLimit: one(Count, "N", "Stop after N idle iterations, or 2N without progress (default 3)"),
}

export const GOAL_FLAGS = {
  goal: one(Words, "TEXT", "What should be true at the end"),
  goalFile: one(Words, "PATH|-", "Read the goal from a file, or from standard input"),
}

export const DRIVER_FLAGS = {
  agent: one(Words, "NAME", "claude, codex, gemini, opencode or a plugin's (default: the first installed)"),
  agentCmd: one(Words, "CMD", "Any shell command as the agent, with the prompt on standard input"),
  acp: one(Words, "CMD", "An agent that speaks the Agent Client Protocol"),
  permissions: one(Schema.Literals(["developer", "narrow"]), "developer|narrow", "What the agent may run"),
  idleTimeout: one(Duration, "TIME", "End a call that has printed nothing for this long"),
  model: one(Words, "NAME", "The model, as the agent names it"),
  allow: many(Text, "CMD", "A command that the agent may run, beside the checks"),
  iterTimeout: one(Duration, "TIME", "The time that one agent call gets (default 60m)"),
  maxTime: one(TimeCap, "TIME", "Stop after this much driving time"),
  maxCost: one(Dollars, "USD", "Stop at this estimated cost"),
  maxTokens: one(Tokens, "N", "Stop at this many tokens, cache tokens included"),
  rollback: toggle("Set aside an iteration that makes the evidence worse"),
  worktree: toggle("Work in a git worktree, outside your checkout"),
  setup: one(Text, "CMD", "Prepares a new worktree, such as: npm ci"),
  notify: one(Text, "CMD", "Runs at the stop, with the outcome in HERMES_* variables and as JSON on standard input"),
  detach: toggle("Drive in the background, and return at once"),
}

export const RESUME_FLAGS = {
  note: one(Words, "TEXT", "A note for the next iteration, such as the answer to blocked"),
  dropCondition: many(Count, "N", "Remove the condition with this number"),
  reloadConfig: toggle("Accept the config and its plugins as they are now"),
}

export const STEP_FLAGS = {
  action: one(Words, "TEXT", "One line on what was done"),
  verdict: one(Verdict, "continue|goal-met|blocked", "The agent's claim"),
  testChanges: one(Words, "TEXT", "Why starting tests had to change"),
  signal: one(Schema.Literals(["pass", "fail", "none"]), "pass|fail|none", "The agent's word on the checks"),
}

const OTHER_FLAGS = {
  all: toggle("List every loop, not only the latest 20"),
  follow: toggle("Keep printing until the loop stops", "f"),
  base: one(Words, "REF", "Judge the current branch against REF by the integrity rules"),
  approve: one(Words, "DIGEST", "With --base: accept exactly the changes that have this digest"),
  afterIteration: toggle("Let the current iteration finish first"),
  from: one(Words, "REF", "With --worktree: start from this ref, or from this loop's branch"),
  jobs: one(Count, "N", "For a folder: how many loops run at a time"),
  dryRun: toggle("Show the tasks, and start nothing"),
  branch: one(Words, "NAME", "The new branch's name"),
  format: one(Words, "NAME", "html (default), markdown, json, junit or a plugin's"),
  output: one(Words, "PATH|-", "Write it there, or to standard output"),
  open: toggle("Open it in the browser"),
  global: toggle("For every project: in your home folder"),
  force: toggle("Replace or remove a skill that you have edited"),
}

export const COMMON_FLAGS = {
  projectDir: one(Words, "DIR", "The project (default: the git top level above this folder)"),
  json: toggle("Print JSON only"),
  help: toggle("Show this help", "h"),
}

export const FLAGS = {
  ...GOAL_FLAGS,
  ...CONTRACT_FLAGS,
  ...DRIVER_FLAGS,
  ...RESUME_FLAGS,
  ...STEP_FLAGS,
  ...OTHER_FLAGS,
  ...COMMON_FLAGS,
}

export type FlagName = keyof typeof FLAGS
export type Flags = { readonly [Name in FlagName]?: (typeof FLAGS)[Name] extends Flag<infer A> ? A : never }

/** Switches that a config or an earlier call may have set, and that `--no-…` takes back. */
export const NEGATABLE: readonly FlagName[] = ["requireProof", "allowFailing", "rollback", "worktree"]

export const namesOf = <Group extends object>(group: Group): (keyof Group)[] => Object.keys(group) as (keyof Group)[]

export const spelled = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)
