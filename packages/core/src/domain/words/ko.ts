import type { en } from "./en.ts"

export const ko: typeof en = {
  goalMet: "게이트를 통과했습니다. 남은 완료 조건이 없고 검증도 성립합니다.",
  leftBranch: (branch, other) =>
    `에이전트가 ${branch} 브랜치를 떠나 ${other}(으)로 옮겼습니다. 아무것도 커밋하거나 되돌리지 않았습니다. 그곳에서 한 일을 확인한 뒤 실행하세요: git switch ${branch}`,
  agentBlocked: (why) => `에이전트가 막혔습니다: ${why}`,
  refusedTwice: "같은 변경 때문에 거부된 완료 주장을 에이전트가 되풀이했습니다.",
  mayItChange:
    "목표에 이 변경이 정말 필요한가요? 그렇다면 허용하고, 아니라면 대신 할 일을 --note로 알려 주며 재개하세요.",
  howToGoOn: "에이전트가 다음에 무엇을 시도할지 정하거나 완료 조건을 바꿔 주세요.",
  yourAnswer: "답변",
  agentKeepsFailing: (error) => `에이전트가 세 번 연속 실패했습니다: ${error}`,
  denied: (commands) => `에이전트가 진전 없이 다음 명령을 거부당했습니다: ${commands}. 실행을 허용할까요?`,
  maxIter: (most) => `최대 반복 ${most}회를 모두 썼습니다.`,
  budget: (flag, cap) => `${flag} ${cap} 한도에 도달했습니다.`,
  idle: (count) => `${count}회 연속으로 새로운 변경이 없었습니다.`,
  busy: (count) => `${count}회 연속으로 파일은 바뀌었지만 검증 결과가 나아지지 않았습니다.`,
  checksFail: (checks) => `아직 실패하는 검증: ${checks}.`,
  conditionsOpen: (conditions) => `남은 완료 조건: ${conditions}.`,
  stopped: "요청에 따라 멈췄습니다. 지금까지의 작업은 보존됩니다.",
  superseded: (id) => `${id} 루프가 이 폴더를 이어받아 종료했습니다. 지금까지의 작업은 보존됩니다.`,
  endedOlder: (id) => `이 폴더의 이전 루프를 user-stop으로 종료했습니다: ${id}`,
  unfinishedWork: "끝나지 않은 반복의 작업을 보존",
  noClaim: "(에이전트의 보고 없음)",
  timedOut: (seconds) => `${seconds}초가 지나 에이전트를 종료했습니다. 작업은 보존하고 검증합니다.`,
  agentFailed: (error) => `에이전트가 실패했습니다: ${error}`,
  usageLimit: (error) => `사용량 한도: ${error}`,
  overloaded: (error) => `모델을 쓸 수 없어 다시 시도합니다: ${error}`,
  signalMismatch: (signal, real) => `에이전트의 신호는 "${signal}"였지만 실제 검증 결과는 "${real}"입니다.`,
  setAside: (ref) => `검증 결과가 나빠져 이번 반복을 ${ref}에 따로 보관했습니다.`,
  checkTimedOut: (seconds) => `${seconds}초 안에 끝나지 않았습니다 (--check-timeout)`,
  sourceMissing: "설정이나 플러그인이 바뀌었거나 없어져 불러오지 않았습니다",
  tolerated: (check, what) => `${check} 검증이 시작할 때와 똑같이 실패합니다: ${what}`,
  flaky: (test) => `내용이 같은데 결과가 바뀐 불안정한(flaky) 테스트: ${test}`,
  refusedClaim: (n, why) => `${n}번째 반복의 완료 주장이 거부되었습니다. 에이전트에게 알린 내용: ${why}`,
  outsideGit: "이 폴더는 git 저장소가 아닙니다. 브랜치와 커밋이 없고, 깨끗한 체크아웃 규칙은 적용하지 못했습니다.",
  detected: (command) =>
    `테스트 명령을 찾았습니다: ${command}. 지금 실패하는 테스트는 계속 실패해도 됩니다 (--no-detect로 끕니다).`,
  detectedUnusable: (command, why) => `찾은 테스트 명령(${command})을 실행할 수 없어 제외합니다: ${why}`,
  noChecks: "검증이 없어 결과를 보증하는 것은 에이전트뿐입니다. --verify로 추가하세요.",
  atBaseline: (check, what) => `시작 시점에 ${check} 검증이 통과하지 않습니다: ${what}`,
  fromLoopBranch: (branch) => `다른 루프의 브랜치(${branch})에서 시작하므로 병합되지 않은 그 작업 위에 쌓입니다.`,
  worktreeLeavesOut:
    "워크트리는 HEAD에서 시작합니다. 커밋하지 않은 작업은 원래 폴더에 남고 이 루프에 들어가지 않습니다.",
  storedAsTyped: "명령에 비밀 값(secret)이 있는 것 같습니다. 명령은 가리지 않고 그대로 저장되니 환경 변수로 넘기세요.",
  changed: (what, from, to) => `사용자가 ${what} 값을 바꿨습니다: ${from} → ${to}`,
  conditionAdded: (text) => `사용자가 완료 조건을 추가했습니다: ${text}`,
  conditionDropped: (text) => `사용자가 완료 조건을 뺐습니다: ${text}`,
  configAccepted: (files) => `사용자가 설정 또는 플러그인 변경을 받아들였습니다: ${files}`,
  toMakeItReal: (command) => `실제로 바꾸려면 사용자가 실행합니다: ${command}`,
  goalFile: {
    hint: "충족한 조건에 체크하고, 조건이 없으면 추가하세요. 그 밖의 수정은 hermes-loop가 되돌립니다.",
    goal: "목표",
    conditions: "완료 조건",
    verification: "객관 검증",
    log: "진행 로그",
    noChecks: "없음.",
  },
  putBack: {
    goal: "GOAL.md의 목표가 수정되어 되돌렸습니다. 목표가 다르면 새 루프를 시작하세요.",
    verification: "GOAL.md의 객관 검증이 수정되어 되돌렸습니다.",
    log: "GOAL.md의 진행 로그가 수정되어 되돌렸습니다.",
    removed: (text) => `GOAL.md에서 지워진 완료 조건을 되돌렸습니다: "${text}"`,
    reworded: (text) => `GOAL.md에서 문구가 바뀐 완료 조건을 되돌렸습니다: "${text}"`,
    tooLarge: (why) => `${why} 파일을 새로 썼습니다.`,
  },
  refusal: {
    protectedFiles: (files) => `보호된 경로가 바뀌었습니다: ${files}. 원래대로 되돌리세요.`,
    config: (files) => `루프의 설정이나 플러그인 코드가 바뀌어 불러오지 않습니다: ${files}. 원래대로 되돌리세요.`,
    filtered: (files) =>
      `시작할 때 없던 git 필터가 다음 파일의 커밋 내용을 바꿉니다: ${files}. git 설정에서 필터를 지우고, 가려진 수정을 되돌리세요.`,
    lostTests: (tests) =>
      `시작할 때 있던 테스트가 없어졌거나 건너뛰어집니다: ${tests}. 되돌리거나, 목표에 정말 필요한 삭제라면 blocked로 답하세요.`,
    startingTests: (failing, files) =>
      `시작할 때의 테스트와 설정으로는 새 코드가 실패합니다: ${failing}. 다음을 되돌리고 코드를 고치세요: ${files}. 목표에 테스트 변경이 정말 필요하면 blocked로 답하세요.`,
    added: (file) => `${file} (새 파일: 삭제)`,
    cleanCheckout: (failing, files) =>
      `깨끗한 체크아웃에서는 실패합니다: ${failing}. 결과가 커밋되지 않은 파일에 의존합니다: ${files}. git이 무시하지 않는 파일로 옮기세요.`,
    handWritten: (paths) =>
      `패키지 관리자가 설치한 것이 아닙니다: ${paths}. 고친 것은 다시 설치하고, 새것은 의존성으로 선언하세요.`,
    holdout:
      "홀드아웃 검증이 실패했습니다. 명령과 출력은 공개하지 않습니다. 보이는 사례만이 아니라 목표를 일반적으로 해결하세요.",
    nothingChanged: (failing) => `시작한 뒤 바뀐 것이 없고 다음이 여전히 실패합니다: ${failing}.`,
    needsProof: (why) => `증명이 필요합니다. 시작 코드에서는 실패하고 지금은 통과하는 테스트를 추가하세요. ${why}`,
    testsChanged: (files) => `시작할 때의 테스트나 설정이 바뀌었습니다: ${files}.`,
  },
  unchecked: {
    cleanCheckout: (failing) =>
      `깨끗한 체크아웃 규칙을 확인하지 못했습니다. 무시된 파일을 모두 넣어도 임시 체크아웃에서 실패합니다: ${failing}`,
    startingTests: (failing) =>
      `시작할 때의 테스트를 새 코드에서 확인하지 못했습니다. 새 테스트로도 임시 체크아웃에서 실패합니다: ${failing}`,
    unsure: (files) =>
      `안전하게 되돌릴 수 없어 시작할 때의 테스트를 확인하지 못한 변경입니다. 직접 읽어 보세요: ${files}`,
    exitCode: (check) =>
      `시작할 때의 테스트로 ${check} 검증을 돌리면 테스트는 모두 통과하지만 종료 코드가 0이 아닙니다(커버리지 기준 등). 나머지 단계는 확인하지 못했습니다.`,
    noLedger: (check) =>
      `${check} 검증은 테스트별 결과를 주지 않아, 지워지거나 건너뛴 테스트를 소스 텍스트에서만 찾아보았습니다.`,
    flaky: (tests) =>
      `같은 내용에서 결과가 뒤집힌 불안정한 테스트라 임시 체크아웃의 실패를 문제 삼지 않았습니다: ${tests}`,
    noCopy: (files) => `무시된 파일이 바뀌었지만 되돌릴 수 없어 깨끗한 체크아웃 규칙을 적용하지 못했습니다: ${files}`,
    base: (checks) => `기준 커밋의 임시 체크아웃에서 실행할 수 없어 그 결과와 비교하지 못했습니다: ${checks}`,
    bulky: (folders) => `무시된 파일이 너무 많아 변경을 추적하지 못했습니다: ${folders}`,
    restless: (files) => `검증이 매번 파일을 고쳐 써서 마지막 실행이 커밋된 내용과 똑같지 않습니다: ${files}`,
    submodules: (paths) => `서브모듈 안의 커밋되지 않은 변경이 검증에 쓰였지만 루프 브랜치에는 없습니다: ${paths}`,
  },
  proof: {
    proven: (what) => `시작 코드에서는 실패하고 지금은 통과합니다: ${what}.`,
    noRegression: "시작할 때처럼 검증이 통과합니다. 이 변경이 없을 때 실패하는 검증은 없습니다.",
    noCheck: "검증이 없었습니다.",
    nothingChanged: "바뀐 것이 없습니다.",
    oldFailures: "예전 실패가 남아 있고 고쳐진 것이 없습니다.",
    onlyFlaky: "시작할 때 실패한 검증은 불안정하거나 코드와 함께 바뀌었습니다.",
    unreplayed: "테스트가 바뀌었는데 시작할 때의 테스트를 새 코드에서 돌려 보지 못했습니다.",
  },
  review: {
    harness: (change, allowed) =>
      `${{ added: "추가됨", modified: "변경됨", deleted: "삭제됨", renamed: "이동됨" }[change]}${allowed ? " (--allow-test-changes로 허용)" : ""}.`,
    suppression: (line) => `새 경고 억제: ${line}`,
    hardCoding: (literal, line) => `테스트의 값(${literal})이 소스에 나타납니다: ${line}`,
    uncommitted: (where) =>
      `커밋하지 않았던 작업이 루프의 변경과 함께 커밋되었습니다. 시작할 때의 내용: git show ${where}`,
    more: (count) => `그 밖에 ${count}건.`,
    unread: (count) => `큰 변경 ${count}건에서는 경고 억제와 하드코딩을 찾아보지 않았습니다.`,
    noDiff: (why) => `변경 내용을 읽지 못했습니다: ${why}`,
  },
}
