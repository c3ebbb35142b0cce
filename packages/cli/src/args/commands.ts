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
  readonly summary: string
  /** Its arguments, as the help shows them. */
  readonly operands: readonly string[]
  readonly flags: readonly FlagName[]
  readonly examples: readonly string[]
  /** For programs, so help and completions leave it out. */
  readonly hidden?: boolean
  readonly load: () => Promise<Command>
}

const contract = namesOf(CONTRACT_FLAGS)
const driver = namesOf(DRIVER_FLAGS)

export const COMMANDS: Readonly<Record<string, CommandSpec>> = {
  run: {
    summary: "Drive an agent until the goal is met or a cap is hit",
    operands: ["[ID|GOAL]"],
    flags: [...namesOf(GOAL_FLAGS), ...contract, ...driver, "from"],
    examples: [
      'run "Make the failing tests pass" --verify "npm test"',
      'run --goal-file goal.md --worktree --setup "npm ci" --max-time 8h --detach',
    ],
    load: async () => (await import("../commands/run.ts")).run,
  },
  init: {
    summary: "Start a loop that you, or your agent, advance with step",
    operands: [],
    flags: [...namesOf(GOAL_FLAGS), ...contract],
    examples: [
      'init --goal "Totals count quantities" --condition "documented :: grep -q qty README.md" --verify "npm test"',
    ],
    load: async () => (await import("../commands/init.ts")).init,
  },
  step: {
    summary: "End one iteration: checkpoint, verify, decide",
    operands: ["[ID]"],
    flags: namesOf(STEP_FLAGS),
    examples: ['step a1b2c3 --action "Multiplied by qty" --verdict goal-met --signal pass'],
    load: async () => (await import("../commands/step.ts")).step,
  },
  resume: {
    summary: "Go on with a loop, answer its question or change its contract",
    operands: ["[ID]"],
    flags: [...namesOf(RESUME_FLAGS), ...contract, ...driver],
    examples: ['resume a1b2c3 --note "Round half up"', "resume a1b2c3 --allow-test-changes 'test/**' --max-iter 12"],
    load: async () => (await import("../commands/run.ts")).resume,
  },
  status: {
    summary: "List the loops, or show one",
    operands: ["[ID]"],
    flags: ["all"],
    examples: ["status", "status a1b2c3 --json"],
    load: async () => (await import("../commands/status.ts")).status,
  },
  logs: {
    summary: "Print or follow a loop's log",
    operands: ["[ID]"],
    flags: ["follow"],
    examples: ["logs a1b2c3 -f"],
    load: async () => (await import("../commands/logs.ts")).logs,
  },
  steer: {
    summary: "Add a note to the next iteration",
    operands: ["[ID]", "TEXT"],
    flags: [],
    examples: ['steer a1b2c3 "Leave the public API alone"'],
    load: async () => (await import("../commands/steer.ts")).steer,
  },
  stop: {
    summary: "End a loop and its agent now, keeping the work",
    operands: ["[ID]"],
    flags: ["afterIteration"],
    examples: ["stop a1b2c3"],
    load: async () => (await import("../commands/stop.ts")).stop,
  },
  check: {
    summary: "Run the checks without using an iteration, or gate a branch",
    operands: ["[ID]"],
    flags: ["base", "approve", ...namesOf(CHECK_FLAGS)],
    examples: ["check", 'check --base main --verify "npm test"'],
    load: async () => (await import("../commands/check.ts")).check,
  },
  report: {
    summary: "Write a loop's report again",
    operands: ["[ID]"],
    flags: ["format", "output", "open"],
    examples: ["report a1b2c3 --open", "report a1b2c3 --format markdown --output -"],
    load: async () => (await import("../commands/report.ts")).report,
  },
  skill: {
    summary: "Install the /hermes-loop skill for your agent, or remove it",
    operands: ["install|uninstall"],
    flags: ["lang", "global", "force"],
    examples: ["skill install", "skill install --lang ko --global", "skill uninstall"],
    load: async () => (await import("../commands/skill.ts")).skill,
  },
  hook: {
    summary: "The skill's Stop hook, which Claude Code calls with JSON on standard input",
    operands: [],
    flags: [],
    examples: ["hook < stop-event.json"],
    hidden: true,
    load: async () => (await import("../commands/hook.ts")).hook,
  },
  doctor: {
    summary: "Say what is ready, and how to mend the rest",
    operands: [],
    flags: [],
    examples: ["doctor"],
    load: async () => (await import("../commands/doctor.ts")).doctor,
  },
  plugins: {
    summary: "List the loaded plugins and what they offer",
    operands: [],
    flags: ["plugin"],
    examples: ["plugins --plugin ./tools/todo.ts"],
    load: async () => (await import("../commands/plugins.ts")).plugins,
  },
  demo: {
    summary: "Run a real loop on a small bundled project, with a scripted agent",
    operands: [],
    flags: ["lang", "open"],
    examples: ["demo --open"],
    load: async () => (await import("../commands/demo.ts")).demo,
  },
  clean: {
    summary: "Remove finished loops' worktrees and logs, never a branch or uncommitted work",
    operands: ["[ID]"],
    flags: [],
    examples: ["clean"],
    load: async () => (await import("../commands/clean.ts")).clean,
  },
  completions: {
    summary: "Print a shell's completion script",
    operands: ["bash|zsh|fish"],
    flags: [],
    examples: ["completions bash"],
    load: async () => (await import("../commands/completions.ts")).completions,
  },
}
