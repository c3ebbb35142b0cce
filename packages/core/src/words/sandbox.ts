/** What `doctor` says of the sandbox. */
import type { Lang } from "../plugin/exec.ts"

const en = {
  whole: (kind: string): string =>
    `${kind}: the extra test runs change nothing outside, and reach none of your servers`,
  withGaps: (kind: string, gaps: string): string => `${kind}: stops writes and connections, but not ${gaps}`,
  none: (cause: string): string => `none, so there are no extra test runs and new tests prove nothing. ${cause}`,
  causes: {
    "turned-off": (name: string, _known: string): string => `HERMES_LOOP_SANDBOX is ${name}.`,
    "unknown-name": (name: string, known: string): string =>
      `HERMES_LOOP_SANDBOX is "${name}", and must be one of ${known}.`,
    failed: (said: string, _known: string): string => `Its self-test failed (${said}).`,
  },
  gaps: {
    writes: "writes",
    network: "connections",
    "file-attributes": "changes to a file's mode, owner or times",
    signals: "signals to your other processes",
    "system-v-ipc": "System V shared memory",
    "disposable-ports": "connections to other hosts on a disposable port",
  },
  run: (command: string): string => `For a better sandbox, run \`${command}\`.`,
  startContainer: (command: string): string => `For a better sandbox, start the container with \`${command}\`.`,
  leaveOtherSandbox: "If hermes-loop runs inside another sandbox, such as an agent's, run it outside.",
}

const ko: typeof en = {
  whole: (kind) => `${kind}: 추가 테스트 실행은 바깥의 파일을 바꾸지 못하고 사용 중인 서버에도 접속하지 못합니다`,
  withGaps: (kind, gaps) => `${kind}: 쓰기와 접속을 막습니다. 막지 못하는 것: ${gaps}`,
  none: (cause) => `없음. 추가 테스트 실행을 하지 않으므로 새 테스트는 증거가 되지 못합니다. ${cause}`,
  causes: {
    "turned-off": (name) => `HERMES_LOOP_SANDBOX 값이 ${name}입니다.`,
    "unknown-name": (name, known) => `HERMES_LOOP_SANDBOX 값이 "${name}"입니다. ${known} 중 하나여야 합니다.`,
    failed: (said) => `자체 점검에 실패했습니다(${said}).`,
  },
  gaps: {
    writes: "쓰기",
    network: "접속",
    "file-attributes": "파일의 권한·소유자·시각 변경",
    signals: "다른 프로세스로 보내는 시그널",
    "system-v-ipc": "System V 공유 메모리",
    "disposable-ports": "--disposable로 연 포트를 통한 다른 호스트 접속",
  },
  run: (command) => `더 나은 샌드박스를 쓰려면 \`${command}\` 명령을 실행하세요.`,
  startContainer: (command) => `더 나은 샌드박스를 쓰려면 컨테이너를 \`${command}\` 명령으로 시작하세요.`,
  leaveOtherSandbox: "hermes-loop가 에이전트 등의 다른 샌드박스 안에서 실행 중이라면 그 밖에서 실행하세요.",
}

export type SandboxWords = typeof en

export const sandboxWords = (lang: Lang): SandboxWords => (lang === "ko" ? ko : en)
