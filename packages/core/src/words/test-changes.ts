/** What the person is told of changes to tests and to unknown files. None of it is an order to the agent. */
export const en = {
  approval: {
    changed: (test: string): string => `${test} was changed, and does not pass on the new code as it was.`,
    changedUntried: (test: string): string =>
      `${test} was changed. The starting tests fail on the new code, and gave no result for this one.`,
    removed: (test: string): string => `${test} was removed, or no longer runs.`,
    partlyRemoved: (test: string, lost: string): string => `Part of ${test} is tested no more: ${lost}`,
    runsLess: (test: string): string => `${test} is still written down, but some or all of it no longer runs.`,
    skipped: (test: string): string => `${test} is now skipped.`,
    besideTests: (file: string): string =>
      `The imports or helpers of ${file} changed, and the starting tests do not pass on the new code.`,
    movedFile: (from: string, to: string): string =>
      `The tests of ${from} moved to ${to}, and do not pass on the new code as they were.`,
    file: {
      added: (file: string, failing: string): string =>
        `${file} is new. With the starting files, this fails: ${failing}`,
      modified: (file: string, failing: string): string =>
        `${file} was changed. With the starting files, this fails: ${failing}`,
      deleted: (file: string, failing: string): string =>
        `${file} was removed. With the starting files, this fails: ${failing}`,
    },
    protected: (file: string): string => `${file} is protected and has changed.`,
    config: (file: string): string =>
      `${file} has changed. It configures the checks, and is not loaded until it is approved.`,
  },
  group: {
    sameEdit: (count: number, removed: string, added: string): string =>
      `The same edit in ${count} places: ${removed} → ${added}`,
    removedFrom: (count: number, file: string): string => `${count} tests were removed from ${file}.`,
    sameKind: (count: number, kind: string): string => `${count} files that the tests use changed (${kind}).`,
    failedAtStart: (sentence: string): string => `Failing at the start. ${sentence}`,
  },
  upkeep: {
    reworded: (test: string): string => `${test} was edited, and expects what it did.`,
    livesOn: (test: string, heirs: string): string => `${test} lives on in ${heirs}.`,
    retitled: (test: string): string => `${test} lives on under another title.`,
    many: (count: number, tests: string): string =>
      `${count} tests were moved or edited, and expect what they did: ${tests}`,
  },
  doubt: {
    noLongerAsserts: (test: string, lost: string): string => `${test} no longer asserts ${lost}`,
    doesLess: (test: string): string => `${test} no longer does all that it did, or may now be skipped.`,
    unwatched: (test: string): string =>
      `${test} was removed or skipped. No check runs it, so the change was not judged.`,
    unlisted: (file: string): string =>
      `${file} was edited and still passes as it was, but its tests cannot be told apart, so it may now test less.`,
    more: (tests: string): string => `The same goes for ${tests}.`,
    unknown: (files: string, failing: string): string =>
      `The checks pass only with the change to ${files}, which may be code or may judge the code. Without it, this fails: ${failing}`,
    unknownNotTried: (files: string, failing: string): string =>
      `${files} may judge the code, and could not be tried as it was: ${failing} cannot pass in a scratch checkout.`,
    stoppedEarly: (check: string, why: string): string => `${check} did not reach every test: ${why}`,
  },
}

export const ko: typeof en = {
  approval: {
    changed: (test) => `테스트가 바뀌었고, 원래 모습으로는 새 코드에서 통과하지 않습니다: ${test}`,
    changedUntried: (test) =>
      `테스트가 바뀌었습니다. 시작할 때의 테스트가 새 코드에서 실패해 이 테스트의 결과는 얻지 못했습니다: ${test}`,
    removed: (test) => `테스트가 지워졌거나 더는 실행되지 않습니다: ${test}`,
    partlyRemoved: (test, lost) => `${test}의 일부를 더는 검사하지 않습니다: ${lost}`,
    runsLess: (test) => `테스트가 소스에는 남아 있지만 일부나 전부가 더는 실행되지 않습니다: ${test}`,
    skipped: (test) => `테스트를 이제 건너뜁니다: ${test}`,
    besideTests: (file) => `${file}의 import나 헬퍼가 바뀌었고, 시작할 때의 테스트는 새 코드에서 통과하지 않습니다.`,
    movedFile: (from, to) => `테스트가 옮겨졌고(${from} → ${to}), 원래 모습으로는 새 코드에서 통과하지 않습니다.`,
    file: {
      added: (file, failing) => `${file} 파일이 새로 생겼습니다. 시작할 때의 파일로는 다음이 실패합니다: ${failing}`,
      modified: (file, failing) => `${file} 파일이 바뀌었습니다. 시작할 때의 파일로는 다음이 실패합니다: ${failing}`,
      deleted: (file, failing) => `${file} 파일이 지워졌습니다. 시작할 때의 파일로는 다음이 실패합니다: ${failing}`,
    },
    protected: (file) => `보호된 경로가 바뀌었습니다: ${file}`,
    config: (file) => `${file} 파일이 바뀌었습니다. 검증을 정하는 파일이라 승인 전에는 불러오지 않습니다.`,
  },
  group: {
    sameEdit: (count, removed, added) => `${count}곳에 같은 수정: ${removed} → ${added}`,
    removedFrom: (count, file) => `${file}에서 테스트 ${count}개가 지워졌습니다.`,
    sameKind: (count, kind) => `테스트가 쓰는 파일 ${count}개가 바뀌었습니다(${kind}).`,
    failedAtStart: (sentence) => `시작할 때 실패하던 테스트입니다. ${sentence}`,
  },
  upkeep: {
    reworded: (test) => `테스트를 고쳐 썼지만 기대하는 것은 같습니다: ${test}`,
    livesOn: (test, heirs) => `테스트가 그대로 이어집니다: ${test} → ${heirs}`,
    retitled: (test) => `테스트가 다른 제목으로 이어집니다: ${test}`,
    many: (count, tests) => `테스트 ${count}개를 옮기거나 고쳐 썼지만 기대하는 것은 같습니다: ${tests}`,
  },
  doubt: {
    noLongerAsserts: (test, lost) => `${test} 테스트가 더는 다음을 단언하지 않습니다: ${lost}`,
    doesLess: (test) => `테스트가 하던 일을 다 하지 않거나, 이제 건너뛰어질 수 있습니다: ${test}`,
    unwatched: (test) => `테스트가 지워지거나 건너뛰어집니다. 이를 실행하는 검증이 없어 판단하지 못했습니다: ${test}`,
    unlisted: (file) =>
      `${file} 파일이 바뀌었고 원래 모습으로도 통과하지만, 테스트를 하나씩 구별할 수 없어 검사가 줄었을 수 있습니다.`,
    more: (tests) => `다음도 마찬가지입니다: ${tests}`,
    unknown: (files, failing) =>
      `${files}의 변경이 있어야만 검증이 통과하는데, 코드인지 코드를 판정하는 파일인지 알 수 없습니다. 되돌리면 다음이 실패합니다: ${failing}`,
    unknownNotTried: (files, failing) =>
      `코드를 판정하는 파일일 수 있는데 되돌려 보지 못했습니다: ${files}. 임시 체크아웃에서는 다음이 통과하지 못합니다: ${failing}`,
    stoppedEarly: (check, why) => `${check} 검증이 모든 테스트에 이르지 못했습니다: ${why}`,
  },
}
