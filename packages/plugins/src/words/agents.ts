/** What the adapters say: to the person when a call fails, and to the model beside the prompt. */
import type { Lang } from "@hermes-loop/core/plugin/exec.ts"

const en = {
  login: {
    claude: "Run `claude auth login`, or set ANTHROPIC_API_KEY.",
    codex: "Run `codex login`.",
    gemini: "Run `gemini` once and sign in, or set GEMINI_API_KEY.",
    opencode: "Run `opencode auth login`, or set your provider's API key.",
    acp: "Start the agent by itself once, and sign in.",
  },
  billing: "Add credit or raise the spending cap of the account, or choose another --agent.",
  model: "Name a model that the account can use with --model.",
  opencodeModel: "Check that `opencode models` lists the model, as PROVIDER/MODEL.",
  acpModel: (model: string, known: string): string =>
    `The agent offers no model "${model}". It offers: ${known || "no choice"}.`,
  acpModelRemedy: "Give --model one of those, or leave it out and name the model in the --acp command.",
  geminiSandbox: "Fix or turn off the sandbox in Gemini CLI's settings.",
  geminiSettings: "Fix Gemini CLI's settings.json.",
  geminiTrust: "Run `gemini` in the project once and trust the folder.",
  codexProxy: "Upgrade Codex, or use --permissions narrow, which needs no network proxy.",
  codexHooks:
    "This Codex runs no hook, so its commands are not judged and get no network. Upgrade it, or turn its hooks on.",
  install: (name: string): string => `Install ${name} and put it on PATH, or choose another --agent.`,
  checkCommand: (flag: string): string => `Check that the program in ${flag} is installed and executable.`,
  notAcp: "Check that the --acp command starts the agent in its Agent Client Protocol mode.",
  agentCommand: "The agent command",
  exited: (name: string, status: number): string => `${name} exited with status ${status}`,
  unfinished: (name: string): string => `${name} ended without finishing its turn.`,

  permissions: "# What you may run",
  mayRun: (commands: string): string =>
    `You may run the checks, read git, and use \`git mv\`, \`git rm\` and \`git restore FILE\`${commands && `, and: ${commands}`}. Other commands are denied.`,
  mayDevelop:
    "You may run the project's own programs and install its dependencies. You may not run a command that changes a database, such as a migration.",
  mayManageFiles: (others: string): string =>
    `You may look at, make, move, copy and remove files inside the project: use relative paths without \`..\`. You may not write outside it${others && `, except in ${others}`}.`,
  refused:
    "The loop does not allow this command. It may reach outside the project, or change a database, git's history or files that it does not name.",
  runner: (command: string): string =>
    `If a check is refused as typed, run \`${command}\` to list the checks, then add a number to run one.`,
  sandbox:
    "Any command runs, in a sandbox that can write only the project, the loop's folder, the tools' caches and $TMPDIR, and has no network.",
  forcedRemoval: "`rm -f` is refused: use `rm` or `rm -r`.",
  ignoredFiles: "Git ignores GOAL.md and NOTES.md, so read_file refuses them. Read them with `cat`.",
  snippets: "If a snippet after `-e` or `-c` is refused, give it on stdin: `node - <<'END'`.",
  buildFiles:
    "Your edit tools refuse build files such as package.json, pyproject.toml and Makefile. The person allows those edits: write the new content to NAME.new, then run `mv NAME.new NAME`.",
}

export type Words = typeof en

