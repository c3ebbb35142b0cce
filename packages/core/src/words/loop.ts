/** What is said when a loop starts, or its contract changes. */
export const en = {
  inPackage: (folder: string): string => `This loop is about the package ${folder}, and is judged by its checks.`,
  superseded: (id: string): string => `Ended because ${id} took over this folder. The work so far is kept.`,
  endedOlder: (id: string): string => `Ended the older loop ${id} in this folder as user-stop.`,
  signalMismatch: (signal: string, real: string): string =>
    `The agent's signal was "${signal}", but the checks say "${real}".`,
  detected: (command: string): string =>
    `Detected the test command: ${command}. Tests that fail now may go on failing (--no-detect turns this off).`,
  detectedStrict: (command: string): string => `Detected the test command: ${command}. All of it must pass.`,
  noTestsAtStart: "there were no tests at the start",
  noChecks:
    "There is no check, so only the agent will vouch for the result unless it adds tests. Add one with --verify.",
  otherServers: (servers: string): string =>
    `A server from another folder of this project is running: ${servers}. Where the sandbox can, it is hidden from the checks, so that they start their own.`,
  atBaseline: (check: string, what: string): string => `At the start, ${check} does not pass: ${what}`,
  storedAsTyped:
    "A command seems to hold a secret. Commands are stored as typed, unmasked: pass it in an environment variable instead.",
  changed: (what: string, from: string, to: string): string => `The user changed ${what}: ${from} → ${to}`,
  conditionAdded: (text: string): string => `The user added the condition: ${text}`,
  conditionDropped: (text: string): string => `The user dropped the condition: ${text}`,
  configAccepted: (files: string): string => `The user accepted changes to the config or its plugins: ${files}`,
}

export const ko: typeof en = {
  inPackage: (folder) => `이 루프는 ${folder} 패키지에 대한 것이며, 그 패키지의 검증으로 판정합니다.`,
  superseded: (id) => `${id} 루프가 이 폴더를 이어받아 종료했습니다. 지금까지의 작업은 보존됩니다.`,
  endedOlder: (id) => `이 폴더의 이전 루프를 user-stop으로 종료했습니다: ${id}`,
  signalMismatch: (signal, real) => `에이전트의 신호는 "${signal}"였지만 실제 검증 결과는 "${real}"입니다.`,
  detected: (command) =>
    `테스트 명령을 찾았습니다: ${command}. 지금 실패하는 테스트는 계속 실패해도 됩니다 (--no-detect로 끕니다).`,
  detectedStrict: (command) => `테스트 명령을 찾았습니다: ${command}. 모두 통과해야 합니다.`,
  noTestsAtStart: "시작할 때는 테스트가 없었습니다",
  noChecks: "검증이 없어, 테스트가 추가되지 않으면 결과를 보증하는 것은 에이전트뿐입니다. --verify로 추가하세요.",
  otherServers: (servers) =>
    `이 프로젝트의 다른 폴더에서 띄운 서버가 실행 중입니다: ${servers}. 샌드박스가 지원하면 검증에는 이 서버를 숨겨서 검증이 자기 서버를 띄우게 합니다.`,
  atBaseline: (check, what) => `시작 시점에 ${check} 검증이 통과하지 않습니다: ${what}`,
  storedAsTyped: "명령에 비밀 값(secret)이 있는 것 같습니다. 명령은 가리지 않고 그대로 저장되니 환경 변수로 넘기세요.",
  changed: (what, from, to) => `사용자가 ${what} 값을 바꿨습니다: ${from} → ${to}`,
  conditionAdded: (text) => `사용자가 완료 조건을 추가했습니다: ${text}`,
  conditionDropped: (text) => `사용자가 완료 조건을 뺐습니다: ${text}`,
  configAccepted: (files) => `사용자가 설정 또는 플러그인 변경을 받아들였습니다: ${files}`,
}
