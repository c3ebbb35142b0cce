/** Every command, once. Each is loaded only when it runs, which keeps start-up short. */
import type { Command } from "../command.ts"
import type { Bilingual } from "../terminal/language.ts"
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
  readonly summary: Bilingual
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
    summary: [
      "Drive an agent until the goal is met or a cap is hit",
      "목표를 이루거나 한도에 닿을 때까지 에이전트를 실행합니다",
    ],
    operands: ["[ID|GOAL]"],
    flags: [...namesOf(GOAL_FLAGS), ...contract, ...driver, "from"],
    examples: [
      'run "Make the failing tests pass" --verify "npm test"',
      'run --goal-file goal.md --worktree --setup "npm ci" --max-time 8h --detach',
    ],
    load: async () => (await import("../commands/run.ts")).run,
  },
  plan: {
    summary: [
      "Run a plan's tasks in order, or a folder's goals side by side",
      "계획의 작업을 순서대로, 또는 폴더의 목표를 나란히 실행합니다",
    ],
    operands: ["FILE|FOLDER"],
    flags: [...contract, ...driver, "from", "jobs", "dryRun", "note", "reloadConfig"],
    examples: [
      "plan plan.md --dry-run",
      'plan plan.md --worktree --setup "npm ci" --max-time 8h --detach',
      "plan goals --jobs 3",
    ],
    load: async () => (await import("../commands/plan.ts")).plan,
  },
  init: {
    summary: [
      "Start a loop that you, or your agent, advance with step",
      "사람이나 에이전트가 step으로 진행할 루프를 시작합니다",
    ],
    operands: [],
    flags: [...namesOf(GOAL_FLAGS), ...contract],
    examples: [
      'init --goal "Totals count quantities" --condition "documented :: grep -q qty README.md" --verify "npm test"',
    ],
    load: async () => (await import("../commands/init.ts")).init,
  },
  step: {
    summary: ["End one iteration: checkpoint, check, decide", "반복 하나를 끝냅니다: 체크포인트, 검증, 판정"],
    operands: ["[ID]"],
    flags: namesOf(STEP_FLAGS),
    examples: ['step a1b2c3 --action "Multiplied by qty" --verdict goal-met --signal pass'],
    load: async () => (await import("../commands/step.ts")).step,
  },
  resume: {
    summary: [
      "Go on with a loop, answer its question or change its contract",
      "루프를 이어 가거나, 질문에 답하거나, 계약을 바꿉니다",
    ],
    operands: ["[ID]"],
    flags: [...namesOf(RESUME_FLAGS), ...contract, ...driver],
    examples: ['resume a1b2c3 --note "Round half up"', "resume a1b2c3 --allow-test-changes 'test/**' --max-iter 12"],
    load: async () => (await import("../commands/resume.ts")).resume,
  },
  approve: {
    summary: [
      "Accept the changes that a loop waits on, and end it",
      "승인을 기다리는 변경을 받아들이고 루프를 끝냅니다",
    ],
    operands: ["[ID]"],
    flags: [],
    examples: ["approve a1b2c3"],
    load: async () => (await import("../commands/approve.ts")).approve,
  },
  status: {
    summary: ["List the loops, or show one", "루프 목록이나 루프 하나를 보여 줍니다"],
    operands: ["[ID]"],
    flags: ["all"],
    examples: ["status", "status a1b2c3 --json"],
    load: async () => (await import("../commands/status.ts")).status,
  },
  wait: {
    summary: [
      "Follow a loop to its stop, and exit as run would",
      "루프가 멈출 때까지 따라가고, run과 같은 종료 코드로 끝납니다",
    ],
    operands: ["[ID]"],
    flags: [],
    examples: ["wait a1b2c3", "wait a1b2c3 --json"],
    load: async () => (await import("../commands/wait.ts")).wait,
  },
  logs: {
    summary: ["Print or follow a loop's log", "루프의 로그를 출력하거나 따라갑니다"],
    operands: ["[ID]"],
    flags: ["follow"],
    examples: ["logs a1b2c3 -f"],
    load: async () => (await import("../commands/logs.ts")).logs,
  },
  steer: {
    summary: ["Add a note to the next iteration", "다음 반복에 메모를 전합니다"],
    operands: ["[ID]", "TEXT"],
    flags: [],
    examples: ['steer a1b2c3 "Leave the public API alone"'],
    load: async () => (await import("../commands/steer.ts")).steer,
  },
  stop: {
    summary: ["End a loop and its agent, keeping the work", "작업을 보존하고 루프와 에이전트를 끝냅니다"],
    operands: ["[ID]"],
    flags: ["afterIteration"],
    examples: ["stop a1b2c3"],
    load: async () => (await import("../commands/stop.ts")).stop,
  },
  check: {
    summary: [
      "Run the checks without using an iteration, or gate a branch",
      "반복을 쓰지 않고 검증을 돌리거나, 브랜치를 게이트에 통과시킵니다",
    ],
    operands: ["[ID]"],
    flags: ["base", "approve", "format", ...namesOf(CHECK_FLAGS)],
    examples: ["check", 'check --base main --verify "npm test"'],
    load: async () => (await import("../commands/check.ts")).check,
  },
  report: {
    summary: ["Write a loop's report again", "루프의 보고서를 다시 씁니다"],
    operands: ["[ID]"],
    flags: ["format", "output", "open"],
    examples: ["report a1b2c3 --open", "report a1b2c3 --format markdown --output -"],
    load: async () => (await import("../commands/report.ts")).report,
  },
  propose: {
    summary: ["Make a branch that is fit for a pull request", "풀 리퀘스트에 맞는 브랜치를 만듭니다"],
    operands: ["[ID]"],
    flags: ["branch"],
    examples: ["propose a1b2c3 --branch count-quantities"],
    load: async () => (await import("../commands/propose.ts")).propose,
  },
  discard: {
    summary: [
      "Remove a loop's worktree and branch, keeping its work under a ref",
      "루프의 워크트리와 브랜치를 지우고 결과는 ref에 보존합니다",
    ],
    operands: ["[ID]"],
    flags: [],
    examples: ["discard a1b2c3"],
    load: async () => (await import("../commands/discard.ts")).discard,
  },
  skill: {
    summary: [
      "Install the /hermes-loop skill for your agent, or remove it",
      "에이전트에 /hermes-loop 스킬을 설치하거나 지웁니다",
    ],
    operands: ["install|uninstall"],
    flags: ["lang", "global", "force"],
    examples: ["skill install", "skill install --lang ko --global", "skill uninstall"],
    load: async () => (await import("../commands/skill.ts")).skill,
  },
  hook: {
    summary: [
      "The skill's Stop hook, which Claude Code calls with JSON on standard input",
      "스킬의 Stop 훅. Claude Code가 표준 입력의 JSON과 함께 부릅니다",
    ],
    operands: [],
    flags: [],
    examples: ["hook < stop-event.json"],
    hidden: true,
    load: async () => (await import("../commands/hook.ts")).hook,
  },
  doctor: {
    summary: ["Say what is ready, and how to mend the rest", "무엇이 준비되었고 나머지는 어떻게 고치는지 알려 줍니다"],
    operands: [],
    flags: ["lang"],
    examples: ["doctor"],
    load: async () => (await import("../commands/doctor.ts")).doctor,
  },
  plugins: {
    summary: ["List the loaded plugins and what they offer", "불러온 플러그인과 그 기능을 보여 줍니다"],
    operands: [],
    flags: ["plugin"],
    examples: ["plugins --plugin ./tools/todo.ts"],
    load: async () => (await import("../commands/plugins.ts")).plugins,
  },
  demo: {
    summary: [
      "Run a real loop on a small bundled project, with a scripted agent",
      "각본대로 움직이는 에이전트로 작은 예제 프로젝트에서 실제 루프를 돌립니다",
    ],
    operands: [],
    flags: ["lang", "open"],
    examples: ["demo --open"],
    load: async () => (await import("../commands/demo.ts")).demo,
  },
  clean: {
    summary: [
      "Remove finished loops' worktrees and logs, never a branch or uncommitted work",
      "끝난 루프의 워크트리와 로그를 지웁니다. 브랜치와 커밋하지 않은 작업은 남깁니다",
    ],
    operands: ["[ID]"],
    flags: [],
    examples: ["clean"],
    load: async () => (await import("../commands/clean.ts")).clean,
  },
  completions: {
    summary: ["Print a shell's completion script", "셸 자동 완성 스크립트를 출력합니다"],
    operands: ["bash|zsh|fish"],
    flags: [],
    examples: ["completions bash"],
    load: async () => (await import("../commands/completions.ts")).completions,
  },
}