const ko: Words = {
  login: {
    claude: "`claude auth login`을 실행하거나 ANTHROPIC_API_KEY를 설정하세요.",
    codex: "`codex login`을 실행하세요.",
    gemini: "`gemini`를 한 번 실행해 로그인하거나 GEMINI_API_KEY를 설정하세요.",
    opencode: "`opencode auth login`을 실행하거나 제공자의 API 키를 설정하세요.",
    acp: "에이전트를 직접 한 번 실행해 로그인하세요.",
  },
  billing: "계정에 크레딧을 충전하거나 지출 한도를 올리세요. 다른 --agent를 골라도 됩니다.",
  model: "계정이 쓸 수 있는 모델을 --model로 지정하세요.",
  opencodeModel: "`opencode models`에 그 모델이 PROVIDER/MODEL 형식으로 있는지 확인하세요.",
  acpModel: (model, known) => `에이전트에 "${model}" 모델이 없습니다. 고를 수 있는 모델: ${known || "없음"}.`,
  acpModelRemedy: "--model에 그중 하나를 주거나, --model을 빼고 --acp 명령에서 모델을 지정하세요.",
  geminiSandbox: "Gemini CLI 설정에서 샌드박스를 고치거나 끄세요.",
  geminiSettings: "Gemini CLI의 settings.json을 고치세요.",
  geminiTrust: "프로젝트에서 `gemini`를 한 번 실행해 폴더를 신뢰하세요.",
  codexProxy: "Codex를 업그레이드하거나, 네트워크 프록시가 필요 없는 --permissions narrow를 쓰세요.",
  codexHooks:
    "이 Codex는 훅을 실행하지 않아 명령을 심사할 수 없고 네트워크도 주지 않습니다. 업그레이드하거나 훅을 켜세요.",
  install: (name) => `${name}을(를) 설치해 PATH에 두거나 다른 --agent를 고르세요.`,
  checkCommand: (flag) => `${flag}의 프로그램이 설치되어 있고 실행 가능한지 확인하세요.`,
  notAcp: "--acp 명령이 에이전트를 Agent Client Protocol 모드로 시작하는지 확인하세요.",
  agentCommand: "에이전트 명령",
  exited: (name, status) => `${name}이(가) 종료 코드 ${status}(으)로 끝났습니다`,
  unfinished: (name) => `${name}이(가) 응답을 마치지 못하고 끝났습니다.`,

  permissions: "# 실행할 수 있는 것",
  mayRun: (commands) =>
    `검증, git 조회, \`git mv\`, \`git rm\`, \`git restore FILE\`을 실행할 수 있습니다.${commands && ` 다음도 됩니다: ${commands}.`} 그 밖의 명령은 거부됩니다.`,
  mayDevelop:
    "프로젝트의 프로그램을 실행하고 의존성을 설치할 수 있습니다. 마이그레이션처럼 데이터베이스를 바꾸는 명령은 실행할 수 없습니다.",
  mayManageFiles: (others) =>
    `프로젝트 안의 파일은 보고, 만들고, 옮기고, 복사하고, 지울 수 있습니다. \`..\` 없는 상대 경로를 쓰세요. 프로젝트 밖에는 쓸 수 없습니다${others && `(예외: ${others})`}.`,
  refused:
    "루프가 허용하지 않는 명령입니다. 프로젝트 밖에 닿거나, 데이터베이스, git 기록 또는 이름을 적지 않은 파일을 바꿀 수 있습니다.",
  runner: (command) => `검증 명령이 거부되면 \`${command}\` 명령으로 목록을 보고, 뒤에 번호를 붙여 실행하세요.`,
  sandbox:
    "모든 명령은 샌드박스에서 실행됩니다. 프로젝트, 루프 폴더, 도구의 캐시, $TMPDIR에만 쓸 수 있고 네트워크는 없습니다.",
  forcedRemoval: "`rm -f`는 거부되니 `rm`이나 `rm -r`을 쓰세요.",
  ignoredFiles: "GOAL.md와 NOTES.md는 git이 무시하는 파일이라 read_file이 거부합니다. `cat`으로 읽으세요.",
  snippets: "`-e`나 `-c` 뒤의 코드가 거부되면 표준 입력으로 주세요: `node - <<'END'`.",
  buildFiles:
    "편집 도구는 package.json, pyproject.toml, Makefile 같은 빌드 파일을 거부합니다. 사용자가 허용한 편집이니, 새 내용을 NAME.new에 쓰고 `mv NAME.new NAME`을 실행하세요.",
}

export const wordsIn = (lang: Lang | undefined): Words => (lang === "ko" ? ko : en)
