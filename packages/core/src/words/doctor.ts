/** What `doctor` says. No loop needs it, so it is not among a loop's messages. */
import type { Lang } from "../plugin/exec.ts"

const en = {
  notInstalled: "not installed",
  installGit: (version: string): string => `Install git ${version} or later.`,
  notInGit: (project: string): string => `${project} is not in git`,
  initGit: "Run `git init` and commit, to get a branch and checkpoints.",
  detected: (command: string): string => `${command} (detected)`,
  noChecks: "no test command was found",
  giveChecks: "Give each loop --verify, or put `verify` in hermes-loop.config.ts.",
  runnerWorks: (runner: string): string =>
    `${runner}: gives per-test results, and new tests can be tried on deliberate faults`,
  runnerWithoutProbes: (runner: string): string =>
    `${runner}: gives per-test results, but new tests cannot be tried on deliberate faults`,
  runnerTooOld: (runner: string): string => `${runner}: gives no per-test results, so only its exit code counts`,
  upgradeRunner: (oldest: string): string =>
    `Upgrade it to version ${oldest} or later, or name a report that it writes in tests({ command, report }).`,
  languageUnread: "The code's language cannot be parsed here, so read the new tests of a loop yourself.",
  runnerMissing: (runner: string, said: string): string => `the checks use ${runner}, which does not start: ${said}`,
  installRunner: "Install the project's dependencies.",
  noRunner:
    "no known runner was found in the checks, so there may be no per-test results, and no way to try new tests on deliberate faults",
  giveReport: "If the tests can write a report, name it in tests({ command, report }).",
  needs: {
    database: {
      detail: (sign: string): string =>
        `the project uses a database server (${sign}). Tests that need it prove nothing yet`,
      remedy:
        "Start a throwaway one with --prepare, or name one that may be damaged with --disposable. docs/applications.md has a recipe.",
    },
    "dev-server": {
      detail: (sign: string): string =>
        `the tests may use a dev server that is already up (${sign}), and so test another folder's code`,
      remedy:
        "Let the suite start its own server, or start one with --prepare. Unless the sandbox is bubblewrap or unshare, stop yours before `run --worktree`.",
    },
  },
  providedFor: (sign: string): string => `${sign}; the config has \`prepare\` or \`disposable\``,
  inContainer: "the checks run in a container that is already up, which sees one folder only. No result will be proven",
  useInstead: (command: string): string =>
    `Run the tests on the host, with the database as a --disposable port. To test the right folder at least, use: ${command}`,
  loggedIn: "logged in",
  ready: "ready",
  notLoggedIn: "not logged in",
  loginUnknown: "installed; its login cannot be checked without calling the model",
  noAnswer: (seconds: number): string => `It did not answer in ${seconds} seconds.`,
  noAgents: "none is installed",
  installAgent: (names: string): string => `To use \`hermes-loop run\`, install one of ${names}, or use --agent-cmd.`,
}

const ko: typeof en = {
  notInstalled: "설치되어 있지 않습니다",
  installGit: (version) => `git ${version} 이상을 설치하세요.`,
  notInGit: (project) => `${project}은(는) git 저장소가 아닙니다`,
  initGit: "`git init`을 실행하고 커밋하면 브랜치와 체크포인트가 생깁니다.",
  detected: (command) => `${command} (자동 감지)`,
  noChecks: "테스트 명령을 찾지 못했습니다",
  giveChecks: "루프마다 --verify를 주거나 hermes-loop.config.ts에 `verify`를 적으세요.",
  runnerWorks: (runner) => `${runner}: 테스트별 결과가 나오고, 결함을 일부러 넣어 새 테스트를 확인할 수 있습니다`,
  runnerWithoutProbes: (runner) =>
    `${runner}: 테스트별 결과는 나오지만, 결함을 일부러 넣어 새 테스트를 확인할 수는 없습니다`,
  runnerTooOld: (runner) => `${runner}: 테스트별 결과가 나오지 않아 종료 코드만 봅니다`,
  upgradeRunner: (oldest) =>
    `${oldest} 버전 이상으로 올리거나, 러너가 쓰는 보고서를 tests({ command, report })에 지정하세요.`,
  languageUnread: "이 코드의 언어는 여기서 구문 분석할 수 없으니, 루프가 만든 새 테스트는 직접 읽어 보세요.",
  runnerMissing: (runner, said) => `검증에 쓰는 ${runner}을(를) 실행할 수 없습니다: ${said}`,
  installRunner: "프로젝트의 의존성을 설치하세요.",
  noRunner: "검증에서 아는 러너를 찾지 못해 테스트별 결과가 없고 새 테스트를 확인하지 못할 수 있습니다",
  giveReport: "테스트가 보고서를 쓸 수 있다면 tests({ command, report })에 지정하세요.",
  needs: {
    database: {
      detail: (sign) =>
        `데이터베이스 서버를 쓰는 프로젝트입니다(${sign}). 그 서버가 필요한 테스트는 아직 증명이 되지 못합니다`,
      remedy:
        "--prepare로 일회용을 띄우거나, 망가져도 되는 것을 --disposable로 지정하세요. 예시는 docs/applications.md에 있습니다.",
    },
    "dev-server": {
      detail: (sign) => `테스트가 이미 떠 있는 개발 서버를 써서(${sign}) 다른 폴더의 코드를 검증할 수 있습니다`,
      remedy:
        "테스트가 서버를 직접 띄우게 하거나 --prepare로 띄우세요. 샌드박스가 bubblewrap이나 unshare가 아니면 `run --worktree` 전에 개발 서버를 끄세요.",
    },
  },
  providedFor: (sign) => `${sign}. 설정에 \`prepare\` 또는 \`disposable\`이 있습니다`,
  inContainer: "검증이 이미 떠 있는 컨테이너에서 돌아 한 폴더만 봅니다. 어떤 결과도 증명되지 않습니다",
  useInstead: (command) =>
    `테스트는 호스트에서 돌리고 데이터베이스 포트를 --disposable로 지정하세요. 맞는 폴더라도 검증하려면 이렇게 쓰세요: ${command}`,
  loggedIn: "로그인됨",
  ready: "준비됨",
  notLoggedIn: "로그인되어 있지 않습니다",
  loginUnknown: "설치됨. 로그인 여부는 모델을 호출해야 알 수 있습니다",
  noAnswer: (seconds) => `${seconds}초 안에 응답하지 않았습니다.`,
  noAgents: "설치된 에이전트가 없습니다",
  installAgent: (names) => `\`hermes-loop run\`을 쓰려면 ${names} 중 하나를 설치하거나 --agent-cmd를 쓰세요.`,
}

export type DoctorWords = typeof en

export const doctorWords = (lang: Lang): DoctorWords => (lang === "ko" ? ko : en)
