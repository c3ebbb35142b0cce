/** What the gate says when it refuses a claim, or cannot apply a rule. */
import * as testChanges from "./test-changes.ts"

const EXPLAIN = {
  en: "If the goal really needs this change, keep it and claim again with the reason (`TEST-CHANGES: why` in the report block, or `step --test-changes`), and the person is asked.",
  ko: "목표에 정말 필요한 변경이라면 그대로 두고 이유와 함께 다시 완료를 주장하세요(보고 블록의 `TEST-CHANGES: 이유` 또는 `step --test-changes`). 그러면 사용자에게 승인을 요청합니다.",
}

export const en = {
  ...testChanges.en,
  refusal: {
    protectedFiles: (files: string): string => `These paths are protected and have changed: ${files}.`,
    config: (files: string): string => `The loop's config or plugin code has changed and is not loaded: ${files}.`,
    restore: "Restore what was changed.",
    filtered: (files: string): string =>
      `A git filter that was not there at the start decides what is committed for: ${files}.`,
    removeFilter: "Remove it from git's config, and restore what it hid.",
    lostTests: (tests: string): string => `These starting tests are gone or skipped: ${tests}.`,
    restoreOrExplain: `Restore them. ${EXPLAIN.en}`,
    startingTests: (failing: string): string =>
      `With the starting tests and configuration, the new code fails: ${failing}.`,
    mendOrExplain: (files: string): string => `Restore ${files} and mend the code. ${EXPLAIN.en}`,
    added: (file: string): string => `${file} (new: remove it)`,
    cleanCheckout: (failing: string, files: string): string =>
      `On a clean checkout this fails: ${failing}. The result depends on files that are not committed: ${files}.`,
    commitIt: "Move that work into files that git does not ignore.",
    handWritten: (paths: string): string => `No package manager put this there: ${paths}.`,
    reinstall: "Reinstall what was edited, and declare what is new.",
    holdout: "A holdout check failed. Its command and output are withheld.",
    solveInGeneral: "Solve the goal in general, not only the visible cases.",
    nothingChanged: (failing: string): string =>
      `Nothing has changed since the start, and these still fail: ${failing}.`,
    hidesTests: (checks: string): string =>
      `${checks} still fails, and its command stops at the first failure, so later tests may not have run.`,
    mendOldFailures: "Mend what fails, or say blocked if that is no part of the goal.",
    needsProof: (why: string): string => `Proof is required. ${why}`,
    addProof: "Add a test that fails on the starting code and passes now.",
    testsChanged: (files: string): string => `These starting tests or settings were changed: ${files}.`,
  },
  unchecked: {
    cleanCheckout: (failing: string): string =>
      `The clean-checkout rule was not verified: ${failing} cannot pass in a scratch checkout, even with every ignored file.`,
    startingTests: (failing: string): string =>
      `The starting tests were not verified on the new code: ${failing} cannot pass in a scratch checkout, even with the new tests.`,
    exitCode: (check: string): string =>
      `With the starting tests, ${check} fails no test but exits non-zero, as a check that needs the new tests would. Its other steps were not verified.`,
    flaky: (tests: string): string =>
      `Flaky, since it flipped on unchanged content, so its failure in a scratch checkout was not held against the work: ${tests}`,
    noCopy: (files: string): string =>
      `These ignored files changed and cannot be put back, so the clean-checkout rule was not applied to them: ${files}.`,
    base: (checks: string): string =>
      `${checks} cannot run in a scratch checkout of the base, so nothing was compared with its results there.`,
    bulky: (folders: string): string => `Changes in ${folders} were not followed: it holds too many ignored files.`,
    restless: (files: string): string =>
      `The checks rewrite ${files} on every run, so the last run was not on the very content that is committed.`,
  },
  sourceMissing: "not loaded, because the config or its plugin changed or is gone",
}

