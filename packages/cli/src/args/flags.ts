/** Every flag, once. Those of a loop's contract and driver come from core's table of options. */
import {
  CONTRACT_OPTIONS,
  Count,
  DRIVER_OPTIONS,
  Language,
  List,
  type Option,
  Words,
} from "@hermes-loop/core/operations/options.ts"
import { Verdict } from "@hermes-loop/core/plugin/schemas.ts"
import * as Schema from "effect/Schema"

export interface Flag<A = unknown> extends Pick<Option, "value" | "repeats"> {
  readonly input: Schema.Decoder<A>
  readonly short?: string
}

const one = <A>(input: Schema.Decoder<A>, value: string): Flag<A> => ({ input, value, repeats: false })
const many = <A>(input: Schema.Decoder<readonly A[]>, value: string): Flag<readonly A[]> => ({
  input,
  value,
  repeats: true,
})
const toggle: Flag<boolean> = { input: Schema.Boolean, value: undefined, repeats: false }

const { maxIter, noProgressLimit, testFiles: _, codeFiles: __, ...gateOptions } = CONTRACT_OPTIONS

export const CHECK_FLAGS = {
  verify: many(List, "CMD"),
  ...gateOptions,
  noDetect: toggle,
  plugin: many(List, "SPEC"),
  lang: one(Language, "en|ko"),
}

export const CONTRACT_FLAGS = {
  title: one(Words, "TEXT"),
  condition: many(Schema.Array(Words), "TEXT"),
  ...CHECK_FLAGS,
  maxIter,
  noProgressLimit,
}

export const GOAL_FLAGS = { goal: one(Words, "TEXT"), goalFile: one(Words, "PATH|-") }

export const DRIVER_FLAGS = { agent: one(Words, "NAME"), ...DRIVER_OPTIONS, worktree: toggle, detach: toggle }

export const RESUME_FLAGS = {
  note: one(Words, "TEXT"),
  dropCondition: many(Schema.Array(Count), "N"),
  reloadConfig: toggle,
}

export const STEP_FLAGS = {
  action: one(Words, "TEXT"),
  verdict: one(Verdict, "continue|goal-met|blocked"),
  testChanges: one(Words, "TEXT"),
  dispute: one(Words, "TEXT"),
  title: one(Words, "TEXT"),
  summary: one(Words, "TEXT"),
  signal: one(Schema.Literals(["pass", "fail", "none"]), "pass|fail|none"),
}

const OTHER_FLAGS = {
  all: toggle,
  follow: { ...toggle, short: "f" },
  base: one(Words, "REF"),
  approve: one(Words, "DIGEST"),
  digest: one(Words, "DIGEST"),
  port: one(Count, "N"),
  afterIteration: toggle,
  from: one(Words, "REF"),
  jobs: one(Count, "N"),
  dryRun: toggle,
  branch: one(Words, "NAME"),
  format: one(Words, "NAME"),
  output: one(Words, "PATH|-"),
  open: toggle,
  global: toggle,
  force: toggle,
}

export const COMMON_FLAGS = { projectDir: one(Words, "DIR"), json: toggle, help: { ...toggle, short: "h" } }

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
export type Flags = { readonly [Name in FlagName]?: (typeof FLAGS)[Name]["input"]["Type"] }

/** Switches that a config or an earlier call may have set, and that `--no-…` takes back. */
export const NEGATABLE: readonly FlagName[] = ["review", "requireProof", "allowFailing", "rollback", "worktree"]

export const namesOf = <Group extends object>(group: Group): (keyof Group)[] => Object.keys(group) as (keyof Group)[]

export const spelled = (name: string): string => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)
