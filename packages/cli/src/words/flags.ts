import type { FlagName } from "../args/flags.ts"
import type { Bilingual } from "../terminal/language.ts"

/** What each flag does. */
export const FLAG_HELP: Readonly<Record<FlagName, Bilingual>> = {
  goal: ["What should be true at the end", "끝났을 때 참이어야 하는 것"],
  goalFile: ["Read the goal from a file, or from standard input", "목표를 파일이나 표준 입력에서 읽습니다"],
  title: [
    "A short name, and the subject of the commit that propose makes",
    "짧은 이름이자 propose가 만드는 커밋의 제목",
  ],
  condition: [
    "A completion condition. With TEXT :: COMMAND, it is met when that command passes",
    "완료 조건. TEXT :: COMMAND로 적으면 그 명령이 통과할 때 충족됩니다",
  ],
  verify: [
    "A command that must pass. Without one, the project's test command is detected",
    "통과해야 하는 명령. 없으면 프로젝트의 테스트 명령을 찾습니다",
  ],
  lint: ["A linter or type checker that must be clean", "지적이 없어야 하는 린터나 타입 검사기"],
  coverage: [
    "The minimum line coverage of the first verify command, in percent",
    "첫 --verify 명령의 최소 줄 커버리지 (%)",
  ],
  holdout: ["A hidden check, run only when the agent says it is done", "에이전트가 끝났다고 할 때만 도는 숨은 검증"],
  measure: ["A command whose last number must reach --target", "마지막에 출력하는 숫자가 --target에 닿아야 하는 명령"],
  target: [
    "0.5x or 2x of the start, or a limit such as '<200ms' or '>0.9'",
    "시작 값의 배수(0.5x, 2x) 또는 '<200ms', '>0.9' 같은 한계값",
  ],
  final: [
    "A slow check, run only when the agent says it is done. The agent sees its failures",
    "에이전트가 끝났다고 할 때만 도는 느린 검증. 실패는 에이전트에게 알립니다",
  ],
  prepare: [
    "Runs before each run of the checks, to start or reset a throwaway database",
    "검증을 돌릴 때마다 먼저 실행할 명령. 일회용 데이터베이스를 띄우거나 초기화합니다",
  ],
  disposable: [
    "A host:port or path that checks may reach and damage from the sandbox, or all",
    "샌드박스 안의 검증이 접근하고 망가뜨려도 되는 호스트:포트나 경로, 또는 all",
  ],
  review: [
    "The agent that reviews the result against the goal (default: the one that run uses)",
    "결과를 목표와 대조하는 리뷰어 에이전트 (기본값: run이 쓰는 에이전트)",
  ],
  reviewModel: [
    "The reviewer's model (without it, the default reviewer uses --model)",
    "리뷰어의 모델 (기본 리뷰어의 기본값: --model)",
  ],
  reviewCmd: ["Any shell command as the reviewer", "리뷰어로 쓸 셸 명령"],
  exam: [
    "An agent that writes hidden tests from the goal alone, once at the start",
    "시작할 때 한 번, 목표만 보고 숨은 테스트를 쓰는 출제 에이전트",
  ],
  examModel: ["The examiner's model", "출제자의 모델"],
  examCmd: ["Any shell command as the examiner", "출제자로 쓸 셸 명령"],
  protect: ["Paths that must not change", "바뀌면 안 되는 경로"],
  allowTestChanges: [
    "Tests and test settings that may change with no approval",
    "승인 없이 바꿔도 되는 테스트와 테스트 설정",
  ],
  requireProof: [
    "Accept only a proven result: a check must fail without the change and pass with it",
    "증명된 결과만 받아들입니다: 변경 없이는 실패하고 변경 후에는 통과하는 검증이 있어야 합니다",
  ],
  allowFailing: [
    "Let the tests that fail at the start go on failing",
    "시작할 때 실패하는 테스트는 계속 실패해도 됩니다",
  ],
  noDetect: ["Do not look for the project's test command", "프로젝트의 테스트 명령을 찾지 않습니다"],
  checkTimeout: ["The time that one check gets (default 10m)", "검증 하나에 주는 시간 (기본값 10m)"],
  plugin: ["A plugin, as a file or an npm package", "플러그인 (파일이나 npm 패키지)"],
  lang: ["The language (default: Korean for a Korean goal or locale)", "언어 (기본값: 목표나 로캘이 한국어면 한국어)"],
  maxIter: [
    "Stop after N iterations (default: 3 per condition, at least 5)",
    "최대 반복 횟수 (기본값: 완료 조건마다 3회, 최소 5회)",
  ],
  noProgressLimit: [
    "Stop after N iterations with nothing new, or 2N without progress (default 3)",
    "변화 없는 반복 N회나 진전 없는 반복 2N회 뒤에 멈춥니다 (기본값 3)",
  ],
  agent: [
    "claude, codex, gemini, opencode or a plugin's (default: the first installed)",
    "claude, codex, gemini, opencode 또는 플러그인의 에이전트 (기본값: 설치된 첫 번째)",
  ],
  agentCmd: [
    "Any shell command as the agent, with the prompt on standard input",
    "에이전트로 쓸 셸 명령. 프롬프트는 표준 입력으로 받습니다",
  ],
  acp: ["An agent that speaks the Agent Client Protocol", "Agent Client Protocol을 쓰는 에이전트의 명령"],
  model: ["The model, as the agent names it", "모델 (에이전트가 부르는 이름)"],
  permissions: [
    "What the agent may run: a developer's ordinary commands (default), or only the checks",
    "에이전트가 실행할 수 있는 것: 평범한 개발 명령(기본값) 또는 검증만",
  ],
  allow: ["Another command that the agent may run", "에이전트에게 더 허용할 명령"],
  writable: ["Another folder or file that the agent may write", "에이전트가 더 쓸 수 있는 폴더나 파일"],
  fallback: [
    "Go on with this agent while the first is at a usage limit or overloaded",
    "첫 에이전트가 사용량 한도에 걸리거나 과부하인 동안 대신 일할 에이전트",
  ],
  merge: [
    "Merge this branch in before each iteration, and have the agent resolve the conflicts",
    "반복마다 먼저 이 브랜치를 병합하고, 충돌은 에이전트가 해결하게 합니다",
  ],
  iterTimeout: ["The time that one agent call gets (default 60m)", "에이전트 호출 하나에 주는 시간 (기본값 60m)"],
  idleTimeout: ["End a call that has printed nothing for this long", "이 시간 동안 출력이 없는 호출을 끝냅니다"],
  maxTime: ["Stop after this much running time, such as 30m or 8h", "실행 시간이 이만큼 되면 멈춥니다 (예: 30m, 8h)"],
  maxCost: ["Stop at this estimated cost (default: no cap)", "추정 비용이 이만큼 되면 멈춥니다 (기본값: 한도 없음)"],
  maxTokens: ["Stop at this many tokens, cache tokens included", "캐시 토큰을 포함해 토큰이 이만큼 되면 멈춥니다"],
  rollback: ["Set aside an iteration that makes the checks worse", "검증 결과를 나쁘게 만든 반복을 따로 치워 둡니다"],
  worktree: ["Work in a git worktree, outside your checkout", "내 체크아웃 밖의 git 워크트리에서 작업합니다"],
  from: [
    "With --worktree: start from this ref, or from this loop's branch",
    "--worktree와 함께: 이 ref나 이 루프의 브랜치에서 시작합니다",
  ],
  setup: ["Prepares a new worktree, such as: npm ci", "새 워크트리를 준비하는 명령 (예: npm ci)"],
  notify: [
    "Runs at the stop, with the outcome in HERMES_* variables and as JSON on standard input",
    "멈출 때 실행할 명령. 결과는 HERMES_* 변수와 표준 입력의 JSON으로 받습니다",
  ],
  detach: ["Run in the background, and return at once", "백그라운드에서 실행하고 바로 돌아옵니다"],
  note: [
    "A note for the next iteration, such as the answer to a question",
    "다음 반복에 전할 메모 (예: 질문에 대한 답)",
  ],
  dropCondition: ["Remove the condition with this number", "이 번호의 완료 조건을 뺍니다"],
  reloadConfig: ["Accept the config and its plugins as they are now", "설정과 플러그인을 지금 내용대로 받아들입니다"],
  action: ["One line on what was done", "한 일을 한 줄로"],
  verdict: ["Whether the agent goes on, is done or is stuck", "계속할지, 끝났는지, 막혔는지"],
  dispute: ["Why the hidden tests that were shown are wrong", "공개된 숨은 테스트가 틀린 이유"],
  summary: ["The pull request's description, in Markdown", "풀 리퀘스트 설명 (Markdown)"],
  testChanges: ["Why existing tests had to change", "기존 테스트를 바꿔야 했던 이유"],
  signal: ["Whether the agent saw the checks pass", "에이전트가 본 검증 결과"],
  all: ["List every loop, not only the latest 20", "최근 20개만이 아니라 모든 루프를 보여 줍니다"],
  follow: ["Keep printing until the loop stops", "루프가 멈출 때까지 계속 출력합니다"],
  base: ["Judge the current branch's changes since it left REF", "현재 브랜치가 REF에서 갈라진 뒤의 변경을 판정합니다"],
  approve: [
    "With --base: accept exactly the changes that have this digest",
    "--base와 함께: 이 다이제스트의 변경만 승인합니다",
  ],
  digest: [
    "Approve only if the waiting changes still have this digest",
    "기다리는 변경이 여전히 이 다이제스트일 때만 승인합니다",
  ],
  port: ["The port on 127.0.0.1 (default: a free one)", "127.0.0.1에서 쓸 포트 (기본값: 빈 포트)"],
  afterIteration: ["Let the current iteration finish first", "지금 반복이 끝난 뒤에 멈춥니다"],
  jobs: ["For a folder: how many loops run at a time", "폴더일 때: 동시에 돌릴 루프 수"],
  dryRun: ["Show the tasks, and start nothing", "작업만 보여 주고 시작하지 않습니다"],
  branch: ["The new branch's name", "새 브랜치의 이름"],
  format: [
    "html (default), markdown, json, junit or a plugin's",
    "html(기본값), markdown, json, junit 또는 플러그인의 형식",
  ],
  output: ["Write it there, or to standard output", "그 경로나 표준 출력에 씁니다"],
  open: ["Open the page in the browser", "페이지를 브라우저에서 엽니다"],
  global: ["For every project: in your home folder", "모든 프로젝트용으로 홈 폴더에 둡니다"],
  force: ["Replace or remove a skill that you have edited", "직접 고친 스킬도 바꾸거나 지웁니다"],
  projectDir: [
    "The project, or a package in it (default: found from this folder)",
    "프로젝트나 그 안의 패키지 (기본값: 현재 폴더에서 찾습니다)",
  ],
  json: ["Print JSON only", "JSON만 출력합니다"],
  help: ["Show this help", "이 도움말을 보여 줍니다"],
}