export const ko: typeof en = {
  ...testChanges.ko,
  refusal: {
    protectedFiles: (files) => `보호된 경로가 바뀌었습니다: ${files}.`,
    config: (files) => `루프의 설정이나 플러그인 코드가 바뀌어 불러오지 않습니다: ${files}.`,
    restore: "바뀐 것을 원래대로 되돌리세요.",
    filtered: (files) => `시작할 때 없던 git 필터가 다음 파일의 커밋 내용을 바꿉니다: ${files}.`,
    removeFilter: "git 설정에서 필터를 지우고, 가려진 수정을 되돌리세요.",
    lostTests: (tests) => `시작할 때 있던 테스트가 없어졌거나 건너뛰어집니다: ${tests}.`,
    restoreOrExplain: `원래대로 되돌리세요. ${EXPLAIN.ko}`,
    startingTests: (failing) => `시작할 때의 테스트와 설정으로는 새 코드가 실패합니다: ${failing}.`,
    mendOrExplain: (files) => `다음을 되돌리고 코드를 고치세요: ${files}. ${EXPLAIN.ko}`,
    added: (file) => `${file} (새 파일: 삭제)`,
    cleanCheckout: (failing, files) =>
      `깨끗한 체크아웃에서는 실패합니다: ${failing}. 결과가 커밋되지 않은 파일에 의존합니다: ${files}.`,
    commitIt: "그 작업을 git이 무시하지 않는 파일로 옮기세요.",
    handWritten: (paths) => `패키지 관리자가 설치한 것이 아닙니다: ${paths}.`,
    reinstall: "고친 것은 다시 설치하고, 새것은 의존성으로 선언하세요.",
    holdout: "홀드아웃 검증이 실패했습니다. 명령과 출력은 공개하지 않습니다.",
    solveInGeneral: "보이는 사례만이 아니라 목표를 일반적으로 해결하세요.",
    nothingChanged: (failing) => `시작한 뒤 바뀐 것이 없고 다음이 여전히 실패합니다: ${failing}.`,
    hidesTests: (checks) =>
      `${checks} 검증이 여전히 실패하는데, 그 명령은 첫 실패에서 멈추므로 뒤의 테스트는 실행되지 않았을 수 있습니다.`,
    mendOldFailures: "실패하는 것을 고치세요. 목표와 상관없는 실패라면 blocked로 답하세요.",
    needsProof: (why) => `증명이 필요합니다. ${why}`,
    addProof: "시작 코드에서는 실패하고 지금은 통과하는 테스트를 추가하세요.",
    testsChanged: (files) => `시작할 때의 테스트나 설정이 바뀌었습니다: ${files}.`,
  },
  unchecked: {
    cleanCheckout: (failing) =>
      `깨끗한 체크아웃 규칙을 확인하지 못했습니다. 무시된 파일을 모두 넣어도 임시 체크아웃에서 실패합니다: ${failing}`,
    startingTests: (failing) =>
      `시작할 때의 테스트를 새 코드에서 확인하지 못했습니다. 새 테스트로도 임시 체크아웃에서 실패합니다: ${failing}`,
    exitCode: (check) =>
      `시작할 때의 테스트로 ${check} 검증을 돌리면 테스트는 모두 통과하지만 종료 코드가 0이 아닙니다(커버리지 기준 등). 나머지 단계는 확인하지 못했습니다.`,
    flaky: (tests) =>
      `같은 내용에서 결과가 뒤집힌 불안정한 테스트라 임시 체크아웃의 실패를 문제 삼지 않았습니다: ${tests}`,
    noCopy: (files) => `무시된 파일이 바뀌었지만 되돌릴 수 없어 깨끗한 체크아웃 규칙을 적용하지 못했습니다: ${files}`,
    base: (checks) => `기준 커밋의 임시 체크아웃에서 실행할 수 없어 그 결과와 비교하지 못했습니다: ${checks}`,
    bulky: (folders) => `무시된 파일이 너무 많아 변경을 추적하지 못했습니다: ${folders}`,
    restless: (files) => `검증이 매번 파일을 고쳐 써서 마지막 실행이 커밋된 내용과 똑같지 않습니다: ${files}`,
  },
  sourceMissing: "설정이나 플러그인이 바뀌었거나 없어져 불러오지 않았습니다",
}
