/** Every command, once. Each is loaded only when it runs, which keeps start-up short. */
import type { Command } from "../command.ts"
import {
  CHECK_FLAGS,
  CONTRACT_FLAGS,
  DRIVER_FLAGS,
  type FlagName,
  GOAL_FLAGS,
  namesOf,
  RESUME_FLAGS,
  STEP_FLAGS,
} from "./flags.ts"

export interface CommandSpec {
  /** Its arguments, as the help shows them. */
  readonly operands: readonly string[]
  readonly flags: readonly FlagName[]
  /** Of a long list of flags, those that its help explains besides the basic ones. */
  readonly main?: readonly FlagName[]
  readonly examples: readonly string[]
  /** For programs, so help and completions leave it out. */
  readonly hidden?: boolean
  readonly load: () => Promise<Command>
}

const contract = namesOf(CONTRACT_FLAGS)
const driver = namesOf(DRIVER_FLAGS)
const ONLY_FOR_LOOPS: readonly FlagName[] = [
  "worktree",
  "detach",
  "setup",
  "notify",
  "rollback",
  "merge",
  "permissions",
  "allow",
]

export const COMMANDS: Readonly<Record<string, CommandSpec>> = {
  run: {
    operands: ["[ID|GOAL]"],
    flags: [...namesOf(GOAL_FLAGS), ...contract, ...driver, "from"],
    main: ["goalFile", "review", "maxIter"],
    examples: [
      'run "Make the failing tests pass"',
      'run --goal-file goal.md --worktree --setup "npm ci" --max-time 8h --detach',
    ],
    load: async () => (await import("../commands/run.ts")).run,
  },
  plan: {
    operands: ["FILE|FOLDER"],
    flags: [...contract, ...driver, "from", "jobs", "dryRun", "note", "reloadConfig"],
    main: ["jobs", "dryRun"],
    examples: [
      "plan plan.md --dry-run",
      'plan plan.md --worktree --setup "npm ci" --max-time 8h --detach',
      "plan goals --jobs 3",
    ],
    load: async () => (await import("../commands/plan.ts")).plan,
  },
  draft: {
    operands: ["[IDEA]"],
    flags: ["goalFile", "output", "lang", "plugin", ...driver.filter((name) => !ONLY_FOR_LOOPS.includes(name))],
    main: ["goalFile", "output"],
    examples: ['draft "Let members renew a loan" --output plan.md', "draft --goal-file ticket.md --output plan.md"],
    load: async () => (await import("../commands/draft.ts")).draft,
  },
  init: {
    operands: [],
    flags: [...namesOf(GOAL_FLAGS), ...contract],
    main: ["goal", "goalFile", "condition"],
    examples: [
      'init --goal "Totals count quantities" --condition "documented :: grep -q qty README.md" --verify "npm test"',
    ],
    load: async () => (await import("../commands/init.ts")).init,
  },
  step: {
    operands: ["[ID]"],
    flags: namesOf(STEP_FLAGS),
    examples: ['step a1b2c3 --action "Multiplied by qty" --verdict goal-met --signal pass'],
    load: async () => (await import("../commands/step.ts")).step,
  },
  resume: {
    operands: ["[ID]"],
    flags: [...namesOf(RESUME_FLAGS), ...contract, ...driver],
    main: ["note", "maxIter", "allowTestChanges"],
    examples: ['resume a1b2c3 --note "Round half up"', "resume a1b2c3 --allow-test-changes 'test/**' --max-iter 12"],
    load: async () => (await import("../commands/resume.ts")).resume,
  },
  approve: {
    operands: ["[ID]"],
    flags: ["digest"],
    examples: ["approve a1b2c3"],
    load: async () => (await import("../commands/approve.ts")).approve,
  },
  status: {
    operands: ["[ID]"],
    flags: ["all"],
    examples: ["status", "status a1b2c3 --json"],
    load: async () => (await import("../commands/status.ts")).status,
  },
  wait: {
    operands: ["[ID]"],
    flags: [],
    examples: ["wait a1b2c3", "wait a1b2c3 --json"],
    load: async () => (await import("../commands/wait.ts")).wait,
  },
  logs: {
    operands: ["[ID]"],
    flags: ["follow"],
    examples: ["logs a1b2c3 -f"],
    load: async () => (await import("../commands/logs.ts")).logs,
  },
  serve: {
    operands: [],
    flags: ["port", "open"],
    examples: ["serve --open"],
    load: async () => (await import("../commands/serve.ts")).serve,
  },
  steer: {
    operands: ["[ID]", "TEXT"],
    flags: [],
    examples: ['steer a1b2c3 "Leave the public API alone"'],
    load: async () => (await import("../commands/steer.ts")).steer,
  },
  stop: {
    operands: ["[ID]"],
    flags: ["afterIteration"],
    examples: ["stop a1b2c3"],
    load: async () => (await import("../commands/stop.ts")).stop,
  },
  check: {
    operands: ["[ID]"],
    flags: ["base", "approve", "format", ...namesOf(GOAL_FLAGS), ...namesOf(CHECK_FLAGS)],
    main: ["base", "approve", "goal", "format"],
    examples: ["check", 'check --base main --verify "npm test"'],
    load: async () => (await import("../commands/check.ts")).check,
  },
  report: {
    operands: ["[ID]"],
    flags: ["format", "output", "open"],
    examples: ["report a1b2c3 --open", "report a1b2c3 --format markdown --output -"],
    load: async () => (await import("../commands/report.ts")).report,
  },
  propose: {
    operands: ["[ID]"],
    flags: ["branch"],
    examples: ["propose a1b2c3 --branch count-quantities"],
    load: async () => (await import("../commands/propose.ts")).propose,
  },
  discard: {
    operands: ["[ID]"],
    flags: [],
    examples: ["discard a1b2c3"],
    load: async () => (await import("../commands/discard.ts")).discard,
  },
  skill: {
    operands: ["install|uninstall"],
    flags: ["lang", "global", "force"],
    examples: ["skill install", "skill install --lang ko --global", "skill uninstall"],
    load: async () => (await import("../commands/skill.ts")).skill,
  },
  hook: {
    operands: [],
    flags: [],
    examples: ["hook < stop-event.json"],
    hidden: true,
    load: async () => (await import("../commands/hook.ts")).hook,
  },
  keep: {
    operands: [],
    flags: [],
    examples: ["keep < tool-event.json"],
    hidden: true,
    load: async () => (await import("../commands/keep.ts")).keep,
  },
  refresh: {
    operands: ["[ID]"],
    flags: [],
    examples: ["refresh a1b2c3"],
    hidden: true,
    load: async () => (await import("../commands/refresh.ts")).refresh,
  },
  doctor: {
    operands: [],
    flags: ["lang"],
    examples: ["doctor"],
    load: async () => (await import("../commands/doctor.ts")).doctor,
  },
  plugins: {
    operands: [],
    flags: ["plugin"],
    examples: ["plugins --plugin ./tools/todo.ts"],
    load: async () => (await import("../commands/plugins.ts")).plugins,
  },
  demo: {
    operands: [],
    flags: ["lang", "open"],
    examples: ["demo --open"],
    load: async () => (await import("../commands/demo.ts")).demo,
  },
  clean: {
    operands: ["[ID]"],
    flags: [],
    examples: ["clean"],
    load: async () => (await import("../commands/clean.ts")).clean,
  },
  completions: {
    operands: ["bash|zsh|fish"],
    flags: [],
    examples: ["completions bash"],
    load: async () => (await import("../commands/completions.ts")).completions,
  },
}
