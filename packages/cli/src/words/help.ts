/** What `--help` says, but for the flags. */
import type { TopicName } from "../args/topics.ts"
import type { Bilingual } from "../terminal/language.ts"

export const HELP = {
  about: [
    "hermes-loop gives a coding agent a goal, and loops until checks that it runs itself say that the goal is met.",
    "hermes-loop는 코딩 에이전트에게 목표를 주고, 직접 돌린 검증이 목표 달성을 확인할 때까지 반복합니다.",
  ],
  more: [
    "Also: `hermes-loop COMMAND --help`, `hermes-loop help all`, `hermes-loop --version`.",
    "그 밖에: `hermes-loop COMMAND --help`, `hermes-loop help all`, `hermes-loop --version`",
  ],
  usage: ["Usage", "사용법"],
  flags: ["Flags", "플래그"],
  commands: ["Commands", "명령"],
  examples: ["Examples", "예"],
  topics: ["More, with `hermes-loop help TOPIC`", "더 보기: `hermes-loop help TOPIC`"],
  moreFlags: ["More flags, explained by `hermes-loop help TOPIC`", "그 밖의 플래그 (설명: `hermes-loop help TOPIC`)"],
} as const

export const TOPIC_HELP: Readonly<Record<TopicName, Bilingual>> = {
  basics: ["What most people need", "가장 많이 쓰는 것"],
  goals: ["Longer goals, and plans of several tasks", "긴 목표와 여러 작업으로 된 계획"],
  checks: ["What must pass before the work counts as done", "완료로 인정받으려면 통과해야 하는 것"],
  review: [
    "A second agent that reviews the work, or writes hidden tests",
    "결과를 리뷰하거나 숨은 테스트를 쓰는 다른 에이전트",
  ],
  agents: ["Which agent works, and what it may do", "일할 에이전트와 그 권한"],
  limits: ["Caps and timeouts", "한도와 제한 시간"],
  git: ["Worktrees and branches", "워크트리와 브랜치"],
  watching: ["Following and steering a running loop", "실행 중인 루프 지켜보기와 지시하기"],
  results: ["What to do with finished work", "끝난 작업 처리하기"],
  sessions: ["A loop inside your agent's own session", "에이전트 세션 안에서 돌리는 루프"],
  general: ["Plugins, language and output", "플러그인, 언어, 출력"],
}

const SUMMARIES: Readonly<Record<string, Bilingual>> = {
  run: [
    "Run an agent until the goal is met or a cap is hit",
    "목표를 이루거나 한도에 닿을 때까지 에이전트를 실행합니다",
  ],
  plan: [
    "Run a plan's tasks in order, or a folder's goals side by side",
    "계획의 작업을 순서대로, 또는 폴더의 목표를 나란히 실행합니다",
  ],
  draft: ["Have an agent turn an idea or a ticket into a plan", "에이전트가 아이디어나 티켓을 계획으로 만듭니다"],
  init: [
    "Start a loop that you, or your agent, advance with step",
    "사람이나 에이전트가 step으로 진행할 루프를 시작합니다",
  ],
  step: ["End one iteration: checkpoint, check, decide", "반복 하나를 끝냅니다: 체크포인트, 검증, 판정"],
  resume: [
    "Continue a loop, answer its question or change its settings",
    "루프를 이어 가거나, 질문에 답하거나, 설정을 바꿉니다",
  ],
  approve: ["Accept the changes that a loop waits on, and end it", "승인을 기다리는 변경을 받아들이고 루프를 끝냅니다"],
  status: ["List the loops, or show one", "루프 목록이나 루프 하나를 보여 줍니다"],
  wait: [
    "Follow a loop to its stop, and exit as run would",
    "루프가 멈출 때까지 따라가고, run과 같은 종료 코드로 끝납니다",
  ],
  logs: ["Print or follow a loop's log", "루프의 로그를 출력하거나 따라갑니다"],
  serve: ["Watch and answer the loops on a live page", "라이브 페이지에서 루프를 지켜보고 응답합니다"],
  steer: ["Add a note to the next iteration", "다음 반복에 메모를 전합니다"],
  stop: ["End a loop and its agent, keeping the work", "작업을 보존하고 루프와 에이전트를 끝냅니다"],
  check: [
    "Run the checks now, or judge a whole branch with --base",
    "지금 검증을 돌리거나, --base로 브랜치 전체를 판정합니다",
  ],
  report: ["Write a loop's report, or open it with --open", "루프의 보고서를 씁니다. --open으로 엽니다"],
  propose: ["Make a clean branch for a pull request", "풀 리퀘스트에 맞는 브랜치를 만듭니다"],
  discard: [
    "Remove a loop's worktree and branch, keeping its work under a ref",
    "루프의 워크트리와 브랜치를 지우고 결과는 ref에 보존합니다",
  ],
  skill: [
    "Install the /hermes-loop skill for your agent, or remove it",
    "에이전트에 /hermes-loop 스킬을 설치하거나 지웁니다",
  ],
  refresh: [
    "Write a loop's or a plan's pages again if they are out of date, as status, wait and serve do",
    "루프나 계획의 페이지가 최신이 아니면 다시 씁니다. status, wait, serve가 하는 일과 같습니다",
  ],
  hook: [
    "The skill's Stop hook, which Claude Code calls with JSON on standard input",
    "스킬의 Stop 훅. Claude Code가 표준 입력의 JSON과 함께 부릅니다",
  ],
  keep: [
    "The skill's hook that copies uncommitted work before a command may destroy it",
    "명령이 커밋하지 않은 작업을 없애기 전에 사본을 남기는 스킬의 훅",
  ],
  doctor: ["Say what is ready, and how to fix the rest", "무엇이 준비되었고 나머지는 어떻게 고치는지 알려 줍니다"],
  plugins: ["List the loaded plugins and what they offer", "불러온 플러그인과 그 기능을 보여 줍니다"],
  demo: [
    "Run a real loop on a small bundled project, with a scripted agent",
    "각본대로 움직이는 에이전트로 작은 예제 프로젝트에서 실제 루프를 돌립니다",
  ],
  clean: [
    "Remove finished loops' worktrees and logs, never a branch or uncommitted work",
    "끝난 루프의 워크트리와 로그를 지웁니다. 브랜치와 커밋하지 않은 작업은 남깁니다",
  ],
  help: ["Show the help on a command or a topic", "명령이나 주제의 도움말을 보여 줍니다"],
  completions: ["Print a shell's completion script", "셸 자동 완성 스크립트를 출력합니다"],
}

export const summaryOf = (command: string): Bilingual => SUMMARIES[command] ?? ["", ""]
